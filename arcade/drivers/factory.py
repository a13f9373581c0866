"""Builds gpiozero's pin factory by name. Left alone, gpiozero falls back to another with only a warning."""

import logging
import os
import tempfile
from collections.abc import Callable
from contextlib import chdir
from typing import Any, NamedTuple, Protocol

from gpiozero import Device

from arcade.config.pins import HEADERS
from arcade.drivers.chips import kernel_chips
from arcade.drivers.priority import favour_process
from arcade.names import MS, UserError

log = logging.getLogger(__name__)

_INSTALL = {
    "gpiod": 'pip install ".[pi]"',
    "lgpio": 'pip install ".[pi]", or on Python 3.13 use the system\'s python3-lgpio',
    "rpigpio": 'pip install ".[rpigpio]"',
}


class Queue(Protocol):
    """Edges that wait in the kernel until they are asked for."""

    def fileno(self) -> int: ...
    def deliver(self) -> None: ...


class Pins(NamedTuple):
    factory: Any
    window: int  # how long after its stamp an edge may still be on its way
    alive: Callable[[], bool] = lambda: True  # whether edges are still being delivered
    take_queue: Callable[[], Queue | None] = lambda: None  # to deliver the edges oneself, where one can
    agree: Callable[[int, int], bool] | None = None  # whether the pins show that no edge is on its way


def is_pi() -> bool:
    from gpiozero.pins.local import get_pi_revision

    try:
        get_pi_revision()
    except Exception:
        return False
    return True


def kernel_stamps(configured: str) -> bool:
    """Whether an edge's time is the kernel's, and not the time at which a callback ran."""
    return factory_name(configured) in ("gpiod", "lgpio")


def open_pins(configured: str) -> Pins:
    name = factory_name(configured)
    if name != "mock":
        favour_process()  # first, so that the factory's own threads share in it
    try:
        pins = _gpiod() if name == "gpiod" else _lgpio() if name == "lgpio" else _other(name)
        board = pins.factory.board_info.description
    except ModuleNotFoundError as error:
        cure = _INSTALL.get(name, "install its library, or choose another")
        raise UserError(f"the pin factory {name} is not installed ({error})", cure) from None
    except Exception as error:
        raise UserError(
            f"the pin factory {name} did not start ({error})",
            "on a Pi, join the gpio group; "
            "elsewhere, there are no pins, and arcade run --cabinet virtual plays without them",
        ) from None
    stamps = "the kernel" if kernel_stamps(name) else "its own clock"
    log.info("pin factory %s on a %s, with edges stamped by %s", name, board, stamps)
    return pins


def header_chip() -> int:
    """The number of the header's GPIO chip, which changes between kernels. Its label does not."""
    for chip in kernel_chips():
        if chip.label in HEADERS:
            return chip.number
    raise OSError("no /dev/gpiochip that can be opened is a Pi's header")


def factory_name(configured: str) -> str:
    """gpiozero's own variable comes before the config."""
    return (os.environ.get("GPIOZERO_PIN_FACTORY") or configured).lower()


def _gpiod() -> Pins:
    from arcade.drivers.gpiod_pins import GpiodFactory

    factory = GpiodFactory(header_chip())
    # The window covers only the kernel's step from the interrupt, which stamps, to the thread that queues.
    return Pins(factory, 3 * MS // 10, factory.queue.alive, factory.queue.take_over, factory.queue.agrees)


def _lgpio() -> Pins:
    # Importing lgpio makes a FIFO in LG_WD or the working directory, which may be read-only.
    with tempfile.TemporaryDirectory() as os.environ["LG_WD"], chdir(os.environ["LG_WD"]):
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory
    return Pins(LGPIOFactory(chip=header_chip()), 2 * MS, lgpio._notify_thread.is_alive)


def _other(name: str) -> Pins:
    os.environ["GPIOZERO_PIN_FACTORY"] = name  # with a name, gpiozero builds that factory or raises
    return Pins(Device._default_pin_factory(), 2 * MS)
