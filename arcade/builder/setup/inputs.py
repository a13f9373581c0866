"""Learns each input's pin, polarity and bounce. It drives nothing: it reads, and moves the weak pulls."""

import math
from collections.abc import Iterable
from contextlib import closing, suppress
from itertools import pairwise
from typing import Any, NamedTuple

from gpiozero import InputDevice as InputPin

from arcade.builder.setup.draft import LearntConfig
from arcade.config.parts import Key
from arcade.config.pins import I2C_PINS, Pin
from arcade.drivers.buttons import StampedButton
from arcade.drivers.evdev import InputDevice, Node, nodes
from arcade.kit.header import is_normally_closed, part_name, place
from arcade.kit.interview import Console, confirm
from arcade.names import MS
from arcade.runtime.computer import Computer

SETTLE_SECONDS = 0.03  # six time constants of a 50k pull into a button's 100 nF
STEADY = 3  # looks that must agree, since a pin with an LED on it can hover at the threshold
QUIET = 30 * MS  # edges closer than this are one contact bouncing, since no finger is as quick

Tie = bool | None  # the level that something holds a pin at, or None if it follows the pull


class _Typed(Exception):
    """The builder typed a line instead of pressing."""


class Bounce(NamedTuple):
    lasts: int  # from the first edge of a press or release to its last
    gap: int  # the longest that the contact was open within that


def bounce_of(edges: list[tuple[int, bool]]) -> Bounce:
    """`edges` are stamps in order, each with whether the contact closed."""
    lasts = gap = run = 0
    for (before, closed), (after, _) in pairwise(edges):
        run = run + after - before if after - before < QUIET else 0
        lasts = max(lasts, run)
        if run and not closed:
            gap = max(gap, after - before)
    return Bounce(lasts, gap)


