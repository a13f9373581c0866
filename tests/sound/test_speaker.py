"""The mixing player on ALSA's default device, which may be a TV."""

import logging
import math
import sys

import pytest

from arcade import MS, SECOND, Clip, Note, tune
from arcade.drivers.audio.alsa_stream import forget_settings
from arcade.sounds import tunes
from arcade.sounds.mixer import Mixer
from tests.sound.listening import RATE, bursts, level, pitch, steepest, write_sine
from tests.sound.speaker_rig import Rig

STRIKE = tune("A5:25")


@pytest.fixture
def no_card(tmp_path, monkeypatch, caplog):
    pytest.importorskip("alsaaudio", reason="needs the Debian package libasound2-dev", exc_type=ImportError)
    caplog.set_level(logging.WARNING)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / ".asoundrc").write_text("pcm.!default { type hw card Absent }")
    rig = Rig(tmp_path)
    yield rig
    rig.worker.stop()
    forget_settings()


@pytest.fixture
def rig(no_card):
    no_card.plug_in()
    no_card.wait(2 * SECOND)
    return no_card


def sine(rig, name, hz, seconds, **shape):
    write_sine(rig.home / f"{name}.wav", hz, seconds, **shape)
    return Clip(name, "C2:10")


def during(samples, start, end):
    """Between those seconds after the `rig` fixture handed the card over."""
    return samples[round((1.5 + start) * RATE) : round((1.5 + end) * RATE)]


@pytest.mark.parametrize("over", [True, False])
def test_a_tv_gets_every_strike_in_full_even_the_one_that_wakes_the_cabinet(rig, over):
    for _ in range(2):
        rig.set(awake=False)
        rig.wait(60 * SECOND)
        assert (rig.clients, rig.worker.due) == (0, None)
        rig.programme = rig.programme._replace(awake=True)
        for gap in [150 * MS] * 15 + [10 * SECOND, SECOND]:
            rig.play(STRIKE, over)
            rig.wait(gap)
            assert rig.clients == 1

    assert len(rig.openings) == 3
    assert bursts(rig.heard()) == [25] * 34


def test_a_sound_is_queued_behind_at_most_17_ms(rig):
    rig.play(STRIKE)
    rig.wait(SECOND)
    first = next(n for n, sample in enumerate(during(rig.heard(), 0, 1)) if sample)

    assert first <= 0.019 * RATE  # a device with no clock is fed a thousandth too fast, so 2 ms by now


@pytest.mark.parametrize(("has_priority", "due"), [(True, 25 + 10), (False, 60)])
def test_a_sound_25_ms_after_another_is_late_only_without_priority(rig, monkeypatch, has_priority, due):
    monkeypatch.setattr("arcade.drivers.audio.mixing_speaker.is_real_time", lambda: has_priority)
    rig.play(tune("A5:5"))
    rig.wait(25 * MS)
    rig.play(tune("C6:100"))
    rig.wait(SECOND)
    last = max(n for n, sample in enumerate(during(rig.heard(), 0, 1)) if sample)
    began = 1000 * last / RATE - 100

    assert due <= began <= due + 9  # the lead, then up to a block, and 2 ms of feeding too fast


def test_two_sounds_are_both_heard_over_music_that_gives_way_and_comes_back(rig):
    rig.loop(sine(rig, "loop", 200, 0.25))
    rig.wait(SECOND)
    rig.play(tune("A5:500"), over=False)
    rig.play(tune("E6:500"))
    rig.wait(2 * SECOND)
    heard = rig.heard()
    before, both, after = during(heard, 0.6, 0.8), during(heard, 1.2, 1.4), during(heard, 2.6, 2.8)

    assert level(both, 880) > level(both, 200) > 1000
    assert level(both, 1319) > level(both, 200)
    assert level(both, 200) < level(before, 200) / 2
    assert level(after, 200) == pytest.approx(level(before, 200), rel=0.02)
    assert level(before, 880) < 10


def test_an_effect_sounds_the_same_each_time_overlaps_itself_and_can_be_silenced(rig):
    beep = sine(rig, "beep", 200, 0.4, peak=10_000)
    for _ in range(4):
        rig.play(beep)
        rig.wait(SECOND)
    for notes in (beep, beep, ()):
        rig.play(notes, over=bool(notes))
        rig.wait(100 * MS)
    heard = rig.heard()

    assert bursts(heard)[:4] == pytest.approx([400] * 4, abs=2)
    assert [level(during(heard, n + 0.1, n + 0.3), 200) for n in range(4)] == pytest.approx(
        [10_000] * 4, 0.01
    )
    assert level(during(heard, 4.14, 4.19), 200) == pytest.approx(20_000, rel=0.01)
    assert bursts(heard)[4:] == [pytest.approx(205, abs=6)]
    assert steepest(heard) < 600  # the two waves together climb 524 a sample


def test_a_tune_replaces_a_tune_and_silence_spares_only_the_music(rig):
    rig.loop(sine(rig, "loop", 200, 0.25))
    for notes, over in [(tune("A5:5000"), False), (tune("E6:5000"), True), (tune("C5:5000"), False)]:
        rig.play(notes, over)
        rig.wait(100 * MS)
    rig.wait(700 * MS)
    rig.play((), over=False)
    rig.wait(SECOND)
    heard = rig.heard()

    for start, expected in [(0.5, {200, 523, 1319}), (1.5, {200})]:
        part = during(heard, start, start + 0.2)
        assert {hz for hz in (200, 523, 880, 1319) if level(part, hz) > 1000} == expected


