"""What test_kernel.py does inside the rig. Each part returns what it saw, and judges nothing."""

import os
import signal
import subprocess
import sys
import time

import gpiod
from gpiod.line import Direction

from arcade.drivers.priority import RealTime
from rig import header
from rig.header import MS, Analyser
from rig.process import Process, arcade, take_the_cpu, wait_for
from tests.rig.beyond_the_header import on_a_chip, on_usb
from tests.rig.buzzing import races
from tests.rig.max7219s import max7219s

BARE = "oled = false\narduino = false\naudio = false\ngames.folder = '/tmp/games'\n"
# A game that says what it is told. Black sets it thinking for longer than real-time priority allows.
TELLTALE = """
import os, time
from arcade import *

class Telltale(Game):
    name, title, launcher = "telltale", "Telltale", "tilt"

    def handle(self, event, now):
        if event == Press("black"):
            until = time.monotonic() + 0.15
            while time.monotonic() < until:
                pass
        if isinstance(event, Press):
            self.last = event.button
            print("told", event.button, now.time, os.sched_getscheduler(0) & 7, flush=True)

    def view(self, now):
        return Frame(lamps=[self.last] if getattr(self, "last", None) in COLOURS else [])
"""
RED, GREEN, BLUE, BLACK, TILT = 5, 6, 7, 12, 14


def everything():
    take_the_cpu()
    os.mkdir("/tmp/games")
    with open("/tmp/games/telltale.py", "w") as file:
        file.write(TELLTALE)
    saw = {"gpiod": play("gpiod"), "lgpio": play("lgpio", favoured=False), "doctor": doctor()}
    saw |= {"max7219": max7219s(), "races": races()}
    return saw | {"chip": on_a_chip(), "usb": on_usb(), "policies": after_a_penalty()}


def after_a_penalty():
    """The policy after too long a run, and after a short one that begins as the priority comes back.

    It comes last, since it changes the priority and the limits of this process.
    """
    real_time, policies = RealTime(), []
    for seconds in (0.15, 0.02):
        real_time.keep()
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            pass
        policies.append(os.sched_getscheduler(0) & ~os.SCHED_RESET_ON_FORK)
        time.sleep(1.5)
    real_time.give_up()
    return policies


def play(factory, favoured=True):
    config = f"{BARE}inputs.tilt = {TILT}\ngpio.factory = '{factory}'\nlamps.blue.active = 'low'\n"
    saw = {}
    with gpiod.request_lines(header.CHIP, {GREEN: gpiod.LineSettings(direction=Direction.INPUT)}):
        busy = Process(arcade("run", config))
        saw["busy"] = busy.popen.wait(), busy.log
    header.release(20)
    blue_lamp = Analyser(20)
    with Process(arcade("run", config), favoured=favoured) as daemon:
        daemon.wait_for("ready")
        time.sleep(1)
        saw["flashes"] = blue_lamp.read()
        header.tap(TILT)
        time.sleep(1)
        first = header.tap(RED)
        saw["lit"] = header.level(18)
        time.sleep(0.1)
        saw["apart"] = header.tap(GREEN) - first
        if factory == "gpiod":
            frozen(daemon)
            header.tap(BLACK)
            time.sleep(2)
            for _ in range(2):
                header.tap(RED)
                time.sleep(0.1)
        time.sleep(0.1)
    blue_lamp.close()
    told = [line.split()[1:] for line in daemon.log.splitlines() if line.startswith("told")]
    return saw | {"told": told[1:], "log": daemon.log, "status": daemon.popen.returncode}


def frozen(daemon):
    """While the daemon cannot run at all: a spike, a race that blue wins, and 100 strikes."""
    daemon.popen.send_signal(signal.SIGSTOP)
    time.sleep(0.1)
    header.close(GREEN), header.release(GREEN)
    header.close(BLUE), header.close(RED)
    time.sleep(0.02)
    header.release(BLUE), header.release(RED)
    for _ in range(100):
        header.tap(23, MS)
        time.sleep(0.015)
    daemon.popen.send_signal(signal.SIGCONT)
    wait_for(lambda: daemon.log.count("target1") >= 100, seconds=10)
    time.sleep(1.5)


def doctor():
    header.jumper(0, 1)
    command = [sys.executable, "-m", "arcade", "doctor", "--timing"]
    done = subprocess.run(command, input="y\n", capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr
