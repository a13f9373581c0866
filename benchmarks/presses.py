"""The rows about presses. They run inside the rig, which plays the player and watches the pins."""

import time
from itertools import pairwise
from random import Random
from statistics import median, quantiles

from benchmarks.harness import BLUE, GREEN, HOGS, IDLE, LAUNCH, RED, SCREENS, THREAD, load, ours, peer, report
from benchmarks.line import Line
from rig import header
from rig.header import MS, Analyser, sleep_until
from rig.process import Process, take_the_cpu, wait_for

RGB, LAMPS, TARGETS = (17, 27, 22), (18, 19, 20, 21), (23, 24, 25, 26)
ROUNDS, PRESSES, RACES, STRIKES = 200, 200, 1000, 1000
LEAD = MS // 10
# Red answers every light, at once.
LIGHTGAME = 'games.lightgame = { too_soon_ms = 0, timeout_ms = 60_000, stolen_round = "lost" }'

random = Random(1)


def reaction() -> list[Line]:
    take_the_cpu()
    loads = (IDLE, HOGS, THREAD)
    leds = Light()
    with peer("lightgame") as process:
        usual = {kind: reaction_error(process, leds, kind) for kind in loads}
    with peer("tuned_lightgame") as process:
        tuned = {kind: reaction_error(process, leds, kind) for kind in loads}
    lines = []
    for favoured in (True, False):
        with ours(BLUE, GREEN, config=LIGHTGAME, favoured=favoured) as process:
            for kind in loads if favoured else loads[1:]:
                name = f"Error of a reaction, p99, ms: {kind}{'' if favoured else ', priority refused'}"
                error = reaction_error(process, leds, kind)
                lines.append(Line(name, error, tuned[kind], 0.04 if favoured else None, 1, usual[kind]))
    return lines


class Light:
    """The RGB LED. Under load its legs can change many milliseconds apart, and that is still one light."""

    def __init__(self) -> None:
        self._analyser = Analyser(*RGB)
        self._high: set[int] = set()
        self._lit: int | None = None  # when it came on, unless it is dark or has been answered

    def wait(self) -> int:
        """Returns when the next light came on."""
        wait_for(self._is_waiting, seconds=60)
        lit, self._lit = self._lit, None
        return lit

    def _is_waiting(self) -> bool:
        for at, gpio, high in self._analyser.read():
            if high and not self._high:
                self._lit = at
            (self._high.add if high else self._high.discard)(gpio)
            self._lit = self._lit if self._high else None
        return self._lit is not None


def reaction_error(process: Process, leds: Light, kind: str) -> float:
    truths = []
    with load(kind, process):
        for _ in range(1 + ROUNDS):
            lit = leds.wait()
            sleep_until(lit + random.randrange(11 * MS, 16 * MS))
            truths.append(header.tap(RED, 3 * MS) - lit)
    if len(heard := report(process)) != len(truths):
        raise RuntimeError(f"under {kind} the rig's reactions were {truths}, and the game's {heard}")
    # The first round was lit before the load began.
    errors = [abs(told - truth) for told, truth in zip(heard, truths, strict=True)][1:]
    return quantiles(errors, n=100, method="inclusive")[-1] / MS


def races() -> list[Line]:
    take_the_cpu()
    with peer("targets") as process:
        theirs = {kind: _wrong_races(process, kind) for kind in (HOGS, THREAD)}
    lines = []
    for favoured in (True, False):
        with ours(LAUNCH, favoured=favoured) as process:
            for kind in theirs:
                name = f"Races misjudged, of {RACES:,}: {kind}{'' if favoured else ', priority refused'}"
                lines.append(Line(name, _wrong_races(process, kind), most=0, usual=theirs[kind]))
    return lines


