"""Shows the owner how a sheet is read, and reads it again by their own choice. Nothing is kept."""

import asyncio
from collections.abc import Mapping
from typing import Any

from aiohttp import web

from arcade.names import UserError
from arcade.sheets.rows import (
    MAX_MIB,
    MAX_TEXT,
    Choice,
    Rows,
    SheetLayout,
    as_csv,
    in_words,
    split,
    too_large,
    width,
)
from arcade.text.font import lacking
from arcade.text.language import say

ROWS_SHOWN, COLUMNS_SHOWN = 5, 256
MOST_ABOVE = 30  # rows of titles that the page can pass over
PIECE = 64 * 1024


async def preview(layout: SheetLayout, request: web.Request) -> web.Response:
    """The body is the file. The query may give the `sheet`, and the `roles` with the `start`."""
    data = bytearray()
    async for piece in request.content.iter_chunked(PIECE):
        data += piece
        if len(data) > MAX_MIB << 20:
            raise UserError(say("That is over the limit of {n} MiB. Is it the right file?", n=MAX_MIB))
    try:
        return web.json_response(await asyncio.to_thread(_describe, layout, bytes(data), request.query))
    except UserError as error:
        raise UserError(in_words(error)) from None


def _describe(layout: SheetLayout, data: bytes, asked: Mapping[str, str]) -> dict[str, Any]:
    sheets = _sheets_in(data, layout)
    choices = {name: layout.choose(rows) for name, rows in sheets.items()}
    sheet = asked.get("sheet", "")
    if is_ours := sheet not in sheets:
        sheet = min(sheets, key=lambda name: (bool(choices[name].doubt), not choices[name].start))
    rows, choice = sheets[sheet], choices[sheet]
    if "roles" in asked:
        roles, start = asked["roles"].split(","), asked.get("start", "")
        if not ({*roles} <= {"", *layout.roles} and start in map(str, range(len(rows) + 1))):
            raise UserError(f"The roles are of {', '.join(layout.roles)}, and the start is a row's index.")
        choice = Choice(roles, int(start))
    elif is_ours and len(sheets) > 1:
        choice = choice._replace(doubt=f"{say('Which sheet do you mean?')} {choice.doubt}".strip())
    try:
        found, mistake = layout.read(rows, choice), ""
    except UserError as error:
        found, mistake = [], in_words(error)
    columns = range(min(width(rows), COLUMNS_SHOWN))
    return {
        "sheets": [*sheets],
        "sheet": sheet,
        "rows": [[row.number, [*map(row.at, columns)]] for row in rows[: choice.start + ROWS_SHOWN]],
        "lines": [row.number for row in rows[: max(MOST_ABOVE, choice.start + 1)]],
        "offered": [["", say("Not used")], *([role, say(words)] for role, words in layout.roles.items())],
        "roles": [*choice.roles, *[""] * len(columns)][: len(columns)],
        "start": choice.start,
        "doubt": choice.doubt,
        "mistake": mistake,
        "count": len(found),
        "found": found[:ROWS_SHOWN],
        "lacking": lacking("".join(cell for cells in found for cell in cells)),
        "text": as_csv([layout.heading, *found] if layout.heading else found),
    }


def _sheets_in(data: bytes, layout: SheetLayout) -> dict[str, Rows]:
    """Each sheet of a file by its name. A CSV file has one, with no name."""
    if data.startswith(b"PK\3\4"):
        from arcade.sheets.workbooks import read_workbook

        return read_workbook(data)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(say("That file is not UTF-8 text. Save it as .xlsx, .ods or CSV UTF-8.")) from None
    if len(data) > MAX_TEXT:
        raise too_large()
    return {"": split(text, layout)}
