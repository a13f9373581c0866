"""Real sockets beside a cabinet on virtual time."""

import os
import socket
import time

# Each xdist worker listens on an address of its own, so that no other socket takes a port that was free.
HERE = f"127.0.0.{100 + int(os.environ.get('PYTEST_XDIST_WORKER', 'gw0')[2:])}"
PATIENCE = 60  # seconds


def free_port():
    with socket.create_server((HERE, 0)) as probe:
        return probe.getsockname()[1]


def eventually(happened, *cabinets):
    """Waits in real time, with the cabinets running their jobs while their own clocks stand still."""
    deadline = time.monotonic() + PATIENCE
    while True:
        for cabinet in cabinets:
            cabinet.wait(0)
        if result := happened():
            return result
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.005)
