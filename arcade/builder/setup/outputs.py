"""Learns the lamps, and serves the parts' questions. Every driven pin has come through `name_pins`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import cycle
from typing import Any

from arcade.builder.setup.draft import LearntConfig
from arcade.config.kinds import Part
from arcade.config.pins import Pin, read_gpio
from arcade.drivers.lamps import output
from arcade.kit.header import part_name, place
from arcade.kit.interview import AGAIN, Console, Skipped, T, ask, choose, confirm
from arcade.names import UserError


class OutputFinder:
    def __init__(
        self, console: Console, draft: LearntConfig, factory: Any, barred: Mapping[int, str]
    ) -> None:
        """`barred` are the pins that must not be driven whatever the builder says, each with the reason."""
        self.console = console
        self.config = draft.old
        self._draft = draft
        self.factory = factory
        self._barred = barred

    def lamps(self) -> None:
        if not (names := self._draft.lamps):
            return
        gpios = self.name_pins("Which pins go to the lamps, in any order?", range(1, len(names) + 1))
        found = self.identify(gpios, names, "Which lamp is blinking?")
        for name in names:
            if name in found:
                self._draft.wire(f"lamps.{name}", found[name])
            elif f"lamps.{name}" in self._draft.pins:
                self._draft.remove(f"lamps.{name}")

    def part(self, kind: type[Part]) -> None:
        if (answers := kind.module("questions").learn(self)) is None:
            return self._draft.remove(kind.name)
        for name, answer in answers.items():
            key = f"{kind.name}.{name}"
            if isinstance(answer, Pin):
                self._draft.wire(key, answer)
            elif answer is None:
                self._draft.file.unset(key)
            elif answer is False:
                self._draft.remove(key)
            else:
                self._draft.set(key, answer)
        return None

    def name_pins(self, question: str, counts: Sequence[int]) -> list[int]:
        while True:
            answer = ask(self.console, f"{question} [pins/none/skip]")
            if answer in ("", "s", "skip"):
                raise Skipped
            if answer in ("n", "no", "none"):
                return []
            try:
                gpios = [read_gpio(word, "pins") for word in answer.replace(",", " ").split()]
                self._check(gpios, counts)
            except UserError as error:
                self.console.say(f"  {error}.")
                continue
            for key, pin in self._draft.pins.items():
                if pin.gpio in gpios and key.startswith("inputs."):
                    self.console.say(f"  Careful: the config has the {part_name(key)} on {place(pin.gpio)}.")
            # The two numberings are easily confused, so both are read back.
            if confirm(self.console, f"Drive {', '.join(map(place, gpios))}?"):
                return gpios

    def _check(self, gpios: list[int], counts: Sequence[int]) -> None:
        learnt = {self._draft.pins[key].gpio: f"it is the {part_name(key)}" for key in self._draft.learnt}
        for gpio in gpios:
            if reason := learnt.get(gpio) or self._barred.get(gpio):
                raise UserError(f"{place(gpio)} will not be driven: {reason}")
        if len(set(gpios)) != len(gpios) or len(gpios) not in counts:
            raise UserError(
                f"Please give {counts[0]}{f' to {counts[-1]}' if counts[1:] else ''} different pins"
            )

    def identify(self, gpios: list[int], colours: Sequence[str], question: str) -> dict[str, Pin]:
        """Both levels in turn show a lamp whichever lights it. The high one alone then tells which."""
        found: dict[str, Pin] = {}
        waiting = list(gpios)
        while waiting:
            gpio = waiting.pop(0)
            with self._pulsing(gpio, (True, None, False, None)) as pulse:
                colour = choose(self.console, question, (*colours, "none"), pulse)
            if colour == "none":
                self.console.say(f"  Check the LED on {place(gpio)}: it may be the wrong way round.")
            elif colour in found:
                self.console.say(AGAIN)
                found, waiting = {}, list(gpios)
            else:
                with self._pulsing(gpio, (True, None, None, None)) as pulse:
                    found[colour] = Pin(gpio, confirm(self.console, f"Does {colour} still blink?", pulse))
        if gpios and not found:
            raise Skipped
        return found

    @contextmanager
    def _pulsing(self, gpio: int, levels: Sequence[bool | None]) -> Iterator[Callable[[bool], None]]:
        """Each call drives the next level, or at None lets go of the pin, as it is when nothing runs.

        Neither level is ever held, since either might switch a solenoid on.
        """
        turns = cycle(levels)

        def pulse(_: bool) -> None:
            driven.close()
            if (level := next(turns)) is not None:  # an output begins at its inactive level
                driven.enter_context(self.claim(output, Pin(gpio, not level), self.factory))

        with ExitStack() as driven:
            yield pulse

    def claim(self, driver: Callable[..., T], *args: Any) -> T:
        try:
            return driver(*args)
        except Exception as error:  # each pin factory has errors of its own
            self.console.say(f"  A pin cannot be claimed ({error}): arcade doctor may say why.")
            raise Skipped from None
