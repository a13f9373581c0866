"""As much HTTP as Homeyduino needs. `http.server` can bound neither a request's size nor its whole time."""

import json
from asyncio import IncompleteReadError, LimitOverrunError, StreamReader
from typing import NamedTuple

from arcade.remote.control import Refused

MAX_HEAD = 4096  # give it to the StreamReader as its limit
MAX_BODY = 1024


class Message(NamedTuple):
    first_line: str
    headers: dict[str, str]  # names in lower case
    body: str


def write_message(first_line: str, content: object, *headers: str) -> bytes:
    body = json.dumps(content, separators=(",", ":"))
    fixed = ["Content-Type: application/json", f"Content-Length: {len(body)}", "Connection: close"]
    return "\r\n".join([first_line, *headers, *fixed, "", body]).encode()


async def read_message(reader: StreamReader) -> Message:
    try:
        first_line, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
        fields = (line.partition(":") for line in lines)
        headers = {name.lower(): value.strip() for name, _, value in fields}
        if "transfer-encoding" in headers:
            body = await _read_chunks(reader)
        else:
            body = await _read(reader, int(headers.get("content-length", "0")), MAX_BODY)
    except LimitOverrunError:
        raise Refused(f"headers have at most {MAX_HEAD} bytes") from None
    except (IncompleteReadError, ValueError):
        raise Refused("this is not HTTP") from None
    return Message(first_line, headers, body.decode(errors="replace"))


async def _read_chunks(reader: StreamReader) -> bytes:
    body = b""
    while size := int(await reader.readline(), 16):
        body += await _read(reader, size, MAX_BODY - len(body))
        await reader.readline()
    return body


async def _read(reader: StreamReader, size: int, room: int) -> bytes:
    if size > room:
        raise Refused(f"a body has at most {MAX_BODY} bytes")
    return await reader.readexactly(size)
