"""sigrok's reading of a MAX7219's three wires, and a stopwatch on them. An edge is (ns, wire, level)."""

import subprocess

from tests import needs

WIRES = ("DIN", "CLK", "LOAD")
# The datasheet's least times in ns, from one edge to the next such: tCP, tCH, tCL, tDS, tCSS, tLDCK and tCSW.
LEAST = {
    (("CLK", True), ("CLK", True)): 100,
    (("CLK", True), ("CLK", False)): 50,
    (("CLK", False), ("CLK", True)): 50,
    (("DIN", True), ("CLK", True)): 25,
    (("DIN", False), ("CLK", True)): 25,
    (("LOAD", False), ("CLK", True)): 25,
    (("LOAD", True), ("CLK", True)): 50,
    (("LOAD", True), ("LOAD", False)): 50,
}


def margins(edges):
    """By how much the shortest of each time exceeds its least."""
    last, found = {}, {}
    for at, *edge in edges:
        for (first, then), least in LEAST.items():
            if then == tuple(edge) and first in last:
                found[first, then] = min(found.get((first, then), at), at - last[first] - least)
        last[tuple(edge)] = at
    return found


def decoded(edges, folder):
    lines = ["$timescale 1 ns $end", *(f"$var wire 1 {wire} {wire} $end" for wire in WIRES)]
    lines += ["$enddefinitions $end", "#0 0DIN 0CLK 1LOAD"]
    lines += [f"#{at - edges[0][0] + 1000} {level:d}{wire}" for at, wire, level in edges]
    (capture := folder / "max7219.vcd").write_text(
        "\n".join([*lines, f"#{edges[-1][0] - edges[0][0] + 2000}", ""])
    )
    command = [needs.program("sigrok-cli", "sigrok-cli"), "-I", "vcd:compress=1000", "-i", capture]
    command += ["-P", "spi:clk=CLK:mosi=DIN:cs=LOAD,max7219", "-A", "max7219"]
    return [line.partition(": ")[2] for line in subprocess.check_output(command, text=True).splitlines()]


def clocked(transfers):
    """The edges that an SPI controller makes of (Hz, bytes) in mode 0."""
    edges = []
    for hz, data in transfers:
        changes = [("LOAD", False)]
        for bit in "".join(f"{byte:08b}" for byte in data):
            changes += [("DIN", bit == "1"), ("CLK", True), ("CLK", False)]
        start = edges[-1][0] if edges else 0
        edges += [(start + n * 10**9 // (3 * hz), *c) for n, c in enumerate([*changes, ("LOAD", True)], 1)]
    return edges
