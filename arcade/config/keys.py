"""Every key of the config, with its default and its range. A game's own keys are in its class."""

from collections.abc import Mapping
from copy import copy
from pathlib import Path
from typing import Any

from arcade.api.roles import Roles
from arcade.api.settings import Configurable, Setting
from arcade.config.bridges import Homey, Mqtt
from arcade.config.hotspot import Hotspot
from arcade.config.hours import Hours, Zone
from arcade.config.kinds import Part, PartTables
from arcade.config.parts import InputKeys, InputWiring, NamedInputs, NamedLamps
from arcade.config.pins import Gpio, Pin
from arcade.config.pixel_runs import PixelRun
from arcade.config.roles import InputName, roles_of
from arcade.config.tables import OptionalTable, Table
from arcade.config.web import Owner, Web
from arcade.names import COLOURS, INPUTS, LONGEST_TAP, MS, Debounce, InputTiming
from arcade.text.language import ENGLISH, languages, phrase

FORMAT = 1


def pins_of(section: Mapping[str, InputWiring | Pin | PixelRun]) -> dict[str, Pin]:
    """Those of these inputs or lamps that are on the header, by name."""
    sources = {name: part.source if isinstance(part, InputWiring) else part for name, part in section.items()}
    return {name: pin for name, pin in sources.items() if isinstance(pin, Pin) and not pin.chip}


class Timing(Configurable):
    noise_ms = InputKeys.noise_ms
    release_ms = InputKeys.release_ms
    hold_ms = Setting(
        2000,
        low=500,
        high=10_000,
        label=phrase("Hold to leave a game"),
        unit=phrase("{n} ms"),
        help=phrase("How long the black button is held."),
    )

    def debounce(self) -> Debounce:
        noise, release = round(self.noise_ms * MS), round(self.release_ms * MS)
        return Debounce(noise, release, self.hold_ms * MS, tap=LONGEST_TAP)


class MenuKeys(Configurable):
    choose = InputName(
        "",
        label=phrase("Button that chooses"),
        help=phrase("Unless you name one, it is green, or else a switch called start, or else black."),
    )
    next = InputName("", label=phrase("Button for the next"), help=phrase("Unless you name one, it is blue."))
    previous = InputName(
        "", label=phrase("Button for the previous"), help=phrase("Unless you name one, it is red.")
    )
    back = InputName(
        "", label=phrase("Button that goes back"), help=phrase("Unless you name one, it is yellow.")
    )
    start_hold_ms = Setting(
        1000,
        low=200,
        high=10_000,
        label=phrase("Hold to start a game"),
        unit=phrase("{n} ms"),
        help=phrase("How long the black button is held."),
    )
    list_idle_s = Setting(30, low=5, high=3600, label=phrase("Leave a list after"), unit=phrase("{n} s"))
    game_over_s = Setting(
        60, low=10, high=3600, label=phrase("Leave a finished game after"), unit=phrase("{n} s")
    )
    signing = Setting(
        "today",
        choices=("today", "top_ten", "off"),
        words={
            "today": phrase("Today's top ten too"),
            "top_ten": phrase("The top ten of all time"),
            "off": phrase("Nobody"),
        },
        label=phrase("Who signs a score"),
        help=phrase("With nobody signing, a queue waits at most 2 s between games."),
    )
    initials_after_s = Setting(
        5, low=1, high=3600, label=phrase("Ask for initials after"), unit=phrase("{n} s")
    )
    initials_idle_s = Setting(
        20, low=5, high=3600, label=phrase("Wait for initials for"), unit=phrase("{n} s")
    )
    attract_s = Setting(
        60, low=1, high=86_400, label=phrase("Start the light show after"), unit=phrase("{n} s")
    )
    dark_s = Setting(600, low=1, high=86_400, label=phrase("Go dark after"), unit=phrase("{n} s"))
    quiet_hours = Hours(
        label=phrase("Quiet hours"),
        help=phrase("No sound is played between these times, such as 22:00-07:00."),
    )
    service = Setting(
        True,
        label=phrase("Show the service menu"),
        help=phrase("Before you hide it, set your own sign-in code, or you will need the card to sign in."),
    )

    def given_roles(self) -> dict[str, str]:
        return {role: getattr(self, role) for role in Roles._fields}


class Recordings(Configurable):
    max_mb = Setting(
        50,
        low=1,
        high=10_000,
        label=phrase("Space for recordings"),
        unit=phrase("{n} MB"),
        help=phrase("The oldest are deleted to stay within it."),
    )


