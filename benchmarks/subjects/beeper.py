"""simpleaudio alone: it waits for the kernel's edge, and plays samples that it has ready."""

import gpiod
import simpleaudio
from gpiod.line import Bias, Edge

from arcade.sounds import synth, tunes
from arcade.sounds.samples import RATE
from benchmarks.harness import BLUE
from benchmarks.sound import TARGETS
from rig.header import CHIP

if __name__ == "__main__":
    samples = b"".join(synth.chunks(tunes.MOVE))
    settings = gpiod.LineSettings(edge_detection=Edge.FALLING, bias=Bias.PULL_UP)
    with gpiod.request_lines(CHIP, {(BLUE, *TARGETS): settings}, event_buffer_size=1024) as switches:
        print("ready", flush=True)
        while switches.read_edge_events(1):
            try:
                simpleaudio.play_buffer(samples, 1, 2, RATE)
                print("sound started", flush=True)
            except Exception:  # SimpleaudioError is not exported
                print("sound refused", flush=True)
