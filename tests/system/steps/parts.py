"""Inside the sandbox, a game is played on a second GPIO chip, and another on USB; and a file is decoded."""

import json
import shlex
from pathlib import Path

from rig import plugs

PYTHON = "/opt/arcade/current/bin/python"
NAMES = ("launch", "drain", "target1", "target2", "target3", "target4")
KEYS = ("BTN_TRIGGER", "BTN_THUMB", "BTN_THUMB2", "BTN_TOP", "BTN_TOP2", "BTN_PINKIE")
BARE = "defaults = false\naudio = false\n"
# One program does it all, since a uinput device lasts only as long as its maker.
PRELUDE = """
import subprocess, time
from plugs import *

def until(happened):
    deadline = time.monotonic() + 180
    while not happened():
        assert time.monotonic() < deadline, status()
        time.sleep(0.3)

def status():
    return subprocess.check_output("systemctl show --value -p StatusText arcade".split(), text=True).strip()
"""
ON_A_CHIP = """
chip = SimChip("playfield", "playfield", 16)
until(lambda: status() == "Waiting for a player")
chip.tap(0)
until(lambda: status() == "Playing Pinball" and chip.level(8))
for _ in range(4):
    chip.tap(2)
until(lambda: not chip.level(8))
chip.tap(1)
until(lambda: status() == "Waiting for a player")
"""
ON_USB = """
pad = Encoder()
until(lambda: status() == "Waiting for a player")
pad.tap(BTN_TRIGGER)
until(lambda: status() == "Playing Pinball")
pad.tap(BTN_TRIGGER + 2)
pad.set(BTN_TRIGGER + 2, True)
time.sleep(3)
pad.unplug()
until(lambda: status() == "Playing Pinball; not working: usb")
pad = Encoder()
until(lambda: status() == "Playing Pinball")
pad.tap(BTN_TRIGGER + 2)
pad.tap(BTN_TRIGGER + 2)
pad.tap(BTN_TRIGGER + 1)
until(lambda: status() == "Waiting for a player")
"""


def play(guest, config, port, script):
    """Returns the points of the strikes, without those for the time that the ball took."""
    guest.write("/tmp/plugs.py", Path(plugs.__file__).read_text())
    guest.write("/tmp/play.py", PRELUDE + script)
    guest.start_with(BARE + config)
    guest.await_status(f"Waiting for a player; not working: {port}")
    guest.run(f"{PYTHON} /tmp/play.py")
    guest.run("systemctl stop arcade")
    newest = guest.run("ls /var/lib/arcade/recordings/* | tail -1")
    end = json.loads(guest.run(f"tail -1 {shlex.quote(newest)}"))
    return end["scores"][0] - int(end["ms"] // 100)


def test_a_game_on_a_second_chip_that_comes_after_the_arcade(borrowed):
    config = "".join(f'inputs.{name} = {{ chip = "playfield", pin = {n} }}\n' for n, name in enumerate(NAMES))
    config += 'lamps.red = { chip = "playfield", pin = 8 }'

    assert play(borrowed, config, "playfield", ON_A_CHIP) == 100 + 200 + 300 + 1000


def test_a_game_on_a_usb_encoder_that_is_unplugged_in_the_middle(borrowed):
    borrowed.run("modprobe evdev && modprobe uinput")
    config = "".join(f'inputs.{name} = {{ key = "{key}" }}\n' for name, key in zip(NAMES, KEYS, strict=True))

    assert play(borrowed, config, "usb", ON_USB) == 100 + 200 + 300 + 1000


def test_the_decoder_of_sound_files_runs_inside_the_sandbox(borrowed):
    """The dummy card cannot be heard. A file's verdict in the log shows that the decoder has run."""
    borrowed.run("modprobe snd-dummy && mkdir -p /etc/arcade/sounds")
    borrowed.write("/etc/arcade/sounds/move.wav", "This is no sound.")
    borrowed.start_with("oled = false\narduino = false\naudio.folder = 'sounds'")
    borrowed.expect(lambda: borrowed.unit("StatusText"), "Waiting for a player")

    def tap_and_look():  # a slow machine drops a sound that would come late
        borrowed.tap("blue")
        return "move.wav: it is damaged" in borrowed.log()

    borrowed.expect(tap_and_look)
