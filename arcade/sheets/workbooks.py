"""The cells of an .xlsx or .ods file, as a spreadsheet shows them. It is imported only for such a file."""

import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from arcade.names import UserError
from arcade.sheets.formats import shown
from arcade.sheets.rows import MAX_MIB, MAX_TEXT, UNSHOWN, Rows, SheetRow, as_csv, key, tidy, too_large, width
from arcade.text.files import read_bytes
from arcade.text.language import say

MAX_UNPACKED_MIB = 8
MAX_ROWS, MAX_COLUMNS = 10_000, 256
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"

Cells = Iterator[tuple[str, int, int, str]]  # each one's sheet, row from 1, column from 0, and text


def text_of_workbook(path: Path, max_bytes: int) -> str:
    """Its one sheet as CSV, with each row on the line of its number."""
    sheets = read_workbook(read_bytes(path, MAX_MIB << 20))
    if len(sheets) > 1:
        words = say(
            "It has several sheets: {names}. Keep one, or upload it on the settings page and choose there.",
            names=", ".join(sheets),
        )
        raise UserError(words)
    rows = {row.number: row.cells for sheet in sheets.values() for row in sheet}
    text = as_csv(rows.get(number, []) for number in range(1, max(rows) + 1))
    if len(text.encode()) > max_bytes:
        raise too_large(max_bytes)
    return text


def read_workbook(data: bytes) -> dict[str, Rows]:
    """Each sheet that holds anything."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than an entry declares.
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_MIB << 20:
                raise UserError(
                    say(
                        "Unpacked, it is over the limit of {n} MiB. Save the one sheet as CSV UTF-8.",
                        n=MAX_UNPACKED_MIB,
                    )
                )
            return _gather(_ods(archive) if "content.xml" in archive.namelist() else _xlsx(data))
    except UserError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged file makes it raise
        raise UserError(
            say("That file is damaged, or is no spreadsheet. Save it as .xlsx, .ods or CSV UTF-8.")
        ) from None


def _gather(cells: Cells) -> dict[str, Rows]:
    sheets: dict[str, Rows] = {}
    size = 0
    for sheet, number, column, text in cells:
        if number > MAX_ROWS or column >= MAX_COLUMNS:
            limits = {"rows": MAX_ROWS, "columns": MAX_COLUMNS}
            raise UserError(say("A sheet has at most {rows} rows and {columns} columns.", **limits))
        rows = sheets.setdefault(sheet, [])
        if not rows or rows[-1].number != number:
            rows.append(SheetRow(number, []))
        added = [""] * (column - len(rows[-1].cells)) + [text]
        rows[-1].cells.extend(added)
        if (size := size + len(added) + len(text.encode())) > MAX_TEXT:
            raise too_large()
    if not sheets:
        raise UserError(say("That spreadsheet is empty."))
    for rows in sheets.values():  # as in the CSV that a spreadsheet saves, all rows are as wide
        if (widest := width(rows)) * len(rows) > MAX_TEXT:
            raise too_large()
        for row in rows:
            row.cells.extend([""] * (widest - len(row.cells)))
    return sheets


def _xlsx(data: bytes) -> Cells:
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")  # of what would be lost if it saved the file
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()  # some programs state them wrongly
            is_german = False  # the file does not say where it was made, so its heading must
            for cell in (cell for row in sheet.iter_rows() for cell in row if cell.value is not None):
                if text := tidy(_shown(cell, is_german)):
                    is_german = is_german or key(text) in ("frage", "fragen", "aufgabe", "wort", "begriff")
                    yield sheet.title, cell.row, cell.column - 1, text


def _shown(cell: Any, is_german: bool) -> str:
    try:
        return shown(cell.value, cell.number_format, is_german)
    except ValueError:
        return f"{UNSHOWN}{cell.coordinate}"


def _ods(archive: ZipFile) -> Cells:
    """Beside each value, OpenDocument keeps the text that was shown. Equal neighbours are written once."""
    sheet, number = "", 1
    with archive.open("content.xml") as content:
        for event, element in iterparse(content, ("start", "end")):
            if (event, element.tag) == ("start", f"{TABLE}table"):
                sheet, number = element.get(f"{TABLE}name", ""), 1
            elif (event, element.tag) == ("end", f"{TABLE}table-row"):
                times = int(element.get(f"{TABLE}number-rows-repeated", 1))
                for again in range(times if any(_ods_row(element)) else 0):
                    yield from ((sheet, number + again, *cell) for cell in _ods_row(element))
                number += times
                element.clear()


def _ods_row(cells: Iterable[Element]) -> Iterator[tuple[int, str]]:
    column = 0
    for cell in cells:
        times = int(cell.get(f"{TABLE}number-columns-repeated", 1))
        for gap in (
            each for each in cell.iter() if each.tag in (f"{TEXT}s", f"{TEXT}tab", f"{TEXT}line-break")
        ):
            gap.text = " "
        if text := tidy(" ".join("".join(line.itertext()) for line in cell.findall(f"{TEXT}p"))):
            yield from ((column + again, text) for again in range(times))
        column += times
