import logging
from contextlib import ExitStack, closing

import pytest

from arcade.bridges import start_bridges
from arcade.runtime.door import Door
from tests.bridges.broker import Broker, Watcher
from tests.bridges.hub import Hub
from tests.bridges.network import HERE, free_port


@pytest.fixture
def stack(bench):
    """It closes before the benches do."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def cabinet(bench, stack, caplog):
    """Makes benches with their bridges running. `cabinet.unplug()` stops those."""
    caplog.set_level(logging.INFO, "arcade")

    def make(config, **options):
        made = bench(config=config, **options)
        bridges = stack.enter_context(ExitStack())
        start_bridges(Door(made.machine), bridges)
        made.wait(0)
        made.unplug = bridges.close
        return made

    return make


@pytest.fixture
def homey(cabinet, stack):
    """Makes a hub, with a cabinet of its own unless it is given one."""

    def make(keys="", *, address="127.0.0.2", of=None, port=None):
        config = f'[homey]\nenabled = true\nbind = "{HERE}"\nport = {port or free_port()}\n{keys}'
        return stack.enter_context(closing(Hub(of or cabinet(config), address)))

    return make


@pytest.fixture
def broker(tmp_path):
    """It is not yet started."""
    broker = Broker(tmp_path)
    yield broker
    broker.stop()


@pytest.fixture
def watch(broker, stack):
    return lambda: stack.enter_context(closing(Watcher(broker)))
