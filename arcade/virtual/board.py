"""A cabinet made of models, wired as a config says."""

from collections.abc import Callable
from typing import Any

from arcade.api.frame import lamp_order
from arcade.config.keys import Config, pins_of
from arcade.config.kinds import part_names
from arcade.config.pins import Pin
from arcade.drivers.factory import Pins
from arcade.drivers.fitting import Hardware
from arcade.names import Clock
from arcade.sounds.notes import Tune
from arcade.virtual.i2c import FakeBus
from arcade.virtual.pins import WiredFactory, WiredPin


class Board:
    """It is the `Harness` of its parts' models."""

    def __init__(self, config: Config, clock: Clock) -> None:
        self.config = config
        self.on_change: Callable[[], None] = lambda: None
        self.on_sound: Callable[[str, Tune, int], None] = lambda source, notes, volume: None
        self.on_fire: Callable[[str], None] = lambda name: None
        self.pins = WiredFactory(clock)
        self.bus = FakeBus(self.changed)
        self.ports = self.pins.ports
        self.ports.on_change = self.changed
        self.inputs = tuple(config.inputs)
        self.lamp_names = tuple(config.lamps)
        self.clock = clock
        self._leads: dict[int, WiredPin] = {
            pin.gpio: self.pins.pin(pin.gpio) for pin in config.pins().values()
        }
        self._switches, self._lamps = pins_of(config.inputs), pins_of(config.lamps)
        for name in self._switches:
            self.set_input(name, False)
        for pin in self._lamps.values():
            self.lead(pin).watchers.append(self.changed)
        self.models = {name: part.module("model").fit(part, self) for name, part in config.parts.items()}
        for name, place in config.i2c().items():
            if place in self.bus.chips:
                self.models[name].same_chip = self.bus.chips[place]
            self.bus.chips[place] = self.models[name]
        vars(self).update(dict.fromkeys(part_names()) | self.models)  # for tests, each by its part's name

    def hardware(self, window: int) -> Hardware:
        """For the drivers. `window` is how long an edge may be on its way to them."""
        return Hardware(Pins(self.pins, window), self.bus.open, self.clock, self.models)

    def set_input(self, name: str, closed: bool) -> None:
        """A contact can only pull a pin against its resistor. So one that is normally closed opens here."""
        if name not in self.inputs:
            raise KeyError(f"the cabinet has no input {name!r}: it has {', '.join(self.inputs)}")
        if not (pin := self._switches.get(name)):
            return self.ports.set_input(name, closed)
        level = closed == pin.active_high
        return self.lead(pin).force(None if pin.pull == ("up" if level else "down") else level)

    @property
    def lamps(self) -> tuple[str, ...]:
        on_header = (name for name, pin in self._lamps.items() if self.is_active(pin))
        on_pixels = model.lamps if (model := self.model_with("lamps")) else ()
        return lamp_order({*on_header, *self.ports.lit, *on_pixels})

    @property
    def pixels(self) -> list[str]:
        return model.colours if (model := self.model_with("colours")) else []

    @property
    def rgb(self) -> str | None:
        return model.colour if (model := self.model_with("colour")) else None

    @property
    def digits(self) -> tuple[str, ...]:
        """Each digit's lit segments in alphabetical order, and then its point."""
        return model.digits if (model := self.model_with("digits")) else ("",) * 4

    @property
    def speaker(self) -> Any:
        return self.model_with("programme")

    @property
    def text(self) -> str:
        """The words on the first screen, joined by single spaces."""
        screen = self.model_with("words")
        return " ".join(" ".join(screen.words() if screen else []).split())

    def model_with(self, reading: str) -> Any:
        """The first model whose class has this to read, or None."""
        return next((model for model in self.models.values() if hasattr(type(model), reading)), None)

    def lead(self, pin: Pin) -> WiredPin:
        return self._leads[pin.gpio]

    def is_active(self, pin: Pin) -> bool:
        lead = self.lead(pin)
        return bool(lead.function == "output" and lead.state == pin.active_high)

    def changed(self) -> None:
        self.on_change()

    def fired(self, name: str) -> None:
        self.on_fire(name)
        self.changed()

    def sounded(self, source: str, notes: Tune, volume: int) -> None:
        self.on_sound(source, notes, volume)
