"""Draws the manual's two pictures of a TV on HDMI. `make pictures` runs it."""

from pathlib import Path

from arcade import SECOND
from arcade.testing import Bench

CONFIG = "keyboard = true\nhdmi = true"

with Bench(config=CONFIG) as bench:
    bench.hdmi.save(Path(__file__).with_name("hdmi-menu.png"), optimize=True)

with Bench("pinball", config=CONFIG, players=4) as bench:
    bench.machine.scene.host.names = {"red": "Ann", "green": "민준", "blue": "Zoë", "yellow": "Omar"}
    for targets in ("1123", "2222", "13", "3333144"):
        bench.tap("drain")
        bench.wait(4 * SECOND)
        bench.tap("launch")
        bench.wait(2 * SECOND)
        bench.tap(*(f"target{n}" for n in targets))
    bench.hdmi.save(Path(__file__).with_name("hdmi.png"), optimize=True)
