"""The code that `arcade code` leaves for the daemon. Whoever may write beside the store is the owner."""

import json
import os
import secrets
import time
from pathlib import Path

FORMAT = 1
FILE_NAME = "owner-code.json"
CODE_SECONDS = 5 * 60


def new_code() -> str:
    return f"{secrets.randbelow(10**6):06}"


def leave_code(folder: Path, code: str) -> None:
    write_private(folder / FILE_NAME, {"code": code, "until": time.time() + CODE_SECONDS})


def take_code(folder: Path) -> tuple[str, float] | None:
    """The code that was left, with the seconds for which it is still good. It can be taken only once."""
    left = read_private(folder / FILE_NAME)
    try:
        (folder / FILE_NAME).unlink()
        return str(left["code"]), min(CODE_SECONDS, float(str(left["until"])) - time.time())
    except (OSError, KeyError, ValueError):
        return None


def write_private(path: Path, content: dict[str, object]) -> None:
    """Only the folder's user can read it, even if root writes it."""
    path.unlink(missing_ok=True)
    with open(path, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        if os.name == "posix" and os.geteuid() == 0:
            os.fchown(file.fileno(), path.parent.stat().st_uid, -1)
        json.dump({"format": FORMAT} | content, file)
        file.flush()
        os.fsync(file.fileno())


def read_private(path: Path) -> dict[str, object]:
    """Empty if it is missing or damaged: the cure for that is to sign in again."""
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return content if isinstance(content, dict) and content.pop("format", None) == FORMAT else {}
