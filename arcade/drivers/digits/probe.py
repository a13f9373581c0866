"""An HT16K33 answers on the bus, and a TM1637 answers the arcade. The other chips cannot."""

from arcade.drivers.digits import DigitKeys
from arcade.kit.probe import Checkup, Findings, Probe, fail, note


def check(keys: DigitKeys, checkup: Checkup) -> Findings:
    if keys.model == "tm1637" and checkup.failing:
        yield fail(keys.name, "the TM1637 does not answer", "swap CLK and DIO, and check its 3V3 and GND")
    elif keys.model == "max7219":
        cure = "run the output test: if it is dark or all lit, check the level shifter, and DIN against DOUT"
        yield note(keys.name, "a MAX7219 cannot answer, so only its pins are checked", cure)


PROBE = Probe(check, addresses=tuple(range(0x70, 0x78)))
