"""The real driver, behind its worker, against the model of the Uno, on virtual time."""

import random

import pytest

from arcade.api.frame import Frame, Row
from arcade.drivers.arduino import ArduinoKeys
from arcade.drivers.arduino.driver import Arduino, ArduinoState, firmware_version
from arcade.drivers.arduino.model import Uno
from arcade.names import MS, SECOND
from arcade.runtime.worker import Worker
from arcade.sounds.notes import MAX_NOTES, Cue, Note, tune
from arcade.virtual.i2c import FakeBus

PLACE = (1, 0x08)
SCORE = Frame([Row("Red", "red"), "1234"], hint="Black: again")
SCORE_ROWS = [("Red", "red"), ("1234", "white"), ("Black: again", "grey")]
JINGLE = tune("C5:100 E5:100 -:50 G5:200")


class Link:
    def __init__(self):
        self.now = 0
        self.heard = []
        self.traffic = []
        self.uno = Uno(self.heard.append)
        self.bus = FakeBus()
        self.bus.chips[PLACE] = self.uno
        self.bus.tamper = lambda address, data: self.traffic.append(data) or data
        self.start_daemon()

    def start_daemon(self):
        self.frame, self.cue = Frame(), None
        driver = Arduino(ArduinoKeys(), self.bus.open, lambda: self.now)
        self.worker = Worker("arduino", driver, ArduinoState(self.frame, None), lambda: self.now)

    def show(self, frame):
        self.frame = frame
        self.worker.put(ArduinoState(self.frame, self.cue))
        self.worker.step()
        self.wait(0)

    def play(self, notes):
        self.cue = Cue(notes, self.now)
        self.show(self.frame)

    def wait(self, span):
        """Returns how often the worker woke."""
        end, wakes = self.now + span, 0
        while self.worker.due <= end:
            self.now = self.worker.due
            self.worker.step()
            wakes += 1
        self.now = end
        return wakes


@pytest.fixture
def link():
    return Link()


def test_the_board_waits_until_the_pi_speaks(link):
    assert ("Waiting for the Pi", "grey") in link.uno.rows()

    link.show(SCORE)

    assert link.uno.rows() == SCORE_ROWS


def test_an_empty_frame_is_a_black_screen(link):
    link.show(SCORE)
    link.show(Frame())

    assert link.uno.picture().getbbox() is None


def test_only_the_rows_of_pixels_that_changed_are_sent(link):
    link.show(SCORE)
    before = link.uno.screen
    link.traffic.clear()

    link.show(Frame([Row("Red", "red"), "1235"], hint="Black: again"))

    sent = {y for message in link.traffic for y in range(message[2], message[2] + (message[3] >> 4 & 7))}
    assert sent == {y for y, row in enumerate(link.uno.screen) if row != before[y]}


def test_a_tune_does_not_wait_for_a_whole_picture(link):
    link.worker.put(ArduinoState(Frame(["The quick brown fox jumps over the lazy dog"] * 4)))
    link.worker.step()
    assert len(link.traffic) <= 14
    link.traffic.clear()

    link.play(JINGLE)

    assert link.traffic[0][0] == 0x30


def test_a_stop_leaves_the_screen_black(link):
    link.show(Frame(["The quick brown fox jumps over the lazy dog"] * 4))

    link.worker.put(ArduinoState(Frame()))
    link.worker.stop()

    assert link.uno.picture().getbbox() is None


@pytest.mark.parametrize("is_late", [False, True], ids=["at once", "after a silence"])
def test_old_firmware_is_told_to_be_flashed_and_then_works(bench, caplog, is_late):
    cabinet = bench("simon")
    chips, health = cabinet.board.bus.chips, cabinet.machine.services.health
    old = chips.pop(PLACE)
    old.version = 1
    cabinet.wait(5 * SECOND * is_late)
    chips[PLACE] = old
    cabinet.wait(9 * SECOND)
    assert "run `make flash`" in health.faults["arduino"]
    assert caplog.text.count("run `make flash`") == 1

    flashed = chips[PLACE] = Uno()
    cabinet.wait(2 * SECOND)

    assert not health.faults
    assert ("Score: 0", "white") in flashed.rows()


def test_no_write_is_over_32_bytes(link):
    link.show(Frame(["W" * 40] * 6, hint="x" * 90))
    link.play(JINGLE * 9)

    assert max(map(len, link.traffic)) == 32


def test_each_cue_plays_once(link):
    link.play(JINGLE)
    link.show(SCORE)
    link.wait(10 * SECOND)
    link.play(JINGLE)
    link.wait(10 * SECOND)

    assert link.heard == [JINGLE, JINGLE]


def test_tune_numbers_wrap(link):
    for _ in range(600):
        link.play(JINGLE)
        link.wait(30 * MS)

    assert len(link.heard) == 600


