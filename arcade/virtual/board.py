"""A cabinet made of models, wired as a config says."""

from collections.abc import Callable

from arcade.api.frame import lamp_order
from arcade.config.keys import Config, pins_of
from arcade.config.pins import Pin
from arcade.drivers.arduino.model import Uno
from arcade.drivers.audio.model import Loudspeaker
from arcade.drivers.digits.hc595_model import ShiftRegisters
from arcade.drivers.digits.tm1637_model import Tm1637
from arcade.drivers.lcd.model import CharacterDisplay
from arcade.drivers.oled.model import Panel
from arcade.names import COLOURS
from arcade.sounds.notes import Tune
from arcade.virtual.i2c import FakeBus
from arcade.virtual.pins import WiredFactory, WiredPin

_MIXES = {(): None, ("red",): "red", ("green",): "green", ("blue",): "blue", ("red", "green"): "yellow"}


class Board:
    def __init__(self, config: Config, clock: Callable[[], int]) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.on_sound: Callable[[str, Tune, int], None] = lambda source, notes, volume: None
        self.pins = WiredFactory(clock)
        self.bus = FakeBus(self._changed)
        self.speaker = Loudspeaker(
            lambda notes, volume: self.on_sound("speaker", notes, volume), self._changed, config
        )
        self.inputs = tuple(config.inputs)
        self.lamp_names = tuple(config.lamps)
        parts = {name for name in config.fitted() - {*self.inputs, "screen", "picture"} if "." not in name}
        self.parts = frozenset(parts | ({"lamps"} if config.lamps.keys() & COLOURS else set()))
        self.ports = self.pins.ports
        self.ports.on_change = self._changed
        self._config = config
        self._wires: dict[str, tuple[WiredPin, Pin]] = {
            key: (self.pins.pin(pin.gpio), pin) for key, pin in config.pins().items()
        }
        for key, (wire, _) in self._wires.items():
            if key.startswith(("lamps.", "rgb.", "digits.latch", "digits.enable")):
                wire.watchers.append(self._changed)
        for name in pins_of(config.inputs):
            self.set_input(name, False)

        self.registers = ShiftRegisters(lambda: self._active("digits.data"))
        self.tm1637 = None
        if config.digits and config.digits.model == "tm1637":
            self.tm1637 = Tm1637(self._wires["digits.clock"][0], self._wires["digits.data"][0], self._changed)
        elif config.digits:
            self._on_rise("digits.clock", self.registers.clock_rose)
            self._on_rise("digits.latch", self.registers.latch_rose)
        self.oled = self.lcd = self.arduino = None
        if config.oled:
            self.oled = Panel(config.oled.model, config.oled.height, config.oled.two_colour)
            self.bus.chips[config.oled.bus, config.oled.address] = self.oled
        if config.lcd:
            self.lcd = CharacterDisplay(config.lcd.columns, config.lcd.rows)
            self.bus.chips[config.lcd.bus, config.lcd.address] = self.lcd
        if config.arduino:
            self.arduino = Uno(lambda notes: self.on_sound("buzzer", notes, 100))
            self.bus.chips[config.arduino.bus, config.arduino.address] = self.arduino

    def set_input(self, name: str, closed: bool) -> None:
        """A contact can only pull a pin against its resistor. So one that is normally closed opens here."""
        if name not in self.inputs:
            raise KeyError(f"the cabinet has no input {name!r}: it has {', '.join(self.inputs)}")
        if f"inputs.{name}" not in self._wires:
            return self.ports.set_input(name, closed)
        wire, pin = self._wires[f"inputs.{name}"]
        level = closed == pin.active_high
        return wire.force(None if pin.pull == ("up" if level else "down") else level)

    @property
    def lamps(self) -> tuple[str, ...]:
        on_header = (name for name in pins_of(self._config.lamps) if self._active(f"lamps.{name}"))
        return lamp_order({*on_header, *self.ports.lit})

    @property
    def rgb(self) -> str | None:
        legs = tuple(leg for leg in pins_of(self._config.rgb) if self._active(f"rgb.{leg}"))
        return _MIXES.get(legs, "white")

    @property
    def digits(self) -> tuple[str, ...]:
        """Each digit's lit segments in alphabetical order, and then its point."""
        wiring = self._config.digits
        if self.tm1637:
            return self.tm1637.digits
        if not wiring or (wiring.enable and not self._active("digits.enable")):
            return ("",) * 4
        bit = {segment: 0x80 >> place for place, segment in enumerate(wiring.segments.split())}
        bit["."] = bit["dp"]
        return tuple(
            "".join(s for s in "abcdefg." if bool(byte & bit[s]) == (wiring.active == "high"))
            for byte in self.registers.outputs
        )

    def _active(self, key: str) -> bool:
        wire, pin = self._wires[key]
        return bool(wire.function == "output" and wire.state == pin.active_high)

    def _on_rise(self, key: str, act: Callable[[], None]) -> None:
        self._wires[key][0].watchers.insert(0, lambda: act() if self._active(key) else None)

    def _changed(self) -> None:
        self.on_change()
