"""TOML as users type it: a refusal is quick, and says what is wrong and on which line."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from arcade.names import Problem, UserError

_KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# tomllib's memory grows with the square of a key's depth, and Python will not print a huge number.
_TOO_MUCH = {
    rf"(?:\.[ \t]*+{_KEY}[ \t]*+){{32}}": "a key has over 32 parts",
    r"[=,\[\n]\s?[ \t]*+[+-]?+[0-9][xob]?+[0-9a-fA-F_]{100}": "a number has over 100 digits",
}
_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb\u00b4`"
_TOKEN = r'''(?s)"""(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[][{}\n]'''
_DEEPEST = 8  # no key of ours has more parts


def parse_toml(text: str) -> dict[str, Any]:
    for pattern, complaint in _TOO_MUCH.items():
        if found := re.search(pattern, text):
            line = text.count("\n", 0, found.end()) + 1
            raise UserError(complaint, "mend or remove the line", line=line)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UserError([_not_toml(text, str(error))]) from None


def with_lines(problems: Iterable[Problem], text: str) -> list[Problem]:
    """Gives each problem that has no file yet its line in this valid TOML, and sorts them by that.

    A key that is not typed has the line of its table.
    """
    places = dict(reversed(list(_places(text))))

    def placed(problem: Problem) -> Problem:
        path = tuple(problem.key.lower().split("."))[:_DEEPEST]
        while path and path not in places:
            path = path[:-1]
        if problem.file or not path:
            return problem
        first, statement = places[path]
        entry = re.search(rf"(?im)^[^#\n]*\b{re.escape(problem.entry)}\b", statement)
        return problem._replace(line=first + (statement.count("\n", 0, entry.start()) if entry else 0))

    return sorted(map(placed, problems), key=Problem.order)


def _places(text: str) -> Iterator[tuple[tuple[str, ...], tuple[int, str]]]:
    """Each key, with the statement that gives it and its line. tomllib keeps no positions."""
    table: tuple[str, ...] = ()
    line, start, depth = 1, 0, 0
    repeats: Counter[tuple[str, ...]] = Counter()
    for token in re.finditer(_TOKEN, text := text + "\n"):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[0] == "\n" and not depth:
            statement, start = text[start : token.end()], token.end()
            is_heading = statement.lstrip().startswith("[")
            for path in _paths(tomllib.loads(statement), () if is_heading else table):
                table = path if is_heading else table
                yield path, (line, statement)
            if statement.lstrip().startswith("[["):  # the second [[name]] is name.2
                repeats[table] += 1
                yield (table := (*table, str(repeats[table]))), (line, statement)
            line += statement.count("\n")


def _paths(value: Any, above: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for key in value if isinstance(value, dict) and len(above) < _DEEPEST else ():
        yield (path := (*above, key.lower()))
        yield from _paths(value[key], path)


def _not_toml(text: str, error: str) -> Problem:
    """Word processors and phones put in characters that look like the plain ones."""
    import unicodedata

    place = re.search(r"(?<=\(at )line (\d+), ", error)
    line, lines = int(place[1]) if place else None, text.rstrip().split("\n")
    words = f"this is not valid TOML: {error.replace(place[0], '') if place else error}"
    for character in re.sub(r'"[^"]*"|#.*', "", lines[:line][-1]):
        if character in _QUOTES or not (character.isascii() or character.isalnum()):
            name = unicodedata.name(character, "character").lower()
            words += f": that line has a {name} ({character}, U+{ord(character):04X})"
            if character in _QUOTES:
                return Problem(words, 'type a straight quote, "', line=line)
            return Problem(words, "type it again in a plain text editor", line=line)
    return Problem(words, line=line)
