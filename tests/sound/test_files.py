"""The builder's files, as another program encodes them, and what `arcade check` says of them."""

import subprocess
import sys
import wave
from array import array
from pathlib import Path

import pytest

from arcade.names import UserError
from arcade.sounds import files
from tests import needs
from tests.sound.listening import RATE, pitch, write_sine

GAME = """
from arcade import Clip, Game
POP, BANG = Clip("pop.wav", "C5:50"), Clip("bang", "C3:50")
class Darts(Game):
    name, title = "darts", "Darts"
"""


@pytest.mark.parametrize(
    "name, form",
    [
        ("a.wav", "-r 8000 -b 8 -c 1"),
        ("a.wav", "-r 22050 -b 16 -c 2"),
        ("a.wav", "-r 96000 -b 24 -c 2"),
        ("a.wav", "-r 44100 -b 32 -e float -c 6"),
        ("a.wav", "-r 48000 -b 16 -c 3"),
        ("a.ogg", "-r 44100 -c 2"),
        ("a.ogg", "-r 11025 -c 1"),
        ("a.ogg", "-r 48000 -c 6"),
        ("a.flac", "-r 48000 -b 24 -c 2"),
        ("a.mp3", "-r 44100 -c 2"),
        ("a.mp3", "-r 16000 -c 1"),
    ],
)
def test_any_ordinary_file_keeps_its_pitch_and_length(tmp_path, name, form):
    sox = needs.program("sox", "sox")
    subprocess.run(
        [sox, "-n", *form.split(), tmp_path / name, *["synth", "1", "sine", "440", "vol", "0.5"]], check=True
    )
    samples = array("h", b"".join(files.decode(tmp_path / name, RATE)))

    assert pitch(samples[RATE // 4 : 3 * RATE // 4]) == pytest.approx(440, abs=0.2)
    assert len(samples) / RATE == pytest.approx(1, abs=0.15 if name == "a.mp3" else 0.01)  # an MP3 is padded
    assert max(samples) > 10_000


@pytest.mark.parametrize(("name", "kind"), [("tone.opus", "Opus"), ("tone.m4a", "M4A")])
def test_a_phone_s_format_is_named_whatever_the_file_is_called(tmp_path, name, kind):
    (path := tmp_path / "voice.ogg").write_bytes(Path(__file__).with_name(name).read_bytes())

    with pytest.raises(UserError, match=f"cannot play {kind}. Save it as WAV"):
        list(files.decode(path, RATE))


@pytest.fixture
def check(tmp_path, cli):
    for folder in ("sounds", "games"):
        (tmp_path / folder).mkdir()
    (tmp_path / "games/darts.py").write_text(GAME)
    write_sine(tmp_path / "games/pop.wav", 440, 0.01)
    (tmp_path / "arcade.toml").write_text('audio.folder = "sounds"\ngames.folder = "games"')
    return lambda: cli("check", tmp_path / "arcade.toml")[::2]


def test_good_files_and_clutter_pass_without_a_word(check, tmp_path):
    for name in ("Strike.WAV", "bang.wav", "pop.wav", "clatter.wav"):
        write_sine(tmp_path / "sounds" / name, 440, 0.01)
    for name in ("._Strike.WAV", "credits.txt"):
        (tmp_path / "sounds" / name).write_text("words")

    assert check() == (0, "")


def test_every_bad_file_is_named_at_once(check, tmp_path):
    sounds = tmp_path / "sounds"
    (tmp_path / "games/pop.wav").unlink()
    (sounds / "strike.ogg").write_bytes(b"OggS" + bytes(100))
    (sounds / "dud.mp3").touch()
    write_sine(sounds / "win.wav", 440, 0)
    with (sounds / "music.wav").open("wb") as huge:
        huge.truncate(32_000_001)
    with wave.open(str(sounds / "tilt.wav"), "wb") as long:
        long.setparams((1, 1, 8000, 0, "NONE", ""))
        long.writeframes(bytes(8000 * 301))
    status, errors = check()

    assert status == 1
    for words in (
        "pop.wav: it is not in",
        "strike.ogg: it is damaged",
        "dud.mp3: it is damaged",
        "win.wav: it holds no sound",
        "music.wav: it is over the limit of 32 MB",
        "tilt.wav: it lasts over 5 minutes",
    ):
        assert words in errors


def test_files_that_would_never_play_get_a_note(check, tmp_path):
    for name in ("strke.wav", "drain.m4a", "win.wav", "win.mp3"):
        write_sine(tmp_path / "sounds" / name, 440, 0.01)
    status, errors = check()

    assert status == 0
    for words in (
        "did you mean strike?",
        "drain.m4a: it is not played",
        "win.mp3: it is not played, since win.wav",
    ):
        assert words in errors


def test_a_missing_folder_is_named(check, tmp_path):
    (tmp_path / "sounds").rmdir()

    assert "sounds is not a folder" in check()[1]


def test_the_decoder_leaves_an_installed_numpy_unloaded_and_usable(tmp_path):
    (tmp_path / "numpy.py").write_text("print('numpy is loaded')")
    program = "from arcade.sounds import files; files.load_decoder(); print('decoding'); import numpy"
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)

    assert said == "decoding\nnumpy is loaded\n"
