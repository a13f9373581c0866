"""Prints the table of benchmarks/README.md. Name some rows to run only those."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks import (
    chatter,
    crowd,
    footprint,
    large_store,
    pixels,
    power_on,
    presses,
    scoreboard,
    screens,
    settings,
    sound,
    start,
    store,
    tv,
    wide,
)
from benchmarks.harness import HOG, PEERS, TOOLS
from benchmarks.line import HEADING, Line
from rig import qemu
from rig.kernel import locked

ROWS = {
    row.__name__: row
    for row in (
        *(presses.reaction, presses.races, presses.lamp, presses.strikes, crowd.crowd, sound.sound),
        *(footprint.footprint, start.start, screens.i2c, screens.score, store.store, chatter.chatter),
        *(scoreboard.scoreboard, large_store.large_store, tv.tv, settings.settings, pixels.pixels),
        *(power_on.power_on, wide.wide),
    )
}
# It takes the guest's CPU like any other loop, but QEMU skips a nop, so the host has little to do.
HOG_SOURCE = ".globl _start\n_start:\n.rept 400\nnop\n.endr\njmp _start\n"


def main(names: list[str]) -> int:
    if unknown := set(names) - set(ROWS):
        sys.exit(f"there is no row {min(unknown)}: choose from {', '.join(ROWS)}")
    set_up()
    print(HEADING, flush=True)
    met = True
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for lines in pool.map(measure, names or ROWS):
            print(*lines, sep="\n", flush=True)
            met &= all(line.met for line in lines)
    return 0 if met else 1


def set_up() -> None:
    with locked("bench"):
        wanted, installed = Path(__file__).with_name("peers.txt"), TOOLS / "peers.txt"
        if not (installed.exists() and installed.read_text() == wanted.read_text()):
            subprocess.run([sys.executable, "-m", "venv", "--clear", PEERS.parent], check=True)
            subprocess.run([PEERS / "pip", "install", "--quiet", "-r", wanted], check=True)
            installed.write_text(wanted.read_text())
        assemble = ["gcc", "-nostdlib", "-static", "-x", "assembler", "-o", HOG, "-"]
        subprocess.run(assemble, input=HOG_SOURCE, text=True, check=True)
        store.fill()


def measure(name: str) -> list[Line]:
    if name in ("i2c", "chatter", "large_store", "settings", "power_on", "wide"):  # no rig
        return ROWS[name]()
    if name == "start":
        start.install()
    modules = {"sound": {"snd-aloop": ""}, "tv": tv.MODULES, "pixels": pixels.MODULES}.get(name, {})
    share = [TOOLS, *tv.FONTS] if ROWS[name] is tv.tv else [TOOLS]
    try:
        return [Line(*line) for line in qemu.run(ROWS[name], share=share, seconds=3600, modules=modules)]
    except RuntimeError as error:  # the other rows are still worth having
        print(error, file=sys.stderr)
        return [Line(f"{name} did not finish", float("nan"), most=0)]


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
