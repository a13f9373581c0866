"""What pinball is before it is played: its settings, and what its table asks of the cabinet."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from arcade import File, Frame, Game, Now, Option, Setting, phrase, say
from arcade.games.pinball import lamps, screens
from arcade.games.pinball.tables import cabinet
from arcade.games.pinball.tables.file import CLASSIC, MAX_KIB, parse_table
from arcade.games.pinball.tables.model import PinballTable


class PinballSetup(Game):
    players = Option(1, (1, 2, 3, 4), label=phrase("Players"))
    balls = Option(1, (1, 2, 3, 4, 5), scoring=True, label=phrase("Balls"))
    ball_save = Option(
        0, (0, 3, 5, 10, 15, 20, 30), high=300, scoring=True, label=phrase("Ball save"), unit=phrase("{n} s")
    )
    table = File(parse_table, CLASSIC, scoring=PinballTable.scoring, max_kib=MAX_KIB, label=phrase("Table"))
    launch_on = Setting(
        "press",
        choices=("press", "release"),
        label=phrase("A ball starts"),
        words={"press": phrase("As the launch switch closes"), "release": phrase("As it opens")},
    )
    greeting = Setting[tuple[str, ...]]((), most=4, label=phrase("Greeting"))
    music = Setting(True, label=phrase("Music"))
    strike1_points = Setting(100, scoring=True, label=phrase("First strike"))
    strike2_points = Setting(200, scoring=True, label=phrase("Second strike"))
    strike3_points = Setting(300, scoring=True, label=phrase("Third strike"))
    strike4_points = Setting(1000, scoring=True, label=phrase("Fourth strike"))
    ms_per_point = Setting(100, scoring=True, label=phrase("Time for a point"), unit=phrase("{n} ms"))
    tilt_warnings = Setting(2, high=9, scoring=True, label=phrase("Tilt warnings"))
    tilt_settle_ms = Setting(
        0, high=10_000, label=phrase("Time for the tilt to settle"), unit=phrase("{n} ms")
    )
    idle_s = Setting(300, low=10, high=3600, label=phrase("A ball is lost after"), unit=phrase("{n} s"))
    dark_s = Setting(600, low=10, high=86_400, label=phrase("Goes dark after"), unit=phrase("{n} s"))

    @classmethod
    def table_of(cls, options: Mapping[str, Any]) -> PinballTable:
        return cls.table.parsed(options.get("table"))

    @classmethod
    def parts_needed(cls, options: Mapping[str, Any]) -> Collection[str]:
        table = cls.table_of(options)
        movers = (f"coils.{name} or servos.{name}" for name in table.movers)
        return (*dict.fromkeys(["launch", "drain", *table.switches, *table.rotators]), *movers)

    @classmethod
    def parts_used(cls, options: Mapping[str, Any]) -> Collection[str]:
        table = cls.table_of(options)
        return ("tilt", "lamps.flippers", *table.members, *(f"lamps.{lamp}" for lamp in lamps.all_of(table)))

    @classmethod
    def parts_opening(cls, options: Mapping[str, Any]) -> Collection[str]:
        return ("launch",) if options.get("launch_on") == "release" else ()

    @classmethod
    def waiting_frame_for(cls, options: Mapping[str, Any]) -> Frame:
        table = cls.table_of(options)  # one that serves its balls has none to launch until a game begins
        hint = phrase("{choose}: start") if table.serve else say("Launch a ball")
        return Frame(screens.greeting(options["greeting"], table), hint=hint)

    @classmethod
    def attract_lamps_for(cls, options: Mapping[str, Any], now: Now) -> Collection[str]:
        show = cls.table_of(options).attract
        return lamps.step_of(show, now) if show else ()

    @classmethod
    def check(
        cls,
        options: Mapping[str, Any],
        inputs: Collection[str],
        lamps: Collection[str],
        movers: Collection[str],
    ) -> cabinet.Notes:
        return cabinet.check_table(cls, options, table_folder(options), inputs, lamps, movers)

    @classmethod
    def playfield_for(cls, options: Mapping[str, Any]) -> Mapping[str, object] | None:
        table = cls.table_of(options)
        return cabinet.playfield_of(table, bool(cls.parts_opening(options))) if table.places else None


def table_folder(options: Mapping[str, Any]) -> Path:
    """Where a table's own sound files are."""
    return Path(PinballSetup.table.write(options.get("table"))).parent
