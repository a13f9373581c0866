"""Every key of the config, with its default and its range. A game's own keys are in its class."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from arcade.api.settings import Configurable, Setting, settings_of
from arcade.config.audio import AudioKeys
from arcade.config.bridges import Homey, Mqtt
from arcade.config.hours import Hours
from arcade.config.parts import DigitKeys, DigitsPart, Input, InputKeys, NamedInputs, NamedLamps, RgbKeys
from arcade.config.pins import Gpio, Pin
from arcade.config.screens import ArduinoKeys, LcdPart, OledKeys, OnI2c
from arcade.config.tables import Part, Table
from arcade.config.web import Owner, Web
from arcade.names import COLOURS, INPUTS, MS, Debounce, InputTiming
from arcade.text.language import ENGLISH, languages

FORMAT = 1


def pins_of(section: Configurable | Mapping[str, Input | Pin] | None) -> dict[str, Pin]:
    """Those of a section's pins that are on the header, by name."""
    if not isinstance(section, Mapping):
        section = {name: getattr(section, name) for name in settings_of(type(section))}
    sources = {name: part.source if isinstance(part, Input) else part for name, part in section.items()}
    return {name: pin for name, pin in sources.items() if isinstance(pin, Pin) and not pin.chip}


class Timing(Configurable):
    noise_ms = InputKeys.noise_ms
    release_ms = InputKeys.release_ms
    hold_ms = Setting(2000, low=500, high=10_000)

    def debounce(self) -> Debounce:
        return Debounce(round(self.noise_ms * MS), round(self.release_ms * MS), self.hold_ms * MS)


class MenuKeys(Configurable):
    start_hold_ms = Setting(1000, low=200, high=10_000)
    list_idle_s = Setting(30, low=5, high=3600)
    game_over_s = Setting(60, low=10, high=3600)
    initials_after_s = Setting(5, low=1, high=3600)
    initials_idle_s = Setting(20, low=5, high=3600)
    attract_s = Setting(60, low=1, high=86_400)
    dark_s = Setting(600, low=1, high=86_400)
    quiet_hours = Hours()
    service = Setting(True)


class Recordings(Configurable):
    max_mb = Setting(50, low=1, high=10_000)


class Config(Configurable):
    format = Setting(FORMAT, low=1, high=FORMAT)
    defaults = Setting(True)  # whether a pin or screen that the file does not mention is fitted
    language = Setting(ENGLISH, choices=languages())
    gpio = Table(Gpio)
    inputs = NamedInputs()
    lamps = NamedLamps()
    rgb = Part(RgbKeys)
    digits = DigitsPart(DigitKeys)
    oled = Part(OledKeys)
    lcd = LcdPart()
    arduino = Part(ArduinoKeys)
    audio = Part(AudioKeys)
    timing = Table(Timing)
    menu = Table(MenuKeys)
    recordings = Part(Recordings)
    homey = Table(Homey)
    mqtt = Table(Mqtt)
    web = Table(Web)
    owner = Table(Owner)

    path: Path | None = None  # the file that this came from
    games: dict[str, Any]  # each game's table as it was typed. The catalogue knows the games, and checks it
    games_folder: Path | None

    def pins(self) -> dict[str, Pin]:
        """Every fitted pin of the header, by its key."""
        tables = ("inputs", "lamps", "rgb", "digits")
        return {f"{key}.{name}": pin for key in tables for name, pin in pins_of(getattr(self, key)).items()}

    def debounce(self) -> Debounce:
        """The timing of every input."""
        usual = self.timing.debounce()
        own: dict[str, InputTiming] = {}
        for name, (_, timing) in self.inputs.items():
            if timing or name not in INPUTS:
                spans = {key.removesuffix("_ms"): round(ms * MS) for key, ms in timing.items()}
                own[name] = usual.of(name)._replace(**spans)
        return usual._replace(own=own)

    def screens(self) -> dict[str, OnI2c]:
        """Every fitted screen, by its key."""
        return {key: part for key in ("oled", "lcd", "arduino") if (part := getattr(self, key))}

    def fitted(self) -> frozenset[str]:
        """The inputs and parts that the cabinet has, in the words of a game's `needs`."""
        parts = {
            "lamps": self.lamps.keys() >= {*COLOURS},
            "rgb": self.rgb,
            "digits": self.digits,
            "oled": self.oled,
            "arduino": self.arduino,
            "lcd": self.lcd,
            "screen": self.screens(),
            "picture": self.oled or self.arduino,
            "audio": self.audio,
        }
        lamps = (f"lamps.{name}" for name in self.lamps)
        return frozenset({*self.inputs, *lamps, *(name for name, part in parts.items() if part)})
