"""A card that is no TV is stopped between its sounds."""

from array import array

import pytest

from arcade import MS, SECOND, tune
from arcade.drivers.audio.alsa_stream import forget_settings
from tests.sound.listening import RATE, bursts
from tests.sound.speaker_rig import Rig

CARD = 'pcm.!plughw {{ @args [ CARD ] @args.CARD.type string type file slave.pcm null file "{out}" }}'


@pytest.fixture
def usb(tmp_path, monkeypatch):
    pytest.importorskip("alsaaudio", reason="needs the Debian package libasound2-dev", exc_type=ImportError)
    monkeypatch.setenv("HOME", str(tmp_path))
    for name, text in {
        ".asoundrc": CARD.format(out=tmp_path / "out.raw"),
        "proc/asound/cards": " 0 [Device         ]: USB-Audio - USB Audio Device",
        "proc/asound/pcm": "00-00: PCM : PCM : playback 1",
        "dev/snd/controlC0": "",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    rig = Rig(tmp_path, root=tmp_path)
    rig.wait(10 * SECOND)
    yield rig
    rig.worker.stop()
    forget_settings()


def written(rig):
    assert rig.worker.fault is None
    rig.worker.stop()
    return array("h", (rig.home / "out.raw").read_bytes())


def test_a_silent_card_is_held_but_sent_nothing_and_looked_at_once_a_second(usb):
    assert (usb.clients, usb.worker.due) == (1, usb.now + SECOND)
    assert not written(usb)


def test_a_sound_has_nothing_queued_before_it_and_a_tenth_of_a_second_after_it(usb):
    usb.play(tune("A5:25"))
    usb.wait(10 * SECOND)
    samples = written(usb)

    assert any(samples[: 2 * RATE // 1000])  # the limiter looks a millisecond ahead
    assert bursts(samples) == [25]
    assert 0.125 <= len(samples) / RATE <= 0.25


def test_every_sound_is_whole_however_near_the_stop_it_comes(usb):
    gaps = range(70, 250, 3)
    for gap in gaps:
        usb.play(tune("A5:25"))
        usb.wait(gap * MS)

    assert bursts(written(usb)) == [25] * len(gaps)


def test_the_rests_of_a_tune_and_of_the_music_keep_their_length(usb):
    usb.loop(tune("A5:100 -:900"))
    usb.wait(2500 * MS)
    samples = written(usb)

    assert bursts(samples) == [100] * 3
    assert len(samples) / RATE == pytest.approx(2.5, abs=0.03)


def test_a_card_that_is_pulled_out_in_a_silence_is_missed(usb):
    usb.set(card="Device")
    for name in ("proc/asound/cards", "dev/snd/controlC0"):
        (usb.home / name).unlink()
    usb.wait(SECOND)

    assert "there is no sound card" in usb.worker.fault
