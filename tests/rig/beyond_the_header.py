"""Pinball inside the rig, on a second GPIO chip and on a USB encoder. It returns what it saw."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

from rig import header
from rig.plugs import BTN_TRIGGER, KEY_A, Encoder, SimChip
from rig.process import Process, arcade, wait_for

BARE = "defaults = false\naudio = false\n"
ON_A_CHIP = """
[inputs]
launch = 13
drain = { chip = "playfield", pin = 0 }
target1 = { chip = "playfield", pin = 1 }
target2 = { chip = "playfield", pin = 2 }
target3 = 25
target4 = 26
[lamps]
red = { chip = "playfield", pin = 8 }
green = { chip = "playfield", pin = 9, active = "low" }
blue = 20
"""
ON_USB = """
digits.model = "tm1637"
[inputs]
launch = { key = "BTN_TRIGGER" }
drain = { key = "BTN_THUMB" }
target1 = { key = "BTN_THUMB2" }
target2 = { key = "BTN_TOP" }
target3 = { key = "ABS_X-" }
target4 = { key = "ABS_X+" }
"""
LAUNCH, DRAIN, TARGET1, TARGET2 = range(BTN_TRIGGER, BTN_TRIGGER + 4)


def on_a_chip():
    command, saw = arcade("run", BARE + ON_A_CHIP), {}
    with Process(command) as daemon:
        daemon.wait_for("playfield is not working")
        began = header.tap(13)
        time.sleep(0.2)
        saw["header_lamp"] = header.level(20)
        chip = SimChip("playfield", "playfield", 16)
        daemon.wait_for("playfield is working again")
        time.sleep(0.2)
        saw["lamps"] = [[chip.level(8), chip.level(9)]]
        for _ in range(4):
            chip.tap(1)
        time.sleep(1)
        saw["lamps"].append([chip.level(8), chip.level(9)])
        chip.set(2, True)
        time.sleep(0.1)
        chip.unplug()
        wait_for(lambda: daemon.log.count("playfield is not working") == 2, seconds=10)
        chip = SimChip("playfield", "playfield", 16)
        wait_for(lambda: daemon.log.count("playfield is working again") == 2, seconds=10)
        time.sleep(0.1)
        saw["lamps"].append([chip.level(8), chip.level(9)])
        chip.tap(2)
        header.sleep_until(began + 20_550 * header.MS)
        chip.tap(0)
        time.sleep(1)
    saw["doctor"] = _doctor(command)
    chip.unplug()
    return saw | {"log": daemon.log, "recording": _recording(command)}


def on_usb():
    command, saw = arcade("run", BARE + ON_USB), {}
    keyboard = Encoder("Keyboard", range(1, 100))
    with Process(command) as daemon:
        daemon.wait_for("usb is not working")
        pad = Encoder()
        daemon.wait_for("usb is working again")
        began = pad.tap(LAUNCH)
        daemon.popen.send_signal(signal.SIGSTOP)
        saw["strike"] = pad.tap(TARGET1) - began
        keyboard.tap(KEY_A)
        daemon.popen.send_signal(signal.SIGCONT)
        files = [os.readlink(file) for file in Path(f"/proc/{daemon.popen.pid}/fd").iterdir()]
        events = [Path(file).name for file in files if file.startswith("/dev/input/")]
        saw["opened"] = [Path("/sys/class/input", event, "device/name").read_text() for event in events]
        pad.set(TARGET2, True)
        time.sleep(0.1)
        pad.unplug()
        wait_for(lambda: daemon.log.count("usb is not working") == 2, seconds=10)
        pad = Encoder()
        wait_for(lambda: daemon.log.count("usb is working again") == 2, seconds=10)
        pad.tap(TARGET2)
        for value in (100, 0, 127, 255, 127):
            pad.lean(value)
        header.sleep_until(began + 20_550 * header.MS)
        pad.tap(DRAIN)
        time.sleep(1)
    saw["doctor"] = _doctor(command)
    return saw | {"log": daemon.log, "recording": _recording(command)}


def _doctor(command):
    return subprocess.run(
        ["doctor" if w == "run" else w for w in command], capture_output=True, text=True
    ).stdout


def _recording(command):
    first = min(command[-1].glob("recordings/*"))
    return [json.loads(line) for line in first.read_text().splitlines()]
