"""From a 64-bit Trixie base to a game on an emulated Pi 3B: `make test-pi`.

The steps share a machine and run in order. The file's name keeps it out of a plain `pytest`.
"""

import json
import math
import subprocess
import wave
from array import array
from contextlib import contextmanager
from pathlib import Path

import pytest

from image.chroot import PROJECT
from image.disk import boot_files, mounted
from image.tools import run
from tests.hdmi import viewer
from tests.pi.cards import make_image, write_card
from tests.pi.emulator import CARD_SIZE, USB_CARD, USB_KEYBOARD, Pi
from tests.pi.stand_in import make_base
from tests.system.qemu import CONFIG, IN_THE_GROUP

KEYBOARD = """defaults = false
keyboard = true
lamps = { red = 18, green = 19, blue = 20, yellow = 21 }

[audio]
folder = "sounds"
"""
WIRED_OUTPUTS = [4, 9, 10, 11, 17, 18, 19, 20, 21, 22, 27]  # the digits, the RGB LED and the lamps
PITCH = 1234  # of the owner's own sound, in Hz. No tune has that note


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    yield (folder := tmp_path_factory.mktemp("pi"))
    for image in folder.glob("*.img*"):
        image.unlink()


@pytest.fixture(scope="module")
def base(work):
    run("gzip", "--fast", make_base("trixie", "arm64", work))
    return work / "base.img.gz"


@pytest.fixture(scope="module")
def image(base, work):
    before = run("sha256sum", base)
    made = make_image(base, work / "arcade.img")
    assert made.returncode == 0, made.stdout
    assert run("sha256sum", base) == before
    return work / "arcade.img"


@pytest.fixture(scope="module")
def pi(image, work):
    write_card(image, work / "card.img")
    pi = Pi(work / "card.img")
    try:
        pi.boot()
        yield pi
    finally:
        pi.cut_power()


@contextmanager
def in_a_laptop(pi, tmp_path):
    pi.cut_power()
    with boot_files(pi.card, tmp_path / "boot") as boot:
        yield boot / "arcade"
    pi.boot()


def test_an_interrupted_build_leaves_nothing_behind(base, tmp_path):
    command = ["python3", "-m", "image", base, tmp_path / "arcade.img"]
    with subprocess.Popen(command, cwd=PROJECT, stdout=subprocess.PIPE, text=True) as build:
        assert any("Installing python3" in line or "Building" in line for line in build.stdout)
        build.terminate()

    assert build.returncode == 1
    assert list(tmp_path.iterdir()) == list(Path("/tmp").glob("arcade-image-*")) == []
    assert str(tmp_path) not in run("losetup", "--list")


def test_the_image_has_a_checksum_and_a_manifest_and_nothing_private(image, work):
    subprocess.run(["sha256sum", "--check", "arcade.img.sha256"], cwd=work, check=True)
    (entry,) = json.loads((work / "arcade.rpi-imager-manifest").read_text())["os_list"]
    assert entry["extract_sha256"] == (work / "arcade.img.sha256").read_text().split()[0]

    run("cp", image, copy := work / "copy.img")
    with mounted(copy) as root:
        assert (root / "etc/machine-id").read_text() == "uninitialized\n"
        assert "$" not in (root / "etc/shadow").read_text()
        assert [*root.glob("var/lib/arcade/*"), *root.glob("run/*.crt"), *root.glob("etc/*.own")] == []


def test_the_first_boot_waits_for_nobody_and_the_sandboxed_unit_is_ready(pi):
    pi.expect(lambda: pi.unit("StatusText")[:20], "Waiting for a player", limit=900)

    pi.expect(lambda: pi.attempt("systemctl is-system-running")[1], "running")
    assert pi.unit("NRestarts") == "0"
    assert f"CapBnd:\t{'0' * 16}" in pi.run(f"cat /proc/{pi.unit('MainPID')}/status")
    assert "pin factory gpiod on a Raspberry Pi 3B" in pi.log()
    assert pi.outputs() == WIRED_OUTPUTS


def test_the_root_has_grown_to_fill_the_card(pi):
    assert int(pi.run("findmnt --bytes --noheadings --output SIZE /")) > 0.9 * CARD_SIZE


def test_the_page_is_on(pi):
    fetch = "import urllib.request as web; print(web.urlopen('http://127.0.0.1:8422/api/scores').status)"

    pi.expect(lambda: pi.attempt(f'python3 -c "{fetch}"')[1], "200")


