"""Takes the mistakes out of a config, for an owner who has no editor. Their lines stay, as comments."""

import re
from itertools import takewhile

from arcade.config.toml_text import parse_toml
from arcade.names import UserError
from arcade.storage.config_file import ConfigFile

MOST_BAD_LINES = 50


def set_aside_bad_lines(text: str) -> str:
    """Makes it valid TOML. A bad heading takes its keys with it, or they would join the table above."""
    lines = text.split("\n")
    for _ in range(MOST_BAD_LINES):
        try:
            parse_toml("\n".join(lines))
            break
        except UserError as error:
            named = re.search(r"line (\d+)", str(error))
        written = [number for number, line in enumerate(lines) if line.strip()[:1] not in ("", "#")]
        # A bracket that is never closed is noticed only further down, or at the end.
        bad = [number for number in written if not named or number < int(named[1])][-1:]
        if bad and _is_heading(lines[bad[0]]):
            bad += takewhile(
                lambda number: not _is_heading(lines[number]), written[written.index(bad[0]) + 1 :]
            )
        for number in bad:
            lines[number] = f"# {lines[number]}"
    return "\n".join(lines)


def take_out_named_keys(file: ConfigFile, mistakes: str, keep: str) -> bool:
    """Takes out the first key that each mistake names. Returns whether there was any."""
    before = file.text
    for mistake in mistakes.split("\n"):
        first_word, dotted = (
            re.findall(r"^[\w-]+(?=[ :])", mistake),
            re.findall(r"[\w-]+(?:\.[\w-]+)+", mistake),
        )
        typed = (key for key in (*first_word, *dotted) if file.get(key) is not None)
        if key := next((key for key in typed if not keep.startswith(key.lower())), None):
            file.unset(key, as_comment=True)
    return file.text != before


def _is_heading(line: str) -> bool:
    return line.lstrip().startswith("[")
