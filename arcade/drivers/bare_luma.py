"""luma's devices, without what a daemon cannot have. Importing it loads Pillow."""

from typing import Any

import luma.core.device


class _Bare(luma.core.device.device):  # type: ignore[misc]
    def __init__(self, const: Any, serial_interface: object) -> None:
        # luma's own also registers an exit hook, which would keep the device alive and blank the screen.
        self._const, self._serial_interface = const, serial_interface

    def clear(self) -> None:
        """luma's sends a whole blank screen by way of Image.getdata, which Pillow 14 removes."""


def bare(chip: type) -> Any:
    """In this order, the chip's call to super() reaches _Bare."""
    return type(chip.__name__, (chip, _Bare), {})
