"""Rows of cells, from CSV text or a workbook, and the terms in which a layout reads them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple
from unicodedata import normalize

from arcade.names import UserError
from arcade.text.language import say

MAX_MIB = 2  # of a workbook
MAX_TEXT = 256 * 1024  # bytes, of a CSV file or of all that a workbook's cells show
UNSHOWN = "\x1a"  # with its address, this stands for a cell whose number format we do not know
DELIMITERS, NO_DELIMITER = "\t;,|", "\x1f"


class SheetRow(NamedTuple):
    number: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


Rows = list[SheetRow]  # only those that hold anything


class Choice(NamedTuple):
    roles: list[str]  # what each column holds, or "" for one that is passed over
    start: int  # how many rows are titles and headings
    doubt: str = ""  # what the owner must be asked, before this is used

    def columns(self, role: str) -> list[int]:
        return [column for column, each in enumerate(self.roles) if each == role]


class SheetLayout(NamedTuple):
    roles: Mapping[str, str]  # each with its words
    is_heading: Callable[[list[str]], bool]
    choose: Callable[[Rows], Choice]
    read: Callable[[Rows, Choice], list[list[str]]]
    heading: Sequence[str] = ()  # above what `read` gives, it makes a sheet that leaves no doubt


def split(text: str, layout: SheetLayout) -> Rows:
    """Where the comma is the decimal mark, spreadsheets use semicolons. The heading shows which it is."""
    text = re.sub(r"\Asep=.[ \r]*\n", "\n", text.lstrip("\ufeff"))
    text = re.sub(r'" +(?=[\r\n]|\Z)', '"', text)
    trials = {mark: _rows(text, mark) for mark in (*DELIMITERS, NO_DELIMITER) if mark in text + NO_DELIMITER}
    # Under a heading that stands alone there is one column, and a comma is part of a cell.
    headed = [
        mark
        for mark, rows in trials.items()
        if any(layout.is_heading(row.cells) for row in rows if len(row.cells) > 1 or mark == NO_DELIMITER)
    ]
    commonest = max(headed or trials, key=lambda mark: sum(len(row.cells) - 1 for row in trials[mark]))
    return _rows(text, commonest, strict=True)


def _rows(text: str, delimiter: str, strict: bool = False) -> Rows:
    file = io.StringIO(text, newline=None)
    reader = csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=strict)
    rows, number = [], 1
    try:
        for row in reader:
            if any(cells := [tidy(cell) for cell in row]):
                rows.append(SheetRow(number, cells))
            number = reader.line_num + 1
    except csv.Error:
        if strict:
            raise UserError(
                say('A " is out of place. Put one at each end of its cell.'), line=number
            ) from None
    return rows


def as_csv(rows: Iterable[Sequence[str]]) -> str:
    """Only a cell that might be taken for two is put in quotes."""

    def written(cell: str) -> str:
        return '"' + cell.replace('"', '""') + '"' if {*cell} & {*DELIMITERS, '"'} else cell

    return "".join(",".join(map(written, cells)) + "\n" for cells in rows)


def tidy(cell: str) -> str:
    return " ".join(normalize("NFC", cell).split())


def key(heading: str) -> str:
    """A heading in lower case, without spaces, punctuation, or a remark such as "(required)"."""
    words = re.split(r"(?<=.)\(| [-\u2013] ", normalize("NFKC", heading).lower())[0]
    return re.sub(r"[\W_]", "", words.replace("#", "no"))


def width(rows: Rows) -> int:
    return max((column + 1 for row in rows for column, cell in enumerate(row.cells) if cell), default=0)


def below_titles(rows: Rows) -> int:
    """The first row with more than one cell filled in."""
    return next((at for at, row in enumerate(rows) if len(row.filled) > 1), 0)


def holds_words(rows: Rows, column: int) -> bool:
    return any(re.search(r"[^\d.,)]", row.at(column)) for row in rows)


def require_shown(cell: str) -> None:
    """Only a cell that is used need be understood."""
    if found := re.search(rf"{UNSHOWN}(\w+)", cell):
        raise UserError(say("Cell {cell} has an unusual number format. Type it as text.", cell=found[1]))


def too_large(limit: int = MAX_TEXT) -> UserError:
    return UserError(say("That is over the limit of {n} KiB. Is it the right file?", n=limit // 1024))


def in_words(error: UserError) -> str:
    """For a page, in the cabinet's language."""
    problem = error.problems[0]
    return say("Line {n}: {why}", n=problem.line, why=problem.words) if problem.line else problem.words