def _wrong_races(process: Process, kind: str) -> int:
    """Two pairs of targets take turns, so that each rests for longer than it takes to be released."""
    pairs = [random.sample(TARGETS[n % 2 :: 2], 2) for n in range(RACES)]
    gaps = []
    with load(kind, process):
        for first, second in pairs:
            time.sleep(random.uniform(0.004, 0.005))
            at = header.close(first)
            while time.monotonic_ns() < at + LEAD:
                pass
            gaps.append(header.close(second) - at)
            time.sleep(0.002)
            header.release(first)
            header.release(second)
    if (gap := quantiles(gaps, n=100)[-1]) > 1.25 * LEAD:
        raise RuntimeError(f"the rig's own presses were up to {gap:.0f} ns apart")
    seen = [int(name.removeprefix("GPIO")) for name, _ in report(process)]
    wrong = 0
    for n in (0, 1):
        order = [gpio for gpio in seen if gpio in TARGETS[n::2]]
        wrong += sum(order[2 * k : 2 * k + 2] != pair for k, pair in enumerate(pairs[n::2]))
    return wrong


def lamp() -> list[Line]:
    take_the_cpu()
    lamps = Analyser(*LAMPS)
    with peer("simon") as process:
        usual = press_to_lamp(process, lamps, IDLE)
    with peer("tuned_simon") as process:
        tuned = press_to_lamp(process, lamps, IDLE)
    with ours(GREEN, config="games.simon.timeout_s = 600") as process:
        time.sleep(1)
        idle, busy, *loaded = (press_to_lamp(process, lamps, kind) for kind in (IDLE, SCREENS, HOGS, THREAD))
    name = "Press to lamp, median, ms"
    return [
        Line(f"{name}: {IDLE}", idle, tuned, times=2, usual=usual),
        Line(f"{name}: {SCREENS} (the peer is idle)", busy, tuned, times=2, usual=usual),
        Line("The same, as a multiple of idle", busy / idle, most=1.05),
        *(Line(f"{name}: {kind}", ms) for kind, ms in zip((HOGS, THREAD), loaded, strict=True)),
    ]


def press_to_lamp(process: Process, lamps: Analyser, kind: str) -> float:
    delays = []
    with load(kind, process):
        for n in range(PRESSES):
            time.sleep(random.uniform(0.01, 0.02))
            lamps.read()
            at = header.tap(RED + n % 4, 25 * MS)
            lit, gpio = lamps.rise(limit=1000 * MS)
            assert gpio == LAMPS[n % 4]
            delays.append(lit - at)
    return median(delays) / MS


def strikes() -> list[Line]:
    take_the_cpu()
    with ours(LAUNCH) as process:
        lost, doubled = _strike(process)
    with peer("debounced_targets") as process:
        their_lost, their_doubled = _strike(process)
    with peer("tuned_targets") as process:
        tuned_lost, tuned_doubled = _strike(process)
    of = f"of {STRIKES * len(TARGETS):,}"
    return [
        Line(f"Strikes lost, {of}", lost, tuned_lost, 0, usual=their_lost),
        Line(f"Strikes doubled, {of}", doubled, tuned_doubled, 0, usual=their_doubled),
    ]


def _strike(process: Process) -> tuple[int, int]:
    """Each target is closed for 1 ms in every 20. One strike in ten bounces as it opens."""
    due = time.monotonic_ns()
    for n in range(STRIKES * len(TARGETS)):
        due = max(due + 5 * MS, time.monotonic_ns() + 2 * MS)  # if the rig is held up, it does not rush
        sleep_until(due)
        header.tap(TARGETS[n % 4], MS)
        if n // 4 % 10 == 0:
            time.sleep(0.0003)
            header.tap(TARGETS[n % 4], 3 * MS // 10)
    seen = report(process)
    times = [[at for name, at in seen if name == f"GPIO{gpio}"] for gpio in TARGETS]
    doubled = sum(later - at < 10 * MS for one in times for at, later in pairwise(one))
    return STRIKES * len(TARGETS) - (len(seen) - doubled), doubled