class Listener:
    def __init__(self, console: Console, draft: LearntConfig, factory: Any, computer: Computer) -> None:
        self.switches: set[int] = set()  # every pin that moved under a hand, whether or not it was learnt
        self._console = console
        self._draft = draft
        self._factory = factory
        self._clock = computer.clock
        self._pads = Pads(computer)
        self._devices: dict[int, Any] = {}
        self._rest: dict[int, Tie] = {}

    def learn(self, gpios: Iterable[int]) -> None:
        while not confirm(self._console, "Is everything let go, and the ball off the table?"):
            pass
        self._console.say("Hold each one down until it is found. Lamps and digits may glimmer meanwhile.")
        self._console.say("Or type: Enter to skip it, none if it is not fitted, done to skip the rest.")
        try:
            for gpio in gpios:
                self._open(gpio)
            self._pads.open(self._console)
            for name in self._draft.inputs:
                if not self._learn_one(f"inputs.{name}"):
                    break
        finally:
            self._pads.close()
            for device in self._devices.values():
                device.close()

    def _open(self, gpio: int) -> None:
        try:
            self._devices[gpio] = InputPin(gpio, pull_up=True, pin_factory=self._factory)
        except Exception as error:  # each pin factory has errors of its own
            self._console.say(f"  {place(gpio)} cannot be watched ({error}).")

    def _learn_one(self, key: str) -> bool:
        """Returns whether to go on to the next."""
        while True:
            try:
                self._rest = self._rest or self._steady()
                self._console.say(f"Hold the {part_name(key)}.", end=" ")
                if isinstance(found := self._find(), Key):
                    self._console.say(f"{found}, on USB.")
                    self._draft.bind(key, found)
                elif found:
                    self._keep(key, found, self._measure(found))
                if found:
                    return True
            except _Typed as typed:
                word = str(typed)
                if word in ("n", "no", "none"):
                    self._draft.remove(key)
                self._warn_if_unwired(key)
                if word in ("", "s", "skip", "n", "no", "none", "d", "done"):
                    return word not in ("d", "done")
                self._console.say("  Please hold it, or type Enter, none or done.")

    def _warn_if_unwired(self, key: str) -> None:
        pin = self._draft.pins.get(key)
        if pin and is_normally_closed(pin) and self._rest.get(pin.gpio, False) is None:
            self._console.say(
                f"  Nothing holds {place(pin.gpio)}, as a normally closed switch would: its wire may be off."
            )

    def _find(self) -> Pin | Key | None:
        while not (moved := self._moved()):
            if button := self._pads.pressed():
                if button not in self._draft.keys.values():
                    return button
                self._console.say(f"\n  {button} is taken. Let go.")
                return None
        self.switches |= moved.keys()
        (gpio, tie), *others = moved.items()
        owners = {self._draft.pins[key].gpio: key for key in self._draft.learnt}
        if others:
            trouble = f"{' and '.join(map(place, moved))} moved together: hold one only, or look for a short"
        elif gpio in owners:
            trouble = f"That is the {part_name(owners[gpio])}"
        elif tie is None or (tie and gpio in I2C_PINS[1]):  # something held it at rest, and has let go
            to_ground = not self._rest[gpio]
            return Pin(gpio, to_ground, "up" if to_ground else "down")
        else:
            return Pin(gpio, tie)
        self._console.say(f"\n  {trouble}. Let go.")
        self._await_rest(moved)
        return None

    def _await_rest(self, moved: dict[int, Tie]) -> None:
        """Gives the hand a few seconds. A pin that stays as it is has found its true rest."""
        for _ in range(20):
            if not self._moved().keys() & moved.keys():
                return
        self._rest |= self._moved()

    def _measure(self, pin: Pin) -> Bounce:
        """Watches a release and another press through the daemon's own driver, which confirms the pin."""
        self._console.say(f"{place(pin.gpio)}. Let go, and press it once more.", end=" ")
        edges: list[tuple[int, bool]] = []
        self._devices.pop(pin.gpio).close()
        try:
            switch = StampedButton(
                "", pin, self._factory, self._clock, lambda at, _, shut: edges.append((at, shut))
            )
            with closing(switch):
                began = self._clock()
                while (
                    switch.is_closed()
                    or not _pressed_anew(began, edges)
                    or self._clock() - edges[-1][0] < QUIET
                ):
                    self._wait()
        finally:
            self._open(pin.gpio)
        return bounce_of(edges)

    def _keep(self, key: str, pin: Pin, bounce: Bounce) -> None:
        self._draft.wire(key, pin)
        level = "high" if pin.active_high else "low"
        kind = "Normally closed" if is_normally_closed(pin) else f"Active {level}"
        self._console.say(f"{kind}, bounces for {bounce.lasts / MS:.1f} ms.")
        needed = math.ceil(1.5 * bounce.gap / MS)
        if own := self._draft.own_timing(key.removeprefix("inputs.")).get("release_ms"):
            if needed > own:  # it may be a spinner, whose turns look like bounce, so the builder decides
                self._console.say(f"  If it counts twice, raise its own release_ms from {own:g} to {needed}.")
        elif needed > self._draft.release_ms:
            self._draft.release_ms = needed
            self._draft.set("timing.release_ms", needed)
            self._console.say(f"  It could count twice, so timing.release_ms goes up to {needed}.")

    def _moved(self) -> dict[int, Tie]:
        now = self._steady()
        for gpio, tie in now.items():
            self._rest.setdefault(gpio, tie)
        return {gpio: tie for gpio, tie in now.items() if tie != self._rest[gpio]}

    def _steady(self) -> dict[int, Tie]:
        first, *later = (self._look() for _ in range(STEADY))
        return {gpio: tie for gpio, tie in first.items() if all(look[gpio] == tie for look in later)}

    def _look(self) -> dict[int, Tie]:
        """A switch to ground shows only against a pull-up, and one to 3V3 only against a pull-down."""
        down, up = self._levels("down"), self._levels("up")
        return {gpio: up[gpio] if up[gpio] == down[gpio] else None for gpio in up}

    def _levels(self, pull: str) -> dict[int, bool]:
        for gpio, device in self._devices.items():
            if gpio not in I2C_PINS[1]:  # whose pull-ups are soldered on
                device.pin.pull = pull
        self._wait()
        return {gpio: bool(device.pin.state) for gpio, device in self._devices.items()}

    def _wait(self) -> None:
        if (line := self._console.hear(SETTLE_SECONDS)) is not None:
            raise _Typed(line.strip().lower())


def _pressed_anew(began: int, edges: list[tuple[int, bool]]) -> bool:
    """Whether the contact has closed after a rest, and not merely bounced as it was let go."""
    steps = pairwise([(began, False), *edges])
    return any(closed and after - before >= QUIET for (before, _), (after, closed) in steps)


class Pads:
    """Watches USB encoders and gamepads. Keyboards are left alone: one is being typed on."""

    def __init__(self, computer: Computer) -> None:
        self._computer = computer
        self._devices: dict[Node, InputDevice] = {}
        self._down: set[Key] = set()

    def open(self, console: Console) -> None:
        for node in nodes(self._computer.root):
            buttons = [name for name in node.buttons if not name.startswith("KEY_")]
            if buttons and node.buttons.isdisjoint({"KEY_A", "BTN_LEFT"}):
                try:
                    self._devices[node] = self._computer.open_usb(node, buttons)
                    console.say(f"The buttons of {node.name} count too.")
                except OSError as error:
                    console.say(f"  {node.name} cannot be watched ({error.strerror}): join the input group.")
        self.pressed()  # a gamepad's trigger rests at one end of its axis

    def pressed(self) -> Key | None:
        """A button that has gone down since the last call."""
        was, self._down = self._down, set()
        for node, device in self._devices.items():
            with suppress(OSError):  # it was unplugged
                self._down |= {Key(name, self._which(node)) for name, is_down in device.state() if is_down}
        return min(self._down - was, default=None)

    def close(self) -> None:
        for device in self._devices.values():
            device.close()

    def _which(self, node: Node) -> str:
        """Two encoders of one make differ only by their sockets."""
        if len(self._devices) == 1:
            return ""
        return node.port if [other.name for other in self._devices].count(node.name) > 1 else node.name