def test_the_unedited_card_is_played_on_its_screen_with_a_keyboard(pi):
    pi.open_the_switches()
    pi.plug_in(USB_KEYBOARD)
    pi.expect(lambda: "Keyboard" in pi.run("cat /proc/bus/input/devices"))
    pi.expect(lambda: pi.run("cat /sys/class/tty/tty0/active"), "tty10")  # or a login would get the keys
    pi.expect(lambda: "/dev/input/event" in pi.run(f"ls -l /proc/{pi.unit('MainPID')}/fd"))

    viewer.sign_pinball(pi)

    pi.expect(lambda: "BAA" in pi.run(f"{IN_THE_GROUP} arcade scores"))
    pi.run("systemctl stop arcade && rm /var/lib/arcade/arcade.db*")


def test_a_config_and_a_sound_are_taken_from_the_card(pi, tmp_path):
    pi.run("sync")
    with in_a_laptop(pi, tmp_path) as folder:
        (folder / "arcade.toml").write_text(KEYBOARD, encoding="utf-8-sig", newline="\r\n")
        (folder / "sounds/drain.wav").write_text("This is no sound.")
        with wave.open(str(folder / "sounds/music.wav"), "wb") as sound:
            sound.setparams((1, 2, 22050, 0, "NONE", ""))
            sound.writeframes(
                array("h", [int(2e4 * math.sin(math.tau * PITCH * n / 22050)) for n in range(22050)])
            )

    pi.expect(lambda: pi.unit("StatusText")[:20], "Waiting for a player", limit=900)
    assert "defaults = false" in pi.run(f"cat {CONFIG}")
    assert pi.run("ls /etc/arcade/sounds") == "music.wav"
    assert "drain.wav" in pi.run("cat /boot/firmware/arcade/sounds/drain.wav.problem.txt")
    pi.run("rm /boot/firmware/arcade/sounds/drain.wav* && sync")


def test_a_usb_keyboard_launches_a_ball_and_the_usb_card_plays_the_owners_music(pi):
    """Music, because an emulated Pi is so slow that it drops a short sound as too late."""
    pi.plug_in(USB_KEYBOARD, USB_CARD)
    pi.expect(lambda: pi.unit("StatusText"), "Waiting for a player", limit=400)

    pi.type("l")

    pi.await_status("Playing Pinball")
    pi.expect(lambda: has_pitch(pi.last_heard()), limit=400)


def test_the_game_is_played_to_its_end_with_its_lamps_in_the_socs_registers(pi):
    pi.expect(pi.lamps, ["red", "green", "blue", "yellow"])

    pi.type("1", "1", "1", "1")
    pi.expect(pi.lamps, ["green", "blue", "yellow"])
    pi.type("d")

    pi.expect(lambda: len(pi.scores()), 1)
    ((game, pi.score),) = pi.scores()
    assert game == "pinball"
    assert pi.score > 100 + 200 + 300 + 1000  # and a point for each 100 ms


def has_pitch(samples):
    windows = (samples[n : n + 480] for n in range(0, len(samples) - 480, 480))
    return any(share_of_pitch(window) > 0.8 for window in windows if any(window))


def share_of_pitch(samples):
    """How much of the energy is at PITCH, from 0 to 1."""
    turn = math.tau * PITCH / 48000
    at_pitch = sum(value * complex(math.cos(turn * n), math.sin(turn * n)) for n, value in enumerate(samples))
    return 2 * abs(at_pitch) ** 2 / len(samples) / max(1e6, sum(value**2 for value in samples))


def test_the_score_outlasts_a_power_cut(pi):
    pi.cut_power()
    pi.boot()

    assert "recovery" in pi.run("dmesg | grep EXT4")
    pi.expect(lambda: pi.unit("StatusText")[:20], "Waiting for a player", limit=900)
    assert pi.scores() == [("pinball", pi.score)]


def test_rpi_gpio_drives_the_lamps(pi):
    """As root and outside the sandbox, since with no /dev/gpiomem the library needs /dev/mem."""
    pi.run("systemctl stop arcade")
    assert pi.lamps() == []
    pi.plug_in(USB_KEYBOARD)
    pi.expect(lambda: "Keyboard" in pi.run("cat /proc/bus/input/devices"))
    pi.write("/run/rpi.toml", KEYBOARD.partition("[audio]")[0] + '[gpio]\nfactory = "rpigpio"\n')
    pi.run("systemd-run --unit rpi arcade run --cabinet pi --config /run/rpi.toml --state-dir /run/rpi")
    pi.expect(lambda: "ready, with" in pi.run("journalctl --unit rpi"), limit=900)

    pi.type("l")
    pi.expect(pi.lamps, ["red", "green", "blue", "yellow"])
    pi.type("1", "1", "1", "1")

    pi.expect(pi.lamps, ["green", "blue", "yellow"])
    assert "pin factory rpigpio on a Raspberry Pi 3B" in pi.run("journalctl --unit rpi")
    pi.run("systemctl stop rpi")
    assert pi.lamps() == []
