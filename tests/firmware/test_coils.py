"""The coils' pins, whatever the Pi and the bus do. COIL_STORMS=8 makes it a longer run."""

import os
import random
import struct
from contextlib import suppress

import pytest

from arcade.config.file import parse_config
from arcade.drivers.coils.driver import Coils
from arcade.names import MS, SECOND
from arcade.runtime.worker import Worker
from tests.firmware.simulator import PLACE, Pi
from tests.firmware.test_buzzer import trill, worst_timing
from tests.firmware.test_damage import any_frame, damage, sealed

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("COIL_STORMS", "1")))
PULSES = {2: 1, 3: 30, 4: 250, 5: 7, 6: 100, 14: 45, 15: 12, 16: 60, 17: 600}  # ms, by Arduino's pin numbers
COILS = "[coils]\n" + "\n".join(
    f"c{pin} = {{ pin = {pin if pin < 14 else f'A{pin - 14}'!r}, pulse_ms = {ms}, rest_ms = 50, "
    f"continuous = {str(ms > 250).lower()} }}"
    for pin, ms in PULSES.items()
)


class PiWithCoils(Pi):
    def __init__(self, uno):
        super().__init__(uno)
        self.coils = Coils(parse_config(COILS).coils, self.bus.open, lambda: uno.now)
        self.coil_worker = Worker("coils", self.coils, None, lambda: uno.now)
        self.asked = []

    def fire(self, pin):
        self.asked.append((pin, self.uno.now))
        self.coils.requests.add(f"c{pin}")
        self.coil_worker.wake()

    def wait(self, span):
        end = self.uno.now + span
        while self.uno.now < end:
            self.coil_worker.step()
            super().wait(min(end, self.coil_worker.due) - self.uno.now)


def message(uno, pin=3, ms=30, rest=50, continuous=0, within=500):
    uno.run(2 * MS)
    uno.write(b"\x50")
    ticket, now = struct.unpack(">II", uno.read(8))
    return sealed(struct.pack(">BIIBBHH", 0x51, ticket, now + within, pin, continuous, ms, rest))


def lengths(uno):
    assert not uno.on_since
    return [(off - on) / MS for _, on, off in uno.pulses]


def test_pulses_are_within_a_millisecond_while_the_tft_draws_and_the_buzzer_plays(uno):
    pi, chance, notes = PiWithCoils(uno), random.Random(1), trill(80, 25)
    pi.play(notes)
    for pin in [*PULSES] * 2:
        pi.show(any_frame(chance))
        pi.fire(pin)
        pi.wait(100 * MS)
    pi.wait(700 * MS)

    assert sorted(pin for pin, _, _ in uno.pulses) == sorted([*PULSES] * 2)
    errors = [(off - on) / MS - PULSES[pin] for pin, on, off in uno.pulses]
    assert min(errors) > -0.6 and max(errors) <= 0
    assert worst_timing(uno, notes) < 3 * MS and pi.worker.fault is None


@pytest.mark.parametrize(
    "fields",
    [
        *({"ms": ms} for ms in (0, 251, 65535)),
        *({"ms": 10_001, "continuous": 1}, {"ms": 251, "continuous": 2}, {"rest": 49}),
        *({"pin": pin} for pin in (0, 1, 7, 13, 18, 255)),
        *({"within": ms} for ms in (-1, 600)),
    ],
    ids=str,
)
def test_what_is_beyond_the_limits_is_refused(new_uno, fields):
    (uno := new_uno()).run(20 * MS)
    uno.write(message(uno, **fields))
    uno.run(5 * MS)

    assert (lengths(uno), uno.read(15)[11:13]) == ([], b"\0\1")


@pytest.mark.parametrize("ms", [10_000 if SEEDS[1:] else 500])
def test_a_long_pulse_ends_with_the_bus_dead(uno, ms):
    uno.write(message(uno, ms=ms, continuous=1))
    uno.run((ms + 10) * MS)

    assert ms - 0.6 < lengths(uno)[0] <= ms


def test_a_pi_that_asks_without_pause_cannot_cut_a_rest_short_or_stretch_a_pulse(uno):
    while uno.now < SECOND:
        uno.write(message(uno, ms=20, rest=100))
    uno.run(30 * MS)

    rests = [after[1] - before[2] for before, after in zip(uno.pulses, uno.pulses[1:], strict=False)]
    assert len(rests) >= 3 and min(rests) >= 100 * MS and max(lengths(uno)) <= 20


def test_a_reset_ends_a_pulse_and_its_message_never_fires_again(new_uno):
    (uno := new_uno()).run(20 * MS)
    uno.write(fire := message(uno, ms=250))
    uno.run(50 * MS)
    uno.reset()
    for _ in range(60):  # the board's clock passes through the message's half second again
        uno.run(10 * MS)
        with suppress(OSError):
            uno.write(fire)

    assert lengths(uno) == [pytest.approx(50, abs=1)]


@pytest.mark.parametrize("interrupts", [False, True])
def test_the_watchdog_ends_a_pulse_if_the_sketch_hangs(uno, interrupts):
    uno.write(message(uno, ms=250))
    uno.run(50 * MS)
    uno.hang(interrupts)
    uno.run(400 * MS)
    uno.write(message(uno))
    uno.run(40 * MS)

    cut_short, next_one = lengths(uno)
    assert cut_short < 50 + 18 and next_one == pytest.approx(30, abs=0.6)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_sealed_rubbish_keeps_a_pin_on_beyond_its_limit(uno, seed):
    chance = random.Random(seed)
    for _ in range(300):
        ms, rest = (chance.getrandbits(chance.choice([6, 8, 9, 16])) for _ in range(2))
        fire = message(uno, chance.randrange(20), ms, rest % 200, chance.choice([0, 0, 2, 255]))
        with suppress(OSError):
            uno.write(
                chance.choice([fire, fire, damage(chance, fire), sealed(b"\x51" + chance.randbytes(14))])
            )
    uno.run(251 * MS)

    assert max(lengths(uno)) <= 250 and {pin for pin, _, _ in uno.pulses} <= {*PULSES}


@pytest.mark.parametrize("seed", SEEDS)
def test_in_a_storm_each_pulse_answers_one_request_in_time(uno, seed):
    pi, chance, heard = PiWithCoils(uno), random.Random(seed), []

    def tamper(address, data):
        heard.extend([data] * data.startswith(b"\x51"))
        return damage(chance, data) if chance.random() < 0.15 else data

    pi.bus.tamper = tamper
    for turn in range(45):
        pi.fire([*PULSES][turn % len(PULSES)])
        pi.show(any_frame(chance))
        pi.wait(chance.randrange(1, 30) * MS)
        if turn % 20 == 12:
            uno.reset()
        pi.bus.chips = {} if 20 <= turn < 28 else {PLACE: uno}
        for _ in range(4):
            pi.wait(20 * MS)
            with suppress(OSError, IndexError):
                uno.write(chance.choice(heard[-chance.choice([1, 5, 100]) :]))
    pi.wait(1200 * MS)

    assert len(lengths(uno)) >= 10
    for pin, on, off in uno.pulses:
        assert off - on <= PULSES[pin] * MS
        (request,) = (each for each in pi.asked if each[0] == pin and 0 <= on - each[1] <= 502 * MS)
        pi.asked.remove(request)
