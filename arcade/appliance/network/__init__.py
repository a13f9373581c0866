"""The Wi-Fi. The daemon says what it wishes (`link`), and a root unit (`__main__`) decides and acts."""

import os

SOCKET = "/run/arcade-network"


def can_ask_root() -> bool:
    """Only the installed service can, on a system that has NetworkManager."""
    return "RUNTIME_DIRECTORY" in os.environ and os.access(SOCKET, os.W_OK)
