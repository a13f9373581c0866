import sys

import pytest

from tests.play import closure, write_recording


def lines_run(work):
    """A measure of work that no load on the computer changes."""
    count, usual = 0, sys.gettrace()

    def trace(frame, event, arg):
        nonlocal count
        count += 1
        return trace

    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(usual)
    return count


@pytest.mark.parametrize("width", [0.1, 0.5], ids=["noise", "bounce"])
def test_four_times_the_chatter_costs_under_five_times_the_work(cli, tmp_path, width):
    def work(ms):
        chatter = [edge for at in range(ms) for edge in closure(100 + at, "target1", width)]
        path = write_recording(tmp_path / "chatter.jsonl", "pinball", *closure(0, "launch"), *chatter)
        return lines_run(lambda: cli("replay", path))

    _, none, some, more = work(0), work(0), work(200), work(800)

    assert more - none < 5 * (some - none)
