"""simpleaudio alone: it waits for the kernel's edge, and plays samples that it has ready."""

import gpiod
import simpleaudio
from gpiod.line import Bias, Edge

from arcade.sounds import synth, tunes
from arcade.sounds.samples import RATE
from benchmarks.harness import BLUE
from rig.header import CHIP

if __name__ == "__main__":
    samples = b"".join(synth.chunks(tunes.MOVE))
    settings = gpiod.LineSettings(edge_detection=Edge.FALLING, bias=Bias.PULL_UP)
    with gpiod.request_lines(CHIP, {BLUE: settings}) as button:
        print("ready", flush=True)
        while button.read_edge_events():
            simpleaudio.play_buffer(samples, 1, 2, RATE)
