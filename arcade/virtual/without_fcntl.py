"""Lets the screens' drivers run against the models on Windows.

They use smbus2's messages, and so do their libraries. That imports `fcntl.ioctl`, which Windows lacks,
though it calls it only for a real bus.
"""

import sys
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def make_smbus2_importable() -> None:
    if find_spec("fcntl"):
        return
    sys.modules["fcntl"] = stand_in = ModuleType("fcntl")
    vars(stand_in)["ioctl"] = None
    try:
        import_module("smbus2")
    finally:
        del sys.modules["fcntl"]  # other libraries must still find that there is none
