"""The simpleaudio player on virtual time, with the real library and an ALSA file for a card."""

import logging
import os
import signal
import subprocess
import sys
import time
from array import array
from itertools import pairwise
from pathlib import Path

import pytest

import arcade
from arcade.drivers.audio.simpleaudio_speaker import SimpleaudioSpeaker
from arcade.names import MS, SECOND
from arcade.runtime.worker import Worker
from arcade.sounds.notes import Cue, Note
from arcade.sounds.programme import Programme
from arcade.sounds.samples import RATE

# ALSA has no software device that refuses a second opener, as HDMI does.
EXCLUSIVE_CARD = """
import os, pathlib
held = pathlib.Path(os.environ["HOME"], "held")

class Sound:
    def stop(self): pass
    def is_playing(self): return held.exists()

def play_buffer(samples, *format):
    if held.exists():
        raise Exception("Error opening PCM device. -- CODE: -16 -- MSG: Device or resource busy")
    if samples:
        held.write_bytes(samples)
    return Sound()
"""


class Rig:
    def __init__(self, home, monkeypatch):
        self.home = home
        self.now = 0
        self.children = []
        self.out = home / "out.raw"
        self.worker = Worker(
            "The speaker", SimpleaudioSpeaker(lambda: self.now), Programme(), lambda: self.now
        )
        self._monkeypatch = monkeypatch
        monkeypatch.setenv("HOME", str(home))
        monkeypatch.setattr(subprocess, "Popen", self._counting(subprocess.Popen))
        self.keep_settings_in("alsa.conf")

    def _counting(self, popen):
        def start(*args, **options):
            self.children.append(popen(*args, **options))
            return self.children[-1]

        return start

    def keep_settings_in(self, name):
        self.settings = self.home / name
        self.settings.write_text("")
        self._monkeypatch.setenv("ALSA_CONFIG_PATH", str(self.settings))

    def plug_in(self):
        new = self.home / "new"  # ALSA notices a new inode, but not an edit within the second
        new.write_text(f'pcm.default {{ type file slave.pcm {{ type null }} file "{self.out}" format raw }}')
        new.replace(self.settings)

    def replace_simpleaudio(self, source):
        (self.home / "simpleaudio.py").write_text(source)
        self._monkeypatch.setenv("PYTHONPATH", str(self.home))
        self._monkeypatch.syspath_prepend(self.home)

    def play(self, *notes, volume=100):
        self.worker.put(Programme((Cue(notes, self.now),), volume=volume))
        self.worker.step()

    def wait(self, ns):
        end = self.now + ns
        while self.worker.due is not None and self.worker.due <= end:
            self.now = max(self.now, self.worker.due)
            self.worker.step()
        self.now = end

    def hear(self, ms):
        until(lambda: self.out.exists() and self.out.stat().st_size >= 4 * ms * RATE // 1000)
        return array("h", self.out.read_bytes())[::2]

    def settle(self):
        until(lambda: len(os.listdir(f"/proc/{self.children[-1].pid}/task")) == 1)


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def pitch(wave):
    rises = [i for i, (a, b) in enumerate(pairwise(wave)) if a < 0 < b]
    return (len(rises) - 1) * RATE / (rises[-1] - rises[0])


def status(pid, field):
    try:
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    except (FileNotFoundError, ProcessLookupError):
        return None
    return next(line.split()[1] for line in lines if line.startswith(f"{field}:"))


@pytest.fixture
def rig(tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    rig = Rig(tmp_path, monkeypatch)
    yield rig
    rig.worker.stop()
    assert [child for child in rig.children if child.returncode is None] == []  # running, or a zombie


@pytest.fixture
def no_card(rig):
    pytest.importorskip("simpleaudio", reason="needs the Debian package libasound2-dev", exc_type=ImportError)
    return rig


@pytest.fixture
def card(no_card):
    no_card.plug_in()
    return no_card


@pytest.fixture
def hdmi(rig):
    rig.replace_simpleaudio(EXCLUSIVE_CARD)
    rig.out = rig.home / "held"
    return rig


def test_without_simpleaudio_that_is_said_and_nothing_starts(rig, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "simpleaudio", None)
    rig.wait(60 * SECOND)

    (line,) = caplog.messages
    assert "simpleaudio cannot be loaded" in line
    assert rig.children == []


@pytest.mark.slow
class TestPlaying:
    @pytest.mark.parametrize("hz, ms", [(415, 420), (310, 320), (252, 220), (209, 200), (42, 1500)])
    def test_simons_tones_reach_the_card(self, card, hz, ms):
        card.play(Note(hz, ms))
        wave = card.hear(ms)

        assert pitch(wave) == pytest.approx(hz, abs=0.1)
        assert len(wave) == ms * RATE // 1000

    def test_a_long_pattern_arrives_whole(self, card):
        card.play(*[Note(415, 220), Note(0, 50)] * 99, Note(209, 220))

        assert pitch(card.hear(99 * 270 + 220)[-RATE // 5 :]) == pytest.approx(209, abs=0.1)

    def test_the_cues_volume_is_used(self, card):
        card.play(Note(415, 200), volume=0)

        assert not any(card.hear(200))

    def test_an_empty_cue_cuts_a_sound_short(self, card):
        os.mkfifo(card.out)  # a full pipe holds the sound up, as a real card does
        with open(os.open(card.out, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
            card.play(Note(415, 10_000))
            card.play()
            os.set_blocking(pipe.fileno(), True)

            assert len(pipe.read()) < 4 * RATE * 5

    def test_many_sounds_crash_nothing(self, card, caplog):
        for i in range(1000):
            card.play(Note(200 + i, 1 + i % 300))
        card.settle()

        assert caplog.messages == []
        assert [child.poll() for child in card.children] == [None]
        assert b"PYTHONMALLOC=malloc" in Path(f"/proc/{card.children[0].pid}/environ").read_bytes()

    def test_an_idle_speaker_never_wakes(self, card):
        card.play(Note(415, 200))
        card.settle()
        pid = card.children[0].pid

        def sleeps_on():
            before = status(pid, "voluntary_ctxt_switches")
            time.sleep(1.1)
            return status(pid, "voluntary_ctxt_switches") == before

        assert card.worker.due is None
        until(sleeps_on)


@pytest.mark.slow
class TestWithoutDmix:
    def test_the_newest_sound_waits_for_the_last_to_drain(self, hdmi, caplog):
        for hz in (415, 310, 252):
            hdmi.play(Note(hz, 200))
            hdmi.wait(100 * MS)
        hdmi.out.unlink()
        hdmi.wait(10 * MS)

        assert pitch(hdmi.hear(200)) == pytest.approx(252, abs=0.1)
        assert hdmi.worker.due is None
        assert caplog.messages == []

    def test_a_sound_that_never_drains_is_a_fault(self, hdmi, caplog):
        hdmi.play(Note(415, 200))
        hdmi.play(Note(310, 200))
        hdmi.wait(10 * SECOND)

        (line,) = caplog.messages
        assert "hung" in line

    def test_another_program_on_the_card_is_said_once(self, hdmi, caplog):
        hdmi.out.touch()
        hdmi.wait(10 * SECOND)
        hdmi.out.unlink()
        hdmi.wait(3 * SECOND)

        lost, back = caplog.messages
        assert "another program" in lost
        assert "working again" in back


@pytest.mark.slow
class TestFaults:
    def test_no_card_is_one_line_and_one_process(self, no_card, caplog, capfd):
        no_card.wait(0)
        (line,) = caplog.messages
        descriptors = len(os.listdir("/proc/self/fd"))
        for _ in range(100):
            no_card.play(Note(415, 200))
            no_card.wait(SECOND)

        assert "no sound card" in line
        assert caplog.messages == [line]
        assert capfd.readouterr() == ("", "")
        assert len(no_card.children) == 1
        assert len(os.listdir("/proc/self/fd")) == descriptors

    @pytest.mark.parametrize("settings, processes", [("alsa.conf", 1), (".asoundrc", 2)])
    def test_a_card_that_comes_later_is_picked_up(self, no_card, caplog, settings, processes):
        no_card.keep_settings_in(settings)
        no_card.wait(600 * SECOND)
        no_card.plug_in()
        no_card.wait(3 * SECOND)
        no_card.settle()
        no_card.play(Note(310, 200))

        assert pitch(no_card.hear(200)) == pytest.approx(310, abs=0.1)
        assert [record.levelname for record in caplog.records] == ["WARNING", "INFO"]
        assert len(no_card.children) == processes

    @pytest.mark.parametrize("age, heard", [(100 * MS, True), (900 * MS, False)])
    def test_a_cue_from_an_outage_plays_only_if_fresh(self, hdmi, age, heard):
        hdmi.out.touch()
        hdmi.wait(SECOND - age)
        hdmi.play(Note(415, 200))
        hdmi.out.unlink()
        hdmi.wait(3 * SECOND)

        assert hdmi.worker.fault is None
        assert hdmi.out.exists() == heard

    def test_a_cue_is_not_played_again_after_a_close(self, hdmi):
        device, cue = SimpleaudioSpeaker(lambda: 0), Programme((Cue((Note(415, 200),), at=0),))
        device.update(cue)
        hdmi.out.unlink()
        device.update(cue)
        device.close()
        device.update(cue)
        device.close()

        assert not hdmi.out.exists()

    @pytest.mark.parametrize("blow, word", [(signal.SIGKILL, "died"), (signal.SIGSTOP, "hung")])
    def test_a_dead_or_hung_child_is_replaced(self, card, caplog, blow, word):
        card.wait(0)
        card.children[0].send_signal(blow)
        until(lambda: status(card.children[0].pid, "State") in "ZT")
        card.play(Note(415, 10_000))
        card.wait(3 * SECOND)
        card.settle()
        card.play(Note(252, 200))

        assert pitch(card.hear(200)) == pytest.approx(252, abs=0.1)
        lost, back = caplog.messages
        assert word in lost
        assert "working again" in back

    @pytest.mark.parametrize("source", ["raise ImportError('no libasound')", "import os; os._exit(1)"])
    def test_a_broken_library_is_not_started_each_second(self, rig, caplog, source):
        rig.replace_simpleaudio(source)
        rig.wait(120 * SECOND)

        assert len(caplog.messages) == 1
        assert len(rig.children) <= 5


@pytest.mark.slow
class TestTheChildsLife:
    def test_signals_meant_for_the_daemon_leave_it_playing(self, card, caplog):
        card.wait(0)
        card.settle()
        card.children[0].send_signal(signal.SIGINT)
        card.children[0].send_signal(signal.SIGTERM)
        card.play(Note(415, 200))

        assert card.hear(200)
        assert caplog.messages == []

    def test_it_ends_when_the_daemon_is_killed(self, card):
        script = (
            "from arcade.drivers.audio.simpleaudio_speaker import Programme, SimpleaudioSpeaker;"
            "speaker = SimpleaudioSpeaker(int); speaker.update(Programme());"
            "print(speaker._child._process.pid, flush=True); input()"
        )
        with subprocess.Popen(
            [sys.executable, "-c", script],
            cwd=Path(arcade.__file__).parents[1],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as daemon:
            pid = int(daemon.stdout.readline())
            daemon.kill()

        until(lambda: status(pid, "State") in (None, "Z"))

    def test_the_working_directory_does_not_matter(self, card, monkeypatch):
        (card.home / "gone").mkdir()
        monkeypatch.chdir(card.home / "gone")
        (card.home / "gone").rmdir()
        card.play(Note(415, 200))

        assert card.hear(200)
