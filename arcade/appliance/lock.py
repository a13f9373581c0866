"""One daemon for each state directory.

The lock is on the directory itself. So it writes nothing, holds on a read-only disk, is seen by every
user, and ends with the process, however that ends.
"""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from arcade.names import UserError

_TRIES = 5  # `is_running` takes the lock for an instant, which must not turn a daemon away
_PAUSE = 0.05


def is_running(state_dir: Path) -> bool:
    with ExitStack() as stack:
        return not _take(state_dir, stack, shared=True)


@contextmanager
def only_daemon(state_dir: Path) -> Iterator[None]:
    with suppress(OSError):  # the store reports a disk that it cannot use
        state_dir.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        for _ in range(_TRIES):
            if _take(state_dir, stack, shared=False):
                break
            time.sleep(_PAUSE)
        else:
            raise UserError(
                f"already running, with its scores in {state_dir}: stop that one first "
                "(the service stops with `sudo systemctl stop arcade`)"
            )
        yield


def _take(state_dir: Path, stack: ExitStack, shared: bool) -> bool:
    """Holds the lock until `stack` ends. False only if another process has it: with none, games still run."""
    try:
        directory = os.open(state_dir, os.O_RDONLY)
    except OSError:  # it is closed to this user, or this is Windows, which opens no directory
        return not _is_listed_as_locked(state_dir)
    stack.callback(os.close, directory)
    try:
        import fcntl

        fcntl.flock(directory, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    return True


def _is_listed_as_locked(state_dir: Path) -> bool:
    try:
        locks, it = Path("/proc/locks").read_text(), state_dir.stat()
    except OSError:
        return False
    return f" {os.major(it.st_dev):02x}:{os.minor(it.st_dev):02x}:{it.st_ino} " in locks
