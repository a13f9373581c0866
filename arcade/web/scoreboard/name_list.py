"""Reads a list of names, as it is typed or as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata

from arcade.names import UserError
from arcade.services.people import clean_name
from arcade.text.language import say

# The headings of a column of names, in lower case and without spaces or punctuation.
WHOLE = {"name", "names", "namen", "fullname", "displayname", "이름", "성명"}
WHOLE |= {who + end for who in ("pupil", "student", "player") for end in ("", "s", "name")}
WHOLE |= {"schüler", "schülerin", "schülername", "spieler", "학생", "학생이름"}
FIRST = {"firstname", "givenname", "forename", "vorname"}
LAST = {"lastname", "surname", "familyname", "nachname", "familienname"}
TOTALS = {"total", "grandtotal", "summe", "gesamt", "합계"}  # a spreadsheet's last row

DELIMITERS, NO_DELIMITER = "\t;,|", "\x1f"

Rows = list[tuple[int, list[str]]]  # each with its line's number


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(say("That file is not UTF-8 text. Save the list as CSV UTF-8.")) from None


def read_names(text: str) -> list[str]:
    """Under a heading such as Name, or else one to a line, or else all on one line."""
    text = re.sub(r"\Asep=.\s*\n", "\n", text.lstrip("\ufeff"))
    whole_lines = _rows(text, NO_DELIMITER)
    tables = [_rows(text, mark) for mark in DELIMITERS if mark in text]
    # Under a heading that stands alone there is one column, and a comma is part of a name.
    readings = [*((rows, 2) for rows in tables), (whole_lines, 1)]
    headed = (_under_a_heading(rows, least_columns) for rows, least_columns in readings)
    if (names := next((names for names in headed if names is not None), None)) is None:
        names = _without_a_heading(tables[0] if tables else whole_lines)
    if not names:
        raise UserError(say("There are no names in that list."))
    return [_checked(line, name) for line, name in names]


def _rows(text: str, delimiter: str) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        return [(reader.line_num, [cell.strip() for cell in row]) for row in reader if "".join(row).strip()]
    except csv.Error:
        raise UserError(
            say("Line {n} cannot be read. Save the list as CSV UTF-8.", n=reader.line_num)
        ) from None


def _under_a_heading(rows: Rows, least_columns: int) -> list[tuple[int, str]] | None:
    for at, (_, heading) in enumerate(rows):
        if len(heading) >= least_columns and (columns := _name_columns(heading)):
            names = []
            for line, row in rows[at + 1 :]:
                if any(row[len(heading) :]):
                    raise UserError(say("Line {n} has more columns than the heading.", n=line))
                name = " ".join(row[column] for column in columns if column < len(row)).strip()
                if name and row != heading and _key(name) not in TOTALS:
                    names.append((line, name))
            return names
    return None


def _name_columns(heading: list[str]) -> list[int]:
    """Beside a first name, a column called Name holds the last."""
    keys = [_key(cell) for cell in heading]
    first, last, whole = (
        [at for at, key in enumerate(keys) if key in kind][:1] for kind in (FIRST, LAST, WHOLE)
    )
    if first:
        return first + (last or [at for at in whole if keys[at] == "name"])
    return whole + last


def _without_a_heading(rows: Rows) -> list[tuple[int, str]]:
    """Numbers that count the names are passed over. A number on its own may stand for a pupil."""
    names = []
    for line, row in rows:
        cells = [re.sub(r"^\d+[.)]\s+", "", cell) for cell in row if cell]
        words = [cell for cell in cells if not re.fullmatch(r"[\d.)]+", cell)] or cells
        if len(words) > 1 and len(rows) > 1:
            raise UserError(
                say(
                    "Line {n} has several columns. Put the heading Name above the right one.",
                    n=line,
                )
            )
        names += [(line, word) for word in words]
    return names


def _key(cell: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", cell).lower())


def _checked(line: int, name: str) -> str:
    try:
        return clean_name(name)
    except UserError as error:
        raise UserError(say("Line {n}: {why}", n=line, why=error)) from None
