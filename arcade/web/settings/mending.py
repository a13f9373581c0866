"""Takes the mistakes out of a config, for an owner who has no editor. Their lines stay, as comments."""

import re
from collections import Counter
from itertools import takewhile

from arcade.config.guards import guards_in
from arcade.names import UserError
from arcade.storage.config_file import ConfigFile, as_comment
from arcade.text.language import say
from arcade.text.toml import parse_toml

MOST_BAD_LINES = 50


def set_aside_bad_lines(text: str) -> str:
    """Makes it valid TOML. A bad heading takes its keys with it, or they would join the table above."""
    lines = text.split("\n")
    for _ in range(MOST_BAD_LINES):
        if (first := _first_bad_line(lines)) is None:
            break
        bad = [first]
        if _is_heading(lines[first]):
            bad += takewhile(lambda number: not _is_heading(lines[number]), range(first + 1, len(lines)))
        for number in bad:
            lines[number] = as_comment(lines[number])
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
            file.unset(key, keep_lines=True)
    return file.text != before


def require_the_same_guards(broken: str, mended: ConfigFile) -> None:
    """A guard's default is open, so a wrong one has to be put right."""
    for name in Counter(guards_in(broken)) - Counter(guards_in(mended.text)):
        if name != "tls" or mended.get("mqtt.password"):
            raise UserError(
                say(
                    "Without its line for {key} the cabinet would be less safe. Put that line right.",
                    key=name,
                )
            )


def _first_bad_line(lines: list[str]) -> int | None:
    """The one after the longest start that is valid. A bracket that is left open is noticed only later."""
    end = len(lines)
    while True:
        try:
            parse_toml("".join(f"{line}\n" for line in lines[:end]))
        except UserError as error:
            named = re.search(r"line (\d+)", str(error))
            end = min(end, int(named[1]) if named else end) - 1
        else:
            return end if end < len(lines) else None


def _is_heading(line: str) -> bool:
    return line.lstrip().startswith("[")
