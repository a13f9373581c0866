"""The virtual cabinet: models of the chips, and a page that shows them.

The models never import the drivers, since a shared table would hide its own mistake.
"""

import sys
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

# The screens' drivers use smbus2's messages. It imports `fcntl.ioctl`, which Windows lacks, though it calls
# that only for a real bus.
if not find_spec("fcntl"):
    sys.modules["fcntl"] = ModuleType("fcntl")
    vars(sys.modules["fcntl"])["ioctl"] = None
    try:
        import_module("smbus2")
    finally:
        del sys.modules["fcntl"]  # other libraries must still find that there is none