def test_loud_files_that_start_stop_and_pile_up_neither_clip_nor_click(rig):
    loud = sine(rig, "loud", 100, 0.4, peak=32_000, phase=math.pi / 2)  # it begins and ends at its peak
    rig.loop(sine(rig, "loop", 100, 0.25))
    for n in range(8):
        rig.play(loud, over=n % 3 != 0)
        rig.wait(50 * MS)
    rig.set(volume=30)
    rig.wait(100 * MS)
    rig.play((), over=False)
    rig.set(music=None)
    rig.wait(SECOND)
    heard = rig.heard()

    assert 25_000 < max(map(abs, heard)) < 32_000
    assert steepest(heard) < 1500  # the wave itself climbs 420 a sample, and a cut would be 30,000


@pytest.mark.parametrize("volume, peak", [(100, 16_000), (50, 8000), (1, 160)])
def test_simons_tone_is_a_flat_square_wave_at_the_volume(rig, volume, peak):
    rig.set(volume=volume)
    rig.play((Note(415, 420),), over=False)
    rig.wait(SECOND)
    tone = during(rig.heard(), 0.05, 0.4)

    assert pitch(tone) == pytest.approx(415, abs=0.1)
    assert all(abs(abs(sample) - peak) <= 1 for sample in tone)


def test_a_card_that_takes_only_44100_hz_plays_at_the_right_pitch_and_pace(no_card):
    no_card.plug_in("{ type plug slave { pcm stereo rate 44100 format S16_LE } }")
    no_card.wait(2 * SECOND)
    no_card.play(sine(no_card, "a", 440, 1))
    no_card.wait(2 * SECOND)
    heard = no_card.heard(44_100)

    assert len(heard) / 44_100 == pytest.approx(3.5, abs=0.05)
    assert pitch(heard[round(1.7 * 44_100) : round(2.3 * 44_100)], 44_100) == pytest.approx(440, abs=0.2)


@pytest.mark.slow
def test_200_strikes_a_second_for_a_minute_stall_nothing_and_spare_the_fanfare(rig, caplog):
    rig.loop(tunes.MUSIC)
    rig.play((Note(300, 10_000),) * 6)
    for _ in range(12_000):
        rig.play(tune("A6:300"))  # 60 would overlap
        rig.wait(5 * MS)
    heard = rig.heard()

    assert (caplog.messages, len(rig.openings)) == ([], 1)
    # A device with no clock is fed a thousandth too fast, and the stream is 60 ms ahead after a strike.
    assert len(during(heard, 0, 61)) / RATE == pytest.approx(60 + 0.06 + 0.06, abs=0.02)
    assert max(heard) < 32_000
    assert level(during(heard, 59, 59.5), 300) > 20 * level(during(heard, 59, 59.5), 320)


def test_a_file_replaces_a_named_sound_and_a_bad_one_falls_back_with_one_warning(rig, caplog):
    write_sine(rig.home / "Move.WAV", 500, 0.1)
    (rig.home / "dud.mp3").write_text("not a sound")
    for sound in (tunes.MOVE, tunes.DUD, tunes.DUD, Clip("gone.ogg", "A4:70")):
        rig.play(sound)
        rig.wait(SECOND)

    assert bursts(rig.heard()) == pytest.approx([100, 50, 50, 70], abs=2)
    bad, missing = caplog.messages
    assert "dud.mp3: it is damaged" in bad and "gone.ogg: it is not in" in missing


def test_music_with_neither_file_nor_notes_is_silence(rig):
    rig.loop(Clip("gone.ogg", ()))
    rig.wait(SECOND)

    assert rig.worker.fault is None
    assert not any(rig.heard())


@pytest.mark.parametrize("awake", [True, False])
def test_no_card_is_one_line_and_one_that_comes_later_plays_no_old_sound(no_card, caplog, capfd, awake):
    no_card.set(awake=awake)
    no_card.play(STRIKE)
    no_card.wait(30 * SECOND)
    assert "cannot be opened" in no_card.worker.fault
    no_card.plug_in()
    no_card.wait(3 * SECOND)
    no_card.play(tune("A4:100"))
    no_card.wait(2 * SECOND)

    assert (no_card.worker.fault, len(caplog.messages), capfd.readouterr()) == (None, 1, ("", ""))
    assert bursts(no_card.heard()) == [100]


def test_a_missing_binding_is_named(no_card, monkeypatch):
    monkeypatch.setitem(sys.modules, "alsaaudio", None)
    no_card.wait(SECOND)

    assert "pyalsaaudio cannot be loaded" in no_card.worker.fault


def test_a_processor_that_is_slower_than_the_card_still_takes_each_new_sound(rig, monkeypatch):
    def slowly(mixer, volume, block=Mixer.block):
        rig.now += 10 * MS  # for 5 ms of sound
        return block(mixer, volume)

    monkeypatch.setattr(Mixer, "block", slowly)
    for _ in range(3):
        rig.play(STRIKE)
        rig.wait(SECOND)

    assert bursts(rig.heard()) == [25] * 3
