"""The header's timing on a cabinet with 64 inputs, as a multiple of the default cabinet's in the same run."""

import time

from benchmarks import presses
from benchmarks.harness import BLUE, GREEN, IDLE, ours
from benchmarks.line import Line
from rig import header
from rig.header import Analyser
from rig.plugs import SimChip
from rig.process import take_the_cpu

EXTRA = 64 - 11  # beside the default cabinet's own
CROWD = "".join(f'inputs.lane{n} = {{ chip = "crowd{n // 16}", pin = {n % 16} }}\n' for n in range(EXTRA))
CROWD += "".join(f'lamps.insert{n} = {{ chip = "crowd3", pin = {n} }}\n' for n in range(8, 16))


def crowd() -> list[Line]:
    take_the_cpu()
    chips = [SimChip(f"crowd{n}", f"crowd{n}", 16) for n in range(4)]
    leds, lamps = presses.Light(), Analyser(*presses.LAMPS)

    def measure(more: str) -> tuple[float, float]:
        def use_every_switch() -> None:
            """Each has been pressed, and one in ten stays down, as under a locked ball."""
            for n in range(EXTRA if more else 0):
                chips[n // 16].tap(n % 16)
                chips[n // 16].set(n % 16, n % 10 == 0)

        with ours(config=more + presses.LIGHTGAME) as process:
            use_every_switch()
            _choose(BLUE, GREEN)
            error = presses.reaction_error(process, leds, IDLE)
        with ours(config=f"{more}games.simon.timeout_s = 600") as process:
            use_every_switch()
            _choose(GREEN)
            time.sleep(1)
            return error, presses.press_to_lamp(process, lamps, IDLE)

    usual, crowded = measure(""), measure(CROWD)
    names = ("Error of a reaction, p99", "Press to lamp, median")
    return [
        line
        for name, few, many in zip(names, usual, crowded, strict=True)
        for line in (
            Line(f"{name}, ms: 64 inputs", many),
            Line("The same, as a multiple of 11 inputs", many / few, most=1.1),
        )
    ]


def _choose(*taps: int) -> None:
    for gpio in taps:
        header.tap(gpio)
        time.sleep(0.1)
