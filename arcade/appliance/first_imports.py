"""Most of start-up is imports. This spares them the work that the buttons have no need of."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

BACKPORT = "importlib_metadata"


@contextmanager
def sparingly() -> Iterator[None]:
    gc.disable()  # all that they make is there to stay, so the collector need never look at it
    _import_gpiozero()
    yield
    gc.freeze()
    gc.enable()


def _import_gpiozero() -> None:
    """It imports importlib.metadata, and with that email and zipfile, only to find a pin factory by name.

    That is half of its import. It asks for the backport first, so it is lent one that waits to be called.
    """
    lent = ModuleType(BACKPORT)
    vars(lent)["entry_points"] = _entry_points
    sys.modules.setdefault(BACKPORT, lent)
    try:
        import gpiozero  # noqa: F401
    finally:
        if sys.modules[BACKPORT] is lent:
            del sys.modules[BACKPORT]


def _entry_points(**selection: str) -> Any:
    from importlib.metadata import entry_points

    return entry_points(**selection)
