"""Builds gpiozero's pin factory by name. Left alone, gpiozero falls back to another with only a warning."""

import logging
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from gpiozero import Device

from arcade.names import MS, UserError

log = logging.getLogger(__name__)


class Pins(NamedTuple):
    factory: Any
    window: int  # how long after its stamp an edge may still be on its way
    alive: Callable[[], bool] = lambda: True  # whether edges are still being delivered


def is_pi() -> bool:
    from gpiozero.pins.local import get_pi_revision

    try:
        get_pi_revision()
    except Exception:
        return False
    return True


def open_pins(configured: str) -> Pins:
    name = (os.environ.get("GPIOZERO_PIN_FACTORY") or configured).lower()
    try:
        factory = _build(name)
        board = factory.board_info.description
    except ModuleNotFoundError as error:
        extra = "rpigpio" if name == "rpigpio" else "pi"
        raise UserError(
            f'the pin factory {name} is not installed ({error}): pip install ".[{extra}]"'
        ) from None
    except Exception as error:
        raise UserError(
            f"the pin factory {name} did not start ({error}): on a Pi, join the gpio group; "
            "elsewhere, use --cabinet virtual"
        ) from None
    stamps = "the kernel" if name == "lgpio" else "its own clock"
    log.info("pin factory %s on a %s, with edges stamped by %s", name, board, stamps)
    return Pins(factory, window=2 * MS)


def header_chip() -> int:
    """The number of the header's GPIO chip, which changes between kernels. Its label does not."""
    import lgpio

    for number in sorted(int(path.name.removeprefix("gpiochip")) for path in Path("/dev").glob("gpiochip*")):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        label = lgpio.gpio_get_chip_info(handle)[3]
        lgpio.gpiochip_close(handle)
        if label in ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835"):
            return number
    raise OSError("no /dev/gpiochip that can be opened is a Pi's header")


def _build(name: str) -> Any:
    if name == "lgpio":
        # Importing lgpio makes a FIFO in LG_WD or the working directory, which may be read-only.
        here = os.getcwd()
        with tempfile.TemporaryDirectory() as os.environ["LG_WD"]:
            try:
                from gpiozero.pins.lgpio import LGPIOFactory
            finally:
                os.chdir(here)
        return LGPIOFactory(chip=header_chip())
    os.environ["GPIOZERO_PIN_FACTORY"] = name  # with a name, gpiozero builds that factory or raises
    return Device._default_pin_factory()