class Config(Configurable):
    format = Setting(FORMAT, low=1, high=FORMAT)
    defaults = Setting(True)  # whether a pin or screen that the file does not mention is fitted
    language = Setting(
        ENGLISH,
        choices=languages(),
        label=phrase("Language"),
        help=phrase("For the cabinet's screens and for these pages."),
    )
    timezone = Zone(
        "",
        label=phrase("Time zone"),
        help=phrase(
            "Such as Asia/Seoul, for the day and the quiet hours. Unless you name one, it is the system's."
        ),
    )
    keyboard = Setting(
        False,
        label=phrase("Play on a keyboard too"),
        help=phrase("Q, C, M and P are the four colours, and the space bar is black."),
    )
    gpio = Table(Gpio, label=phrase("Pins"))
    inputs = NamedInputs(
        label=phrase("Switches"), help=phrase("Choose the pin that each button or switch is wired to.")
    )
    lamps = NamedLamps(label=phrase("Lamps"), help=phrase("Choose the pin that each lamp is wired to."))
    _part_tables = PartTables()
    timing = Table(Timing, label=phrase("Timing of presses"))
    menu = Table(MenuKeys, label=phrase("Menu"), help=phrase("The waits are counted from the last press."))
    recordings = OptionalTable(
        Recordings,
        label=phrase("Recordings"),
        help=phrase("Each game is recorded, so that it can be replayed."),
    )
    homey = Table(Homey, label=phrase("Homey"))
    mqtt = Table(Mqtt, label=phrase("Home Assistant and MQTT"))
    web = Table(Web, label=phrase("These pages"))
    hotspot = OptionalTable(
        Hotspot,
        label=phrase("The cabinet's own Wi-Fi"),
        help=phrase("It opens when no known network has answered for a minute."),
        is_on=False,
    )
    owner = Table(Owner, label=phrase("Service menu"))

    path: Path | None = None  # the file that this came from
    text = ""  # of that file, in which a problem's line is looked up
    games: dict[str, Any]  # each game's table as it was typed. The catalogue knows the games, and checks it
    games_folder: Path | None
    tables: dict[str, Any]  # each part's and each game's as it was typed, even if it is switched off
    audio: Any  # the one part whose keys the cabinet reads too, for the volume and the sound files

    def __init__(self, values: Mapping[str, Any] | None = None) -> None:
        super().__init__(values)
        # A running cabinet's tables are changed in place, so none may be the default that all configs share.
        every = {name: copy(part) for name, part in self._part_tables.values(self._values).items()}
        tables = (name for name, each in vars(Config).items() if isinstance(each, Table | OptionalTable))
        vars(self).update({name: copy(getattr(self, name)) for name in tables})
        vars(self).update(every)  # each is an attribute, as any other table is, and None if it is not fitted
        self.parts = {name: part for name, part in every.items() if part}  # those that are fitted

    def pins(self) -> dict[str, Pin]:
        """Every fitted pin of the header, by its key."""
        tables = {"inputs": pins_of(self.inputs), "lamps": pins_of(self.lamps)}
        tables |= {name: part.pins() for name, part in self.parts.items()}
        return {f"{table}.{name}": pin for table, pins in tables.items() for name, pin in pins.items()}

    def i2c(self) -> dict[str, tuple[int, int]]:
        """The bus and the address of each part that is on I2C."""
        return {name: place for name, part in self.parts.items() if (place := part.i2c())}

    def pixel_count(self) -> int:
        return sum(part.pixel_count() for part in self.parts.values())

    def pixel_runs(self) -> dict[str, PixelRun]:
        """The lamps and the parts that are on pixels, by their keys."""
        runs = {f"lamps.{name}": run for name, run in self.lamps.items() if isinstance(run, PixelRun)}
        return runs | {name: run for name, part in self.parts.items() if (run := part.pixel_run())}

    def strip(self) -> list[int]:
        """The pixels that are left for games to draw on."""
        taken = {pixel for run in self.pixel_runs().values() for pixel in run.pixels}
        return [pixel for pixel in range(self.pixel_count()) if pixel not in taken]

    def debounce(self) -> Debounce:
        """The timing of every input."""
        usual = self.timing.debounce()
        own: dict[str, InputTiming] = {}
        for name, (_, timing) in self.inputs.items():
            if timing or name not in INPUTS:
                spans = {key.removesuffix("_ms"): round(ms * MS) for key, ms in timing.items()}
                own[name] = usual.of(name)._replace(**spans)
        return usual._replace(own=own)

    def roles(self) -> Roles:
        return roles_of(self.menu.given_roles(), self.inputs)

    def screens(self) -> dict[str, Part]:
        """Every fitted screen, by its key."""
        return {name: part for name, part in self.parts.items() if part.role == "screen"}

    def fitted(self) -> frozenset[str]:
        """The inputs and parts that the cabinet has, in the words of a game's `needs`."""
        lamps = [f"lamps.{name}" for name in self.lamps] + ["lamps"] * (self.lamps.keys() >= {*COLOURS})
        offered = (part.offers() for part in self.parts.values() if not part.pixel_count() or self.strip())
        return frozenset(self.inputs).union(lamps, *offered)
