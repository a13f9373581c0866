"""Twelve teams press all but at once, inside the rig, and the daemon lights the lamp of one."""

import json
import os
import time
from random import Random

import gpiod
from gpiod.line import Direction, Value

from rig import header
from rig.process import Process, arcade, take_the_cpu

BUTTONS, LAMPS, CHOOSE, WRONG = range(4, 16), range(16, 28), 2, 3
FINGERS = tuple(range(header.PROBES, header.PROBES + 12))  # one call closes them all, in this order
CONFIG = f"""defaults = false
inputs.green = {CHOOSE}
inputs.red = {WRONG}
games.buzzers.teams = {[f"team{n}" for n in range(12)]}
""" + "".join(f"inputs.team{n} = {BUTTONS[n]}\nlamps.team{n} = {LAMPS[n]}\n" for n in range(12))
RACES = 24


def races():
    """Who pressed first in each race, the lamps that were then lit, and the kernel's stamps in ms."""
    take_the_cpu()
    dice, firsts, lit, command = Random(1), [], [], arcade("run", CONFIG)
    for gpio in range(2, 16):
        header.release(gpio)
    outputs = gpiod.LineSettings(direction=Direction.OUTPUT, output_value=Value.ACTIVE)
    with Process(command) as daemon, gpiod.request_lines(header.CHIP, {FINGERS: outputs}) as fingers:
        daemon.wait_for("ready")
        time.sleep(1)
        _tap(CHOOSE)
        for race in range(RACES):
            firsts.append(first := race % 12)
            order = [first, *dice.sample([n for n in range(12) if n != first], 11)]
            for finger, team in zip(FINGERS, order, strict=True):
                header.jumper(finger, BUTTONS[team])
            # Above the kernel's interrupt threads, which would otherwise run between one finger and the next.
            os.sched_setscheduler(0, os.SCHED_FIFO | os.SCHED_RESET_ON_FORK, os.sched_param(60))
            fingers.set_values(dict.fromkeys(FINGERS, Value.INACTIVE))
            take_the_cpu()
            time.sleep(0.05)
            lit.append([team for team in range(12) if header.level(LAMPS[team])])
            fingers.set_values(dict.fromkeys(FINGERS, Value.ACTIVE))
            _tap(CHOOSE)
    for finger in FINGERS:
        header.jumper(finger, 0)
    [recording] = command[-1].glob("recordings/*")
    lines = map(json.loads, recording.read_text().splitlines())
    stamps = [line["ms"] for line in lines if line.get("down", "").startswith("team")]
    return {"firsts": firsts, "lit": lit, "stamps": [stamps[n : n + 12] for n in range(0, len(stamps), 12)]}


def _tap(gpio):
    header.tap(gpio)
    time.sleep(0.4)
