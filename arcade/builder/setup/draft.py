"""The config as it is being learnt."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from arcade.api.settings import settings_of
from arcade.api.wired import needs_of
from arcade.config.clashes import sources
from arcade.config.file import load_config, parse_config
from arcade.config.keys import Config
from arcade.config.kinds import is_part, kind_of
from arcade.config.parts import RELAY, InputWiring, Key
from arcade.config.pins import Pin
from arcade.config.tables import OFF
from arcade.kit.header import part_name, place
from arcade.names import COLOURS, INPUTS, UserError, is_name
from arcade.runtime.catalogue import Catalogue
from arcade.storage.config_file import ConfigFile


class LearntConfig:
    """It edits the file itself, and not a Config, so all else stays as it was typed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.file = ConfigFile(path)
        self.old = old = load_config(path) if os.path.exists(path) else parse_config("")
        self.pins = old.pins()  # by key
        self.keys: dict[str, Key] = {}  # the inputs that were learnt on USB
        self.learnt: set[str] = set()  # the keys whose pins were seen to work
        self.buses = {name: part.bus_pins() for name, part in old.parts.items()}  # by the fitted part
        self.release_ms = old.timing.release_ms

        # What to ask for: the standard parts, the config's, and those that a game is waiting for.
        games = Catalogue(old).settings.items()
        needs = [need for game, options in games if options is not None for need in needs_of(game, options)]
        inputs = [*INPUTS, *old.inputs, *(need for need in needs if is_name(need) and not is_part(need))]
        needed_lamps = (need.removeprefix("lamps.") for need in needs if need.startswith("lamps."))
        lamps = [*COLOURS, *old.lamps, *filter(is_name, needed_lamps)]
        self.on_chips = [key for key, pin in sources(old).items() if isinstance(pin, Pin) and pin.chip]
        self.on_chips += old.pixel_runs()
        self.inputs = [name for name in dict.fromkeys(inputs) if f"inputs.{name}" not in self.on_chips]
        self.lamps = [n for n in dict.fromkeys(lamps) if f"lamps.{n}" not in self.on_chips and n != RELAY]

    def bus_pins(self) -> dict[int, str]:
        return {gpio: bus for pins in self.buses.values() for gpio, bus in pins.items()}

    def set(self, key: str, value: Any) -> None:
        self.file.unset(f"{key.partition('.')[0]}.{OFF}")
        self.file.set(key, value)

    def wire(self, key: str, pin: Pin) -> None:
        section, name = key.split(".")
        if section == "inputs":
            self._set_input(name, pin)
        elif section == "lamps":
            self.set(key, Config.lamps.spell(pin))
        else:
            self.set(key, settings_of(kind_of(section))[name].write(pin))
        self.pins[key] = pin
        self.learnt.add(key)

    def bind(self, key: str, button: Key) -> None:
        self._set_input(key.removeprefix("inputs."), button)
        self.pins.pop(key, None)
        self.keys[key] = button

    def remove(self, key: str) -> None:
        """Leaves out one pin, or a whole part."""
        self.set(key, False)
        self.buses.pop(key, None)
        self.pins = {k: pin for k, pin in self.pins.items() if key not in (k, k.split(".")[0])}

    def own_timing(self, name: str) -> Mapping[str, float]:
        return self.old.inputs[name].timing if name in self.old.inputs else {}

    def _set_input(self, name: str, source: Pin | Key) -> None:
        self.set(f"inputs.{name}", Config.inputs.spell(InputWiring(source, self.own_timing(name))))

    def settle(self) -> list[str]:
        """Leaves out whatever was skipped and has lost its pin to something else, and says so."""
        taken = {self.pins[key].gpio for key in self.learnt if key in self.pins}
        notes = []
        for key, pin in list(self.pins.items()):
            buses = (pins for name, pins in self.buses.items() if name != key.split(".")[0])
            if key in self.pins and key not in self.learnt and pin.gpio in taken.union(*buses):
                self.remove(lost := self._lost_with(key))
                notes.append(f"{place(pin.gpio)} is no longer the {part_name(key)}, so {lost} is now false.")
        for name, (source, _) in self.old.inputs.items():
            if source in self.keys.values() and (key := f"inputs.{name}") not in (*self.keys, *self.learnt):
                self.remove(key)
                notes.append(f"{source} is no longer the {part_name(key)}, so {key} is now false.")
        return notes

    def _lost_with(self, key: str) -> str:
        """The pin's own key, or its part's if that cannot do without it."""
        section, name = key.split(".")
        table = settings_of(Config)[section]
        try:
            table.read(table.write(getattr(self.old, section)) | {name: False}, section)
        except UserError:
            return section
        return key

    def check_writable(self) -> None:
        """So that nobody finds out after the last question."""
        folder = next(parent for parent in self.path.resolve().parents if os.path.exists(parent))
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise UserError(f"{self.path} cannot be written: use sudo, or name another file with --config")
