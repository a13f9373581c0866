"""Answers the plain requests: who may ask, and the page's files."""

import re
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

PAGE = Path(__file__).parents[1] / "page"
SOCKET_PATH = "/socket"
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
POLICY = "default-src 'self'; img-src data:; frame-ancestors 'none'"


def answer(connection: ServerConnection, request: Request) -> Response | None:
    """None lets the WebSocket handshake go on."""
    if not _is_local(request.headers):
        return connection.respond(HTTPStatus.FORBIDDEN, "The cabinet answers only its own page.\n")
    path = request.path.partition("?")[0]
    if path == SOCKET_PATH:
        return None
    files = {f"/{file.name}": file for file in PAGE.iterdir() if file.suffix in TYPES}
    file = files.get("/index.html" if path == "/" else path)
    if not file:
        return connection.respond(HTTPStatus.NOT_FOUND, "No such file.\n")
    body = file.read_bytes()
    headers = {
        "Content-Type": f"{TYPES[file.suffix]}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": POLICY,
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-cache",
        "Connection": "close",
    }
    return Response(HTTPStatus.OK, "OK", Headers(headers), body)


def _is_local(headers: Headers) -> bool:
    """Any site can reach loopback through a visitor's browser: by its own name (Host) or by ours (Origin)."""
    hosts = headers.get_all("Host")
    # Any port will do, since a tunnel may change it.
    if len(hosts) != 1 or not re.fullmatch(r"(127\.0\.0\.1|localhost)(:\d+)?", hosts[0], re.IGNORECASE):
        return False
    return headers.get_all("Origin") in ([], [f"http://{hosts[0]}"])
