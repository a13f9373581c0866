"""The id by which hubs and other cabinets know this one."""

import socket
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

# The first of these that the machine has. The board comes first, because an image's files are cloned.
_MARKS = ("sys/firmware/devicetree/base/serial-number", "sys/class/net/*/device/net/*/address")


def cabinet_id(state_dir: Path, root: Path = Path("/")) -> str:
    """Nothing is stored, so it holds on a read-only disk. The directory tells apart one machine's daemons."""
    return "arcade-" + sha256(_machine(root) + b"\0" + bytes(state_dir.resolve())).hexdigest()[:10]


def _machine(root: Path) -> bytes:
    for pattern in _MARKS:
        for path in sorted(root.glob(pattern)):
            with suppress(OSError):
                return path.read_bytes()
    return socket.gethostname().encode()
