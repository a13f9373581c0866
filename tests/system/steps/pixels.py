"""Inside the sandbox, a strip is driven through the kernel's own spidev."""

import base64

from rig.spi import SENT, transfers
from tests.pixels.analyser import assert_within_the_datasheet, decoded

CONFIG = """
defaults = false
audio = false
inputs = { launch = 13, drain = 16, target1 = 23, target2 = 24, target3 = 25, target4 = 26 }
lamps = { red = { pixel = 0 }, green = { pixel = 1, colour = "orange" }, blue = { pixel = 3 } }
pixels = { count = 5, brightness = 100 }
menu.attract_s = 86_400
"""
DARK = "#000000"


def test_pinballs_lamps_light_on_a_strip_and_go_dark_at_the_stop(borrowed, tmp_path):
    pi, sent = borrowed, []

    def held():
        """By a strip that has had every transfer so far."""
        records = base64.b64decode(pi.run(f"base64 {SENT}"))
        for transfer in transfers(records):
            assert transfer.mode == 0
            assert_within_the_datasheet(transfer.data, transfer.hz)
            colours, _ = decoded(transfer.data, transfer.hz, tmp_path)
            sent[: len(colours)] = colours
        return sent[:]

    pi.run("modprobe spi-sim && udevadm settle")
    pi.start_with(CONFIG)
    pi.expect(lambda: pi.unit("StatusText"), "Waiting for a player")
    pi.tap("launch")
    pi.expect(held, ["#ff0000", "#ffa500", DARK, "#0000ff", DARK])
    pi.run("systemctl stop arcade")
    pi.attempt("echo spi0.0 >/sys/bus/spi/drivers/spidev/unbind")  # later steps' digits have its pins

    assert held() == [DARK] * 5
