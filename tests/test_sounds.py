from array import array
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.sounds.notes import Cue, Note, tune
from arcade.sounds.synth import RATE, pcm

notes = st.builds(Note, st.just(0) | st.integers(31, 8000), st.integers(1, 1200))


def samples(*notes, volume=100):
    return array("h", pcm(notes, volume))


def test_a_score_is_read_in_equal_temperament():
    assert tune("A4:100 a5:50  C4:1\nF#5:20 -:30") == (
        Note(440, 100),
        Note(880, 50),
        Note(262, 1),
        Note(740, 20),
        Note(0, 30),
    )


@pytest.mark.parametrize("word", ["H4:100", "C:100", "C4", "C4:-1", "Cb4:100", "-#:5"])
def test_a_bad_word_is_named(word):
    with pytest.raises(ValueError, match=word):
        tune(f"A4:100 {word}")


@pytest.mark.parametrize("hz, ms", [(30, 1), (8001, 1), (-440, 1), (440.0, 1), (440, 0), (440, 10_001)])
def test_a_note_that_cannot_be_played_is_refused(hz, ms):
    with pytest.raises(ValueError):
        Note(hz, ms)


def test_the_same_tune_twice_is_two_cues():
    assert Cue(tune("A4:100"), at=0) != Cue(tune("A4:100"), at=0)


@pytest.mark.parametrize("hz", [415, 310, 252, 209, 42, 31, 7999, 8000])
def test_the_pitch_does_not_drift_in_ten_seconds(hz):
    signs = [sample > 0 for sample in samples(Note(hz, 10_000)) if sample]

    assert 1 + sum(a != b for a, b in pairwise(signs)) == 2 * hz * 10


def test_the_wave_is_square():
    wave = samples(Note(250, 1000))
    top = max(wave)

    assert set(wave[RATE // 100 : -RATE // 100]) == {top, -top}
    assert wave.count(top) == pytest.approx(wave.count(-top), abs=2)


@given(st.lists(notes, max_size=4))
def test_a_tune_is_its_notes_end_to_end(notes):
    assert pcm(notes) == b"".join(pcm([note]) for note in notes)
    assert len(samples(*notes)) * 1000 == RATE * sum(note.ms for note in notes)


@given(notes)
def test_a_note_fades_in_and_out(note):
    wave = samples(note)

    assert wave[0] == wave[-1] == 0
    assert max(abs(wave[1]), abs(wave[-2])) <= max(wave) / 10


def test_a_rest_is_silent():
    assert not any(samples(Note(0, 50)))


@pytest.mark.parametrize("volume, share", [(0, 0), (1, 0.01), (50, 0.5), (500, 1), (-5, 0)])
def test_volume_is_per_cent_of_the_amplitude(volume, share):
    note = Note(415, 100)

    assert max(samples(note, volume=volume)) == pytest.approx(share * max(samples(note)), abs=1)
