"""TOML as users type it: a refusal is quick, and says what is wrong."""

import re
import tomllib
from typing import Any

from arcade.names import UserError

_KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# tomllib's memory grows with the square of a key's depth, and Python will not print a huge number.
_TOO_MUCH = {
    rf"(?:\.[ \t]*+{_KEY}[ \t]*+){{32}}": "a key has over 32 parts",
    r"[=,\[\n]\s?[ \t]*+[+-]?+[0-9][xob]?+[0-9a-fA-F_]{100}": "a number has over 100 digits",
}
_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb\u00b4`"


def parse_toml(text: str) -> dict[str, Any]:
    for pattern, complaint in _TOO_MUCH.items():
        if found := re.search(pattern, text):
            line = text.count("\n", 0, found.end()) + 1
            raise UserError(f"line {line}: {complaint}: mend or remove the line")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UserError(f"this is not valid TOML: {error}{_name_the_character(text, str(error))}") from None


def _name_the_character(text: str, error: str) -> str:
    """Word processors and phones put in characters that look like the plain ones."""
    import unicodedata

    lines = text.rstrip().split("\n")
    place = re.search(r"at line (\d+)", error)
    line = lines[min(int(place[1]), len(lines)) - 1] if place else lines[-1]
    for character in re.sub(r'"[^"]*"|#.*', "", line):
        if character in _QUOTES or not (character.isascii() or character.isalnum()):
            name = unicodedata.name(character, "character").lower()
            cure = (
                'type a straight quote, "' if character in _QUOTES else "type it again in a plain text editor"
            )
            return f": that line has a {name} ({character}, U+{ord(character):04X}): {cure}"
    return ""
