"""Reading a request, and writing an answer."""

import asyncio
import csv
import io
import json
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from itertools import chain, islice
from typing import Any, TypeVar

from aiohttp import web

from arcade.names import UserError
from arcade.storage.export import as_cell
from arcade.storage.trouble import Unavailable

T = TypeVar("T")
ROWS_AT_ONCE = 200
PATIENCE_S = 3  # with a write that has begun and meets a lock, the answer comes within five


class Declined(UserError):
    """A `refusal` that a command may raise too, on the game's thread."""

    def __init__(self, kind: type[web.HTTPException], why: str) -> None:
        super().__init__(why)
        self.kind = kind


async def answer_to(request: Future[T]) -> T:
    """What comes of a command or a query. One that has not begun in time is withdrawn, and never done."""
    answer = asyncio.wrap_future(request)
    await asyncio.wait([answer], timeout=PATIENCE_S)  # a caller who hangs up does not cancel it
    if request.cancel():
        raise Unavailable("it is busy")
    return await asyncio.shield(answer)


def refusal(kind: type[web.HTTPException], why: str, **more: object) -> web.HTTPException:
    """To be raised. The pages show `why`."""
    return kind(text=json.dumps({"error": why, **more}), content_type="application/json")


async def field(request: web.Request, name: str, kind: type[T], default: T | None = None) -> T:
    """One field of the request's JSON object."""
    try:
        body: Any = json.loads(await request.read())
    except (ValueError, RecursionError):
        body = None
    value = body.get(name, default) if isinstance(body, dict) else None
    if type(value) is not kind:
        raise UserError(f"Send a JSON object with the {kind.__name__} {name}.")
    return value


def done() -> web.Response:
    return web.json_response({})


def set_secret(response: web.Response, name: str, secret: str, seconds: int) -> None:
    response.set_cookie(name, secret, max_age=seconds, httponly=True, samesite="Strict")


async def download(request: web.Request, file_name: str, content_type: str) -> web.StreamResponse:
    """An answer to write a file into, piece by piece."""
    headers = {"Content-Type": content_type, "Content-Disposition": f'attachment; filename="{file_name}"'}
    response = web.StreamResponse(headers=headers)
    await response.prepare(request)
    return response


async def send_csv(
    request: web.Request, file_name: str, columns: Sequence[str], rows: Iterable[Iterable[object]]
) -> web.StreamResponse:
    response = await download(request, file_name, "text/csv; charset=utf-8")
    await response.write("\ufeff".encode())  # or Excel garbles every name that is not ASCII
    lines = chain([columns], rows)
    while batch := list(islice(lines, ROWS_AT_ONCE)):
        text = io.StringIO()
        csv.writer(text).writerows(map(as_cell, row) for row in batch)
        await response.write(text.getvalue().encode())
        await asyncio.sleep(0)  # the TV's scores go out in between
    return response
