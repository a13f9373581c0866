"""sigrok's reading of the pixels' data line, and a stopwatch on its pulses."""

import re
import subprocess
from itertools import groupby

from tests import needs

SAMPLES = 2  # of each bit of SPI


def line_of(data):
    return [int(bit) for byte in data for bit in f"{byte:08b}"]


def decoded(data, hz, folder):
    """The colours of GRB pixels, and how many resets followed them."""
    (capture := folder / "line.bin").write_bytes(
        bytes(level for level in line_of(data) for _ in range(SAMPLES))
    )
    source = ["-i", capture, "-I", f"binary:numchannels=1:samplerate={SAMPLES * hz}"]
    command = [needs.program("sigrok-cli", "sigrok-cli"), *source, "-P", "rgb_led_ws281x:din=0"]
    said = subprocess.check_output([*command, "-A", "rgb_led_ws281x=rgb:reset"], text=True)
    return re.findall("#[0-9a-f]{6}", said), said.count("RESET")


def assert_within_the_datasheet(data, hz):
    """The WS2812B's: 0.4 and 0.85 µs for a 0, 0.8 and 0.45 for a 1, each ±0.15. Its newest reset is 280."""
    runs = [(level, len([*same]) * 1e6 / hz) for level, same in groupby(line_of(data))]
    assert runs[0][0] == runs[-1][0] == 0 and runs[0][1] >= 50 and runs[-1][1] >= 280
    spans = [span for _, span in runs[1:-1]]
    for high, low in set(zip(spans[::2], spans[1::2], strict=False)):
        assert any(
            abs(high - h) <= 0.15 and abs(low - rest) <= 0.15 for h, rest in ((0.4, 0.85), (0.8, 0.45))
        )
