import logging
import os
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from arcade.cli import main
from arcade.testing import Bench
from tests import needs

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since the slow tests wait a lot."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every system package, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def _usual_log_level():
    """A command sets the level for its whole process."""
    yield
    logging.getLogger("arcade").setLevel(logging.NOTSET)


@pytest.fixture
def bench():
    """Makes benches, and closes them when the test ends."""
    with ExitStack() as stack:
        yield lambda *args, **kwargs: stack.enter_context(Bench(*args, **kwargs))


@pytest.fixture
def cli(capsys):
    """Runs a command, and returns its status, output and errors."""
    return lambda *args: (main([str(arg) for arg in args]), *capsys.readouterr())


@pytest.fixture(scope="module")
def browser():
    from tests.browser.driving import chromium  # Playwright is slow to import

    with chromium(needs.program("chromium", "chromium")) as browser:
        yield browser
