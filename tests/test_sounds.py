from array import array
from copy import deepcopy
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from arcade.sounds import synth, tunes
from arcade.sounds.clip import Clip
from arcade.sounds.notes import Cue, Note, tune
from arcade.sounds.samples import RATE

notes = st.builds(Note, st.just(0) | st.integers(31, 8000), st.integers(1, 1200))


def pcm(notes):
    return b"".join(synth.chunks(notes))


def samples(*notes):
    return array("h", pcm(notes))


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


@pytest.mark.parametrize("hz", [31, 110, 1319, 7999])
def test_a_clips_note_keeps_its_pitch_and_dies_away(hz):
    wave = array("h", pcm(Clip("pluck", [Note(hz, 2000)])))
    signs = [sample > 0 for sample in wave if sample]

    assert sum(a != b for a, b in pairwise(signs)) == pytest.approx(4 * hz, abs=2)
    assert max(wave[RATE:]) < 0.6 * max(wave)


@given(st.lists(notes, min_size=1, max_size=3))
@example([Note(31, 541)])
def test_a_clip_lasts_as_long_as_its_notes_and_begins_and_ends_at_rest(notes):
    wave = array("h", pcm(Clip("pluck", notes)))

    assert len(wave) * 1000 == RATE * sum(note.ms for note in notes)
    assert wave[0] == wave[-1] == 0


def test_a_clip_is_its_notes_and_survives_a_copy():
    copy = deepcopy(Clip("pop.wav", "A4:100"))

    assert (copy, copy.name, copy.beside) == ((Note(440, 100),), "pop.wav", Path(__file__).parent)
    assert (tunes.MOVE, tunes.MOVE.name) == ((Note(880, 25),), "move")


@pytest.mark.parametrize(
    "word, advice", [("strke", "did you mean strike"), ("pop.aiff", "WAV, FLAC, Ogg or MP3")]
)
def test_a_word_that_is_no_sound_gets_advice(word, advice):
    assert tunes.named("Strike") is tunes.STRIKE
    with pytest.raises(ValueError, match=advice):
        tunes.named(word)


def test_the_manual_lists_every_name():
    manual = (Path(__file__).parents[1] / "docs/parts.md").read_text()

    assert [name for name in tunes.names() if f"`{name}`" not in manual] == []
