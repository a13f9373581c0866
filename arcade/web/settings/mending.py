"""Takes the mistakes out of a config, for an owner who has no editor. Their lines stay, as comments."""

from collections import Counter
from itertools import takewhile

from arcade.config.guards import guards_in
from arcade.names import Problem, UserError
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


def take_out_named_keys(file: ConfigFile, problems: list[Problem], keep: str) -> bool:
    """Takes out one key for each problem. Returns whether there was any."""
    before = file.text
    for problem in problems:
        keys = [problem.named_by] if problem.named_by else [problem.key, problem.rival]
        typed = (key for key in keys if key and file.get(key) is not None)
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
            end = min(end, error.problems[0].line or end) - 1
        else:
            return end if end < len(lines) else None


def _is_heading(line: str) -> bool:
    return line.lstrip().startswith("[")
