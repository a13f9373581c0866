"""Which files an owner may put beside the config, from a phone or from the card."""

import unicodedata
from pathlib import PurePosixPath

from arcade.api.file import WORKBOOKS
from arcade.names import UserError
from arcade.sounds.clip import is_file_name
from arcade.sounds.files import unplayable
from arcade.sounds.programme import SOUNDS
from arcade.text.language import say

MAX_BYTES = 20 << 20
MAX_NAME = 200  # bytes: the disk allows 255, and a file is written under a longer name first
DATA_FILES = (".toml", ".csv", *WORKBOOKS)
SOUNDS_OF_PHONES = (".m4a", ".aac", ".opus", ".amr", ".3gp", ".caf", ".aiff", ".wma")


def check_file(name: str, size: int) -> None:
    """Refuses a file by its name or its size, so that it need not be read first."""
    own = name.removeprefix(f"{SOUNDS}/")
    ending = PurePosixPath(own).suffix.lower()
    is_plain = not any(each in "/\\" or unicodedata.category(each) in ("Cc", "Cs") for each in own)
    if not is_plain or own.startswith("."):
        words = say("Rename it, with no dot at the start and no slash, or take it out of its folder.")
    elif len(own.encode()) > MAX_NAME:
        words = say("Give it a shorter name.")
    elif not is_file_name(own) and (own != name or ending in SOUNDS_OF_PHONES):
        words = unplayable(ending[1:].upper() or own)
    elif not is_file_name(own) and ending not in DATA_FILES:
        words = say("A quiz is an .xlsx, .ods or .csv file, and a pinball table is a .toml file.")
    elif size > MAX_BYTES:
        words = say("That is over the limit of {n} MiB. Is it the right file?", n=MAX_BYTES >> 20)
    else:
        return
    raise UserError(words, file=name[:120])
