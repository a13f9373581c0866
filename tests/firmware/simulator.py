"""The compiled firmware in simavr, as a chip for a FakeBus."""

import ctypes
import itertools
from ctypes import CFUNCTYPE, c_char_p, c_int, c_uint64, c_void_p

from arcade.api.frame import Frame
from arcade.drivers.arduino import ArduinoKeys
from arcade.drivers.arduino.driver import Arduino, ArduinoState
from arcade.drivers.arduino.model import Uno
from arcade.names import MS, SECOND
from arcade.runtime.worker import Worker
from arcade.sounds.notes import Cue
from arcade.virtual.i2c import FakeBus
from tests.firmware.st7735 import St7735

PLACE = (1, 0x08)
DRAWN_IN = 500 * MS  # the longest that any picture takes
CYCLE = 62.5  # nanoseconds
COMMAND, DATA, RESET_PIN, BUZZER, COILS = range(5)
NO_ANSWER, STUCK = 1, 2
Listener = CFUNCTYPE(None, c_int, c_int, c_void_p)


def load_rig(path):
    rig = ctypes.CDLL(str(path))
    rig.rig_open.argtypes, rig.rig_open.restype = [c_char_p, c_int, Listener], c_void_p
    rig.rig_run.argtypes = [c_void_p, c_uint64]
    rig.rig_hang.argtypes = [c_void_p, c_int]
    rig.rig_write.argtypes = rig.rig_read.argtypes = [c_void_p, c_int, c_char_p, c_int]
    for function in (rig.rig_reset, rig.rig_free_ram, rig.rig_cycle, rig.rig_longest_stretch):
        function.argtypes = [c_void_p]
    rig.rig_cycle.restype = rig.rig_longest_stretch.restype = c_uint64
    return rig


class SimulatedUno:
    def __init__(self, rig, elf, *, bus_hz=100_000, green_tab=False):
        self.tft = St7735(green_tab)
        self.edges = []  # when the timer toggled the buzzer's pin
        self.pulses = []  # of the coils' pins that have gone off again: the pin, and when it went on and off
        self.on_since = {}
        self._rig = rig
        self._listener = Listener(self._hear)
        self._uno = rig.rig_open(bytes(elf), bus_hz, self._listener)
        assert self._uno, f"simavr cannot load {elf}"

    @property
    def now(self):
        return int(self._rig.rig_cycle(self._uno) * CYCLE)

    @property
    def free_ram(self):
        return self._rig.rig_free_ram(self._uno)

    @property
    def longest_stretch(self):
        return int(self._rig.rig_longest_stretch(self._uno) * CYCLE)

    def run(self, span):
        if span > 0:
            self._check(self._rig.rig_run(self._uno, int(span / CYCLE) + 1))

    def reset(self):
        self._rig.rig_reset(self._uno)

    def hang(self, interrupts):
        self._rig.rig_hang(self._uno, interrupts)

    def write(self, data):
        self._check(self._rig.rig_write(self._uno, PLACE[1], data, len(data)))

    def read(self, length):
        data = ctypes.create_string_buffer(length)
        self._check(self._rig.rig_read(self._uno, PLACE[1], data, length))
        return data.raw

    def picture(self):
        assert not self.tft.faults
        return self.tft.picture()

    def pitch(self, start, end):
        """In Hz, from the whole cycles between two times. 0 is silence."""
        edges = [edge for edge in self.edges if start <= edge <= end][::2]
        return (len(edges) - 1) * SECOND / (edges[-1] - edges[0]) if len(edges) > 1 else 0

    def onsets(self):
        """When each note began, if neighbours differ in pitch by a fifth or more and there are no rests."""
        halves = list(itertools.pairwise(self.edges))
        steady = [
            (start, end - start)
            for (start, end), (_, after) in itertools.pairwise(halves)
            if abs((after - end) / (end - start) - 1) < 0.05
        ]
        return [steady[0][0]] + [
            start for (_, was), (start, half) in itertools.pairwise(steady) if abs(half / was - 1) > 0.2
        ]

    def _check(self, outcome):
        assert outcome != STUCK, "the firmware crashed, or holds the bus's clock low"
        if outcome == NO_ANSWER:
            raise OSError(121, "Remote I/O error")

    def _hear(self, kind, value, data):
        if kind == COMMAND:
            self.tft.command(self.now, value)
        elif kind == DATA:
            self.tft.data(self.now, ctypes.string_at(data, value))
        elif kind == RESET_PIN:
            self.tft.reset_pin(self.now, value)
        elif kind == COILS:
            on = {pin: self.on_since.get(pin, self.now) for pin in range(18) if value >> pin & 1}
            self.pulses += [(pin, began, self.now) for pin, began in self.on_since.items() if pin not in on]
            self.on_since = on
        else:
            self.edges.append(self.now)


class Pi:
    """The real driver behind its worker, on the simulator's own clock."""

    def __init__(self, uno):
        self.uno = uno
        self.bus = FakeBus()
        self.bus.chips[PLACE] = uno
        self.state = ArduinoState(Frame())
        driver = Arduino(ArduinoKeys(), self.bus.open, lambda: uno.now)
        self.worker = Worker("arduino", driver, self.state, lambda: uno.now)

    def show(self, frame):
        self._put(ArduinoState(frame, self.state.cue))

    def play(self, notes):
        self._put(ArduinoState(self.state.frame, Cue(notes, self.uno.now)))

    def wait(self, span):
        end = self.uno.now + span
        while self.uno.now < end:
            self.uno.run(min(end, self.worker.due) - self.uno.now)
            self.worker.step()

    def _put(self, state):
        self.state = state
        self.worker.put(state)
        self.worker.step()


def virtual_picture(frame):
    """What the virtual cabinet's TFT shows for a frame."""
    bus = FakeBus()
    uno = bus.chips[PLACE] = Uno()
    driver = Arduino(ArduinoKeys(), bus.open, lambda: 0)
    while driver.update(ArduinoState(frame)) == 0:
        pass
    return uno.picture()


def assert_played(uno, notes, start):
    """Each note has its pitch to 1% in its own time, from the first edge after `start`."""
    at = next(edge for edge in uno.edges if edge >= start) - SECOND // (2 * notes[0].hz)
    for note in notes:
        heard = uno.pitch(at + 3 * MS, at + (note.ms - 3) * MS)
        assert abs(heard - note.hz) <= note.hz / 100, f"{note} was played at {heard:.1f} Hz"
        at += note.ms * MS
