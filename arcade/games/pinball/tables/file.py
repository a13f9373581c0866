"""A table's file, as text."""

from pathlib import Path

from arcade.games.pinball.tables.model import PinballTable
from arcade.games.pinball.tables.reading import read_table
from arcade.names import UserError
from arcade.text.toml import parse_toml, with_lines

MAX_KIB = 32
MAX_TOLD = 20


def parse_table(text: str) -> PinballTable:
    table, check = read_table(parse_toml(text))
    if check.problems:
        raise UserError(with_lines(check.problems[:MAX_TOLD], text))
    return table


CLASSIC = parse_table(Path(__file__).with_name("classic.toml").read_text(encoding="utf-8"))
