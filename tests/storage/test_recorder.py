import json
import sys
import time

from arcade.runtime.worker import Worker
from arcade.storage.recorder import Recorder


def test_no_line_is_lost_or_doubled_while_the_worker_writes_behind(tmp_path, request):
    usual = sys.getswitchinterval()
    request.addfinalizer(lambda: sys.setswitchinterval(usual))
    sys.setswitchinterval(1e-6)  # the threads change places as often as they can
    recorder = Recorder(tmp_path, 10_000_000)
    worker = Worker("the recorder", recorder, None, time.monotonic_ns)
    recorder.wake = worker.wake
    worker.start()
    recorder.begin("pinball", {"format": 1})
    for ms in range(20_000):
        recorder.add({"ms": ms, "down": "drain"})
    worker.stop()
    worker._thread.join()

    lines = (tmp_path / "000001-pinball.jsonl").read_text().splitlines()
    assert [json.loads(line)["ms"] for line in lines[1:]] == list(range(20_000))
