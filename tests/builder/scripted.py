"""A builder who stands at a mock cabinet, and answers the set-up by pressing switches and watching lights."""

import re
from heapq import heappop, heappush
from random import Random

from arcade.api.frame import spell
from arcade.builder.setup.interview import set_up
from arcade.config.file import parse_config
from arcade.drivers.factory import Pins
from arcade.names import COLOURS, INPUTS, MS, SECOND
from arcade.runtime.computer import Computer
from arcade.virtual.board import Board

EIGHTS, DARK = ("abcdefg.",) * 4, ("",) * 4


def shuffled(seed):
    """The config of a whole cabinet on random pins, with mixed polarity and a random segment order."""
    random = Random(seed)
    gpios = random.sample(range(4, 28), 24)
    segments = random.sample(["a", "b", "c", "d", "e", "f", "g", "dp"], 8)
    text = ""
    for section, names in (("inputs", INPUTS), ("lamps", COLOURS), ("rgb", COLOURS[:3])):
        levels = [*random.choices(["low", "high"], k=len(names) - 2), "low", "high"]
        text += f"[{section}]\n"
        text += "".join(f'{name} = {{ pin = {gpios.pop()}, active = "{levels.pop()}" }}\n' for name in names)
    text += "[digits]\n" + "".join(f"{n} = {gpios.pop()}\n" for n in ("data", "clock", "latch", "enable"))
    return text + f'segments = "{" ".join(segments)}"\nactive = "{("low", "high")[seed % 2]}"\n'


class Builder:
    """The set-up's console, on virtual time. It knows which wires go to each part, but not in what order.

    `says` maps a piece of a question to what is typed, in turn, before the honest answer: a line,
    an exception to raise, or a function to call instead.
    """

    def __init__(self, wiring="", says=None):
        self.now = 0
        self.truth = parse_config(wiring)
        self.board = Board(self.truth, lambda: self.now)
        self.says = {piece: list(lines) for piece, lines in (says or {}).items()}
        self.chatter = [0.3, 0.2, 0.5, 0.4]  # ms between the edges that follow a contact's first
        self.holders = {}
        self.transcript = ""
        self.questions = 0
        self.named, self.claimed, self.driven = set(), set(), set()
        self._question = ""
        self._moves = []
        self._seen = []
        self._hand = None
        for gpio in range(28):
            self._guard(gpio)
        reserve = self.board.pins.reserve_pins
        self.board.pins.reserve_pins = lambda device, gpio: self.claimed.add(gpio) or reserve(device, gpio)

    def set_up(self, path):
        host = Computer(
            root=path.parent,
            open_pins=lambda name: Pins(self.board.pins, MS),
            holders=lambda: self.holders,
            open_bus=self.board.bus.open,
            clock=lambda: self.now,
        )
        set_up(path, self, host)

    def move(self, ms, name, closed):
        """Closes or opens a switch `ms` from now, with its bounce."""
        at = self.now + ms * MS
        for n, gap in enumerate([0, *self.chatter]):
            at += round(gap * MS)
            heappush(self._moves, (at, name, closed == (n % 2 == 0)))

    def say(self, text, end="\n"):
        self.transcript += text + end
        if end == " ":
            self._question, self._seen = text, []
            self.questions += 1

    def hear(self, seconds):
        assert self.now < 600 * SECOND and self.questions < 300, (
            f"the set-up is stuck:\n{self.transcript[-600:]}"
        )
        line = self._answer() if self._question else None
        if line is None:
            self._wait(round(seconds * SECOND))
        else:
            self.transcript += f"{line}\n"
            self._question = ""
        return line

    def _answer(self):
        question, board = self._question, self.board
        looking = not question.startswith("Hold") and "once more" not in question
        self._seen.append((set(board.lamps), self._legs(), board.digits) if looking else (None,) * 3)
        lamps, legs, digits = zip(*self._seen[-4:], strict=True)
        fresh = len(self._seen) == 1
        for piece, lines in self.says.items():
            if fresh and lines and piece in question:
                line = lines.pop(0)
                if isinstance(line, BaseException):
                    raise line
                return line(self) if callable(line) else line

        if held := re.match(r"Hold the (\w+)", question):
            if held[1] not in board.inputs:
                return "none"
            if fresh:
                self._hand = held[1]
                self.move(300, self._hand, True)
        elif "once more" in question:
            for ms, closed in ((200, False), (500, True), (600, False)) if fresh else ():
                self.move(ms, self._hand, closed)
        elif part := re.match(r"Which pins go to the (\w+)", question):
            gpios = [pin.gpio for key, pin in self.truth.pins().items() if key.startswith(part[1].lower())]
            return " ".join(map(str, sorted(gpios[:3]) + gpios[3:])) or "none"
        elif question.startswith("Drive"):
            self.named |= set(map(int, re.findall(r"GPIO(\d+)", question)))
            return "yes"
        elif "blinking" in question:
            lit = legs if "RGB" in question else lamps
            return None if len(lit) < 4 else "".join(set.union(*lit)) or "none"
        elif "flashing" in question:
            return None if len(digits) < 4 else _yes({*digits[-2:]} == {EIGHTS, DARK})
        elif "digits lit" in question:
            return _yes(board.digits == EIGHTS)
        elif colour := re.match(r"Does (\w+) still blink", question):
            is_rgb = self.transcript.rfind("RGB LED is blinking") > self.transcript.rfind("lamp is blinking")
            return None if len(lamps) < 4 else _yes(colour[1] in set.union(*(legs if is_rgb else lamps)))
        elif "segment" in question:
            return board.digits[0].replace(".", "dp") or "none"
        elif "1234" in question:
            return _yes(list(board.digits) == spell("1234"))
        elif screen := re.match(r"Is the .*(OLED|LCD|Arduino).* fitted", question):
            return _yes(getattr(self.truth, screen[1].lower()))
        else:
            assert question.startswith(("Is everything let go", "Write")), question
            return "yes"
        return None

    def _legs(self):
        legs = self.truth.rgb.pins().items() if self.truth.rgb else ()
        return {leg for leg, pin in legs if self.board.models["rgb"]._harness.is_active(pin)}

    def _wait(self, span):
        end = self.now + span
        while self._moves and self._moves[0][0] <= end:
            self.now, name, closed = heappop(self._moves)
            self.board.set_input(name, closed)
        self.now = end

    def _guard(self, gpio):
        """Fails the test at the instant that a pin becomes an output without leave."""
        pin = self.board.pins.pin(gpio)
        set_function = pin._set_function

        def watched(function):
            if function == "output":
                self.driven.add(gpio)
                if gpio not in self.named:
                    raise SystemExit(f"GPIO{gpio} was driven unasked")  # which no `except Exception` hides
            set_function(function)

        pin._set_function = watched


def _yes(true):
    return "yes" if true else "no"
