"""Inside the rig: the daemon, with a stand-in for HDMI as card 0 and QEMU's USB card as card 1."""

import time
from pathlib import Path

from rig import header
from rig.process import Process, arcade, wait_for

BLUE = 7
CONFIG = "oled = false\narduino = false\nmenu = { attract_s = 8, dark_s = 8 }"


def held():
    statuses = Path("/proc/asound").glob("card*/pcm0p/sub0/status")
    return [
        (path.parents[2] / "id").read_text().strip() for path in statuses if "owner_pid" in path.read_text()
    ]


def moves_to(cards):
    wait_for(lambda: held() == cards, seconds=15, every=0.1)


def everything():
    wait_for(Path("/dev/snd/pcmC1D0p").exists)
    cards = Path("/proc/asound/cards").read_text()
    plug = Path("/sys/class/sound/card1/device").resolve().parent / "authorized"
    with Process(arcade("run", CONFIG)) as process:
        process.wait_for("sound goes to")
        for plugged, card in [("0", "vc4hdmi0"), ("1", "Audio")]:
            header.tap(BLUE)
            time.sleep(1.5)  # a TV's first sound waits for a second, and would follow to the next card
            plug.write_text(plugged)
            moves_to([card])
        header.tap(BLUE)
        moves_to([])  # in the dark
        header.tap(BLUE)  # which only wakes it
        moves_to(["Audio"])
        time.sleep(0.5)  # or it would be a double tap
        header.tap(BLUE)
        time.sleep(0.5)
    return cards, process.log
