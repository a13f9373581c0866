"""Pitch and rhythm, measured at the buzzer's pin."""

import pytest

from arcade.api.frame import Frame
from arcade.names import MS, SECOND
from arcade.sounds.notes import MAX_NOTES, Note, tune
from tests.firmware.simulator import assert_played

pytestmark = pytest.mark.slow


def trill(count, ms):
    return tuple(Note(6000 if n % 2 else 4000, ms) for n in range(count))


def worst_timing(uno, notes):
    """How far any note began from its place, counting from the first."""
    onsets = uno.onsets()
    assert len(onsets) == len(notes)
    return max(abs(onset - onsets[0] - n * notes[0].ms * MS) for n, onset in enumerate(onsets))


def test_pitch_is_within_one_per_cent_over_the_whole_range(pi):
    notes = tuple(Note(hz, 150) for hz in (440, 31, 42, 209, 0, 1047, 3921, 3937, 7782, 7968, 8000))

    pi.play(notes)
    pi.wait(2 * SECOND)

    assert_played(pi.uno, notes, 0)
    assert pi.uno.edges[-1] - pi.uno.edges[0] == pytest.approx(1650 * MS, abs=3 * MS)


def test_drawing_does_not_bend_the_rhythm(pi):
    notes = trill(60, 25)

    pi.play(notes)
    for count in range(40):
        pi.show(Frame([f"{count} " * 8] * (5 + count % 2), hint=f"{count}\n{count}"))
        pi.wait(15 * MS)
    pi.wait(SECOND)

    assert worst_timing(pi.uno, notes) < 3 * MS
    assert pi.worker.fault is None


def test_the_longest_tune_streams_without_a_gap(pi):
    notes = trill(MAX_NOTES, 10)

    pi.play(notes)
    pi.wait(6 * SECOND)

    assert worst_timing(pi.uno, notes) < 3 * MS


def test_a_repeated_message_does_not_play_a_tune_twice(pi):
    sent = []
    pi.bus.tamper = lambda address, data: sent.append(data) or data
    pi.play(trill(10, 20))
    messages = [message for message in sent if message[0] == 0x30]

    for _ in range(10):
        pi.uno.run(50 * MS)
        for message in messages:
            pi.uno.write(message)

    assert len(messages) == 2
    assert worst_timing(pi.uno, trill(10, 20)) < 3 * MS


def test_a_cue_replaces_the_tune_and_an_empty_one_silences(pi):
    pi.play(tune("A4:5000"))
    pi.wait(100 * MS)
    pi.play(tune("A5:5000"))
    pi.wait(100 * MS)
    assert pi.uno.pitch(pi.uno.now - 90 * MS, pi.uno.now) == pytest.approx(880, rel=0.01)

    pi.play(())
    pi.wait(100 * MS)

    assert pi.uno.edges[-1] < pi.uno.now - 95 * MS


def test_a_tune_that_the_pi_abandons_ends_in_silence(pi):
    pi.play(trill(200, 10))

    pi.uno.run(2 * SECOND)

    assert len(pi.uno.onsets()) == 64
    assert pi.uno.edges[-1] < pi.uno.now - SECOND
