"""The code that `arcade code` leaves, and the sessions. Whoever may write beside the store is the owner."""

import json
import os
import secrets
import time
from pathlib import Path
from typing import Any, NamedTuple

from arcade.storage.files import put_in_place

FORMAT = 1
FILE_NAME = "owner-code.json"
CODE_SECONDS = 5 * 60
SESSIONS_FORMAT = 2
SESSIONS_FILE_NAME = "owner-sessions.json"


class Session(NamedTuple):
    until: float
    by_terminal: bool = False  # whether its code came from `arcade code`


def new_code() -> str:
    return f"{secrets.randbelow(10**6):06}"


def leave_code(folder: Path, code: str) -> None:
    _write_private(folder / FILE_NAME, {"format": FORMAT, "code": code, "until": time.time() + CODE_SECONDS})


def take_code(folder: Path) -> tuple[str, float] | None:
    """The code that was left, with the seconds for which it is still good. It can be taken only once."""
    left = _read_private(folder / FILE_NAME)
    if left.get("format") != FORMAT:
        return None
    try:
        (folder / FILE_NAME).unlink()
        return str(left["code"]), min(CODE_SECONDS, float(str(left["until"])) - time.time())
    except (OSError, KeyError, ValueError):
        return None


def write_sessions(folder: Path, mark: str, sessions: dict[str, Session]) -> None:
    """`mark` stands for the codes under which they began."""
    content = {"format": SESSIONS_FORMAT, "codes": mark, "sessions": sessions}
    _write_private(folder / SESSIONS_FILE_NAME, content)


def read_sessions(folder: Path) -> tuple[str | None, dict[str, Session]]:
    """The mark, which format 1 lacks, and the sessions."""
    match _read_private(folder / SESSIONS_FILE_NAME):
        case {"format": 1, **ends}:
            return None, {key: Session(end) for key, end in ends.items() if isinstance(end, float)}
        case {"format": 2, "codes": str(mark), "sessions": dict(kept)}:
            return mark, {key: Session(*each) for key, each in kept.items() if _is_session(each)}
    return None, {}


def _is_session(value: object) -> bool:
    return isinstance(value, list) and [*map(type, value)] == [float, bool]


def _write_private(path: Path, content: dict[str, Any]) -> None:
    """Only the folder's user can read it, even if root writes it. If that fails, the old file stays."""
    new = path.with_suffix(".new")
    new.unlink(missing_ok=True)
    with open(new, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        if os.name == "posix" and os.geteuid() == 0:
            os.fchown(file.fileno(), path.parent.stat().st_uid, -1)
        json.dump(content, file)
    put_in_place(new, path)


def _read_private(path: Path) -> dict[str, Any]:
    """Empty if it is missing or damaged: the cure for that is to sign in again."""
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return content if isinstance(content, dict) else {}
