import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_50_kills_lose_no_game_older_than_250_ms_and_never_break_the_store(seed):
    # In memory, so that the result is the daemon's and not that of a disk that other tests are using.
    with TemporaryDirectory(dir="/dev/shm") as folder:
        command = [sys.executable, Path(__file__).with_name("victim.py"), folder, str(seed), "50"]
        lines = subprocess.check_output(command, text=True).splitlines()
        assert list(Path(folder).glob("*damaged*")) == []
    kept, oldest_lost = zip(*(map(float, line.split()) for line in lines), strict=True)

    assert len(lines) == 50
    assert sum(kept) > 50
    assert max(oldest_lost) < 0.25
