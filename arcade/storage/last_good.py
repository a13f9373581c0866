"""A copy of the last config that the arcade ran with, to go back to when it cannot start."""

from contextlib import suppress
from pathlib import Path

from arcade.storage.files import write_privately

FILE_NAME = "last-good.toml"


def last_good(state_dir: Path) -> str | None:
    with suppress(OSError, UnicodeDecodeError):
        return (state_dir / FILE_NAME).read_bytes().decode()
    return None


def note_as_good(state_dir: Path, text: str) -> None:
    if text != last_good(state_dir):
        with suppress(OSError):  # the store tells of a disk that fails
            write_privately(state_dir / FILE_NAME, text.encode())
