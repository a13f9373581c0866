import subprocess

import pytest

from arcade import Frame, Game, spell
from tests import needs


def showing(*digits):
    class Still(Game):
        name = title = "still"

        def view(self, now):
            return Frame(digits=digits)

    return Still


@pytest.mark.parametrize(("text", "latched"), [("0123", b"\x88\xeb\x4c\x49"), ("4 8. ", b"\x2b\xff\x00\xff")])
def test_the_registers_hold_the_documented_bytes(bench, text, latched):
    assert bench(showing(*spell(text))).board.models["digits"].outputs == latched


def test_another_segment_order_and_polarity(bench):
    config = '[digits]\nsegments = "dp g f e d c b a"\nactive = "high"\nenable = false'

    assert (
        bench(showing(*spell("0123.")), config=config).board.models["digits"].outputs == b"\x3f\x06\x5b\xcf"
    )


def test_sigrok_decodes_the_waveform_digit_4_first(bench, tmp_path):
    sigrok = needs.program("sigrok-cli", "sigrok-cli")
    table = bench()
    wires = {"SER": 10, "SRCLK": 11, "RCLK": 9}
    pins = {name: table.board.pins.pin(gpio) for name, gpio in wires.items()}
    samples = []

    def sample():
        samples.append(f"#{len(samples)} " + " ".join(f"{pin.state:d}{name}" for name, pin in pins.items()))

    sample()
    for pin in pins.values():
        pin.watchers.append(sample)
    table.tap("launch", *["target1"] * 4, *["target2"] * 3, *["target3"] * 2, "target4")
    sample()
    header = ["$timescale 1 us $end", *(f"$var wire 1 {n} {n} $end" for n in wires), "$enddefinitions $end"]
    (vcd := tmp_path / "digits.vcd").write_text("\n".join([*header, *samples, ""]))

    decoder = "spi:clk=SRCLK:mosi=SER:cs=RCLK:wordsize=8:bitorder=lsb-first"
    command = [sigrok, "-I", "vcd", "-i", vcd, "-P", decoder, "-A", "spi=mosi-transfer"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert (lines[0], lines[-1]) == ("spi-1: 2B 2B 2B 2B", "spi-1: 49 4C EB 88")
