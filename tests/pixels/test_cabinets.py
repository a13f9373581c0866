"""Two whole cabinets on pixels, each wired, examined, played and replayed."""

# ruff: noqa: F811

import json
from pathlib import Path

from arcade import SECOND, spell
from arcade.testing import Bench
from tests.builder.test_doctor import pi  # noqa: F401
from tests.builder.test_wiring import wiring  # noqa: F401
from tests.pixels.cabinets import DARK, INSERTS, table_of_44
from tests.play import TARGETS, play_simon, watch_simon

RING = (Path(__file__).parents[2] / "examples/configs/ring.toml").read_text()


def examine(pi, config):
    pi.config.write_text(config)
    pi.file("dev/spidev0.0").chmod(0o666)
    pi.file("boot/firmware/config.txt", "dtoverlay=spi0-0cs,no_miso\n")
    pi.passes("ok pixels")


def replayed(cli, folder):
    status, lines, _ = cli("replay", max(folder.glob("recordings/*")))
    assert status == 0
    return [json.loads(line) for line in lines.splitlines()]


def test_simon_on_one_ring(pi, wiring, cli, tmp_path):
    assert "pixels 18 to 23: yellow lamp" in wiring(RING)
    pi.file("sys/devices/platform/pwm_gpio@d/pwm/pwmchip0/npwm")
    examine(pi, RING)
    quarters = {"red": "#4c0000", "green": "#002600", "blue": "#00004c", "yellow": "#4c4c00"}  # at 30%

    with Bench("simon", config=RING, state_dir=tmp_path) as bench:
        play_simon(bench, 3)
        pattern = watch_simon(bench, 3)
        bench.until(lambda: bench.lamps)
        pattern += bench.lamps
        assert bench.board.buzzer.hz
        lit = [quarters[colour] if colour == pattern[-1] else DARK for colour in quarters]
        assert bench.pixels == [pixel for pixel in lit for _ in range(6)]
        bench.until(lambda: bench.scores)

    assert bench.scores == replayed(cli, tmp_path)[-1]["scores"] == [3]


def test_a_table_with_44_lamps(pi, wiring, cli, tmp_path):
    config = table_of_44(tmp_path)
    assert "pixel 43: insert44 lamp, lime" in wiring(config)
    examine(pi, config)

    with Bench("pinball", config=config, state_dir=tmp_path) as bench:
        bench.tap("launch")
        assert bench.lamps == INSERTS[:4]
        bench.tap(*TARGETS)
        bench.until(lambda: len(bench.lamps) == 44, limit=5 * SECOND)
        assert DARK not in bench.pixels[:44]
        bench.tap("drain")
        bench.until(lambda: bench.scores)
        bench.until(lambda: bench.digits == spell(bench.scores[0]))

    lines = replayed(cli, tmp_path)
    assert bench.scores == lines[-1]["scores"] and bench.scores[0] > 123_000
    assert any({*line["lamps"]} >= {*INSERTS} for line in lines)