def test_an_empty_cue_silences(link):
    link.play(JINGLE)
    link.play(())

    assert link.heard == [JINGLE, ()]


def test_the_longest_tune_arrives_whole(link):
    long = tuple(Note(100 + n, 50) for n in range(MAX_NOTES))

    link.play(long)
    link.wait(SECOND)

    assert link.heard == [long]


def test_repeated_messages_change_nothing(link):
    link.show(SCORE)
    link.play(JINGLE * 4)

    for message in link.traffic * 2:
        link.uno.write(message)

    assert (link.heard, link.uno.rows()) == ([JINGLE * 4], SCORE_ROWS)


def test_a_new_daemons_first_tune_is_not_taken_for_a_repeat(link):
    link.play(JINGLE)
    link.start_daemon()
    link.play(JINGLE)

    assert link.heard == [JINGLE, JINGLE]


@pytest.mark.parametrize("after", [30 * MS, 100 * MS, 1519 * MS, 1521 * MS])
def test_a_reset_is_healed_within_two_seconds_and_replays_nothing(link, after):
    link.show(SCORE)
    link.play(JINGLE)
    link.wait(after)

    link.uno.reset()
    link.wait(1700 * MS)

    assert (link.uno.rows(), link.heard) == (SCORE_ROWS, [JINGLE])


def test_a_replug_restores_the_screen_and_drops_the_stale_cue(link):
    link.show(SCORE)
    del link.bus.chips[PLACE]
    link.play(JINGLE)
    link.wait(5 * SECOND)
    assert "Remote I/O error" in link.worker.fault

    link.uno.reset()
    link.bus.chips[PLACE] = link.uno
    link.wait(SECOND)

    assert (link.worker.fault, link.uno.rows(), link.heard) == (None, SCORE_ROWS, [])
    assert link.bus.handles == 1


def test_a_bootloaders_silence_is_no_fault(link):
    link.show(SCORE)
    link.wait(1610 * MS)
    del link.bus.chips[PLACE]
    link.wait(1400 * MS)

    link.uno.reset()
    link.bus.chips[PLACE] = link.uno
    assert link.worker.fault is None
    link.wait(100 * MS)

    assert link.uno.rows() == SCORE_ROWS


def test_a_bus_that_appears_late_is_picked_up(link):
    link.bus.present = False
    link.show(SCORE)
    link.wait(10 * SECOND)

    link.bus.present = True
    link.wait(SECOND)

    assert link.uno.rows() == SCORE_ROWS


@pytest.mark.parametrize(("frame", "wakes"), [(SCORE, 50), (Frame(lamps=["red"]), 50), (Frame(), 16)])
def test_wake_ups_in_80_idle_seconds(link, frame, wakes):
    link.show(frame)
    link.wait(SECOND)

    assert link.wait(80 * SECOND) == wakes


@pytest.mark.parametrize("version", [1, 3])
def test_a_mismatch_names_the_cure_and_nothing_is_sent(link, version):
    link.uno.version = version

    link.show(SCORE)

    assert "make flash" in link.worker.fault
    assert ("Waiting for the Pi", "grey") in link.uno.rows()


def test_another_sketch_names_the_cure(link):
    link.uno.read = lambda length: b"\xff" * length

    link.show(SCORE)

    assert "make flash" in link.worker.fault


def test_a_board_that_takes_no_message_is_reported(link):
    link.uno.write = lambda data: None

    link.show(SCORE)
    link.wait(SECOND)

    assert "wiring" in link.worker.fault


def test_reading_the_version_changes_nothing(link):
    link.uno.version = 7

    assert firmware_version(link.bus.open(1), 0x08) == 7
    assert ("Waiting for the Pi", "grey") in link.uno.rows()


@pytest.mark.parametrize("seed", range(3))
def test_a_noisy_bus_shows_every_screen_and_plays_every_tune_once(link, seed):
    chance = random.Random(seed)

    def noise(address, data):
        roll, at = chance.random(), chance.randrange(len(data))
        if roll < 0.03:
            raise OSError(121, "Remote I/O error")
        if roll < 0.06:
            return data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1 :]
        return data[:at] if roll < 0.08 else data + b"\0" if roll < 0.1 else data

    link.bus.tamper = noise
    tunes = [(Note(100 + n, 20),) * (1 + n % 70) for n in range(100)]
    for n, notes in enumerate(tunes):
        link.show(Frame([Row(f"Round {n}", "green"), str(n * n)]))
        link.play(notes)
        link.wait(2 * SECOND)
        assert link.uno.rows() == [(f"Round {n}", "green"), (str(n * n), "white")]

    assert [notes for notes in link.heard if notes] == tunes
