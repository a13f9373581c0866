"""A buzz wire: from one post to the other against the clock, with a penalty for each touch."""

from collections.abc import Mapping
from typing import Any

from arcade import MS, SECOND, Frame, Host, Input, Row, Setting, Title, label_of, phrase, say, say_n
from arcade import Event, Now, Over, Phase, Press, Release, Timer
from arcade.games.fair.sensors import Sensors
from arcade.games.fair.turns import Turns
from arcade.sounds import tunes

FREE = 500 * MS  # after a touch. One that outlasts it counts again, or sliding along the wire would pay
CHATTER = 150 * MS


class Wire(Turns):
    name = "wire"
    title = Title(phrase("Buzz wire"))
    ranking = "lowest"
    patience = 300 * SECOND

    start = Input(
        "target1",
        label=phrase("Start post"),
        help=phrase("The post on which the loop rests before a run along the wire."),
    )
    finish = Input("target2", label=phrase("Finish post"))
    wire = Input("target3", label=phrase("The wire"))
    penalty_ms = Setting(2000, high=600_000, scoring=True, label=phrase("Penalty"), unit=phrase("{n} ms"))

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.sensors = Sensors([self.wire, self.finish], CHATTER)
        self.touches = 0

    @classmethod
    def parts_opening(cls, options: Mapping[str, Any]) -> list[str]:
        """The start is pressed as the loop leaves it, and released as the loop comes back."""
        return [options["start"]]

    def begin(self, now: Now) -> Phase:
        self.touches = self.scores[self.turn] = 0
        now.stop_timer("free")
        return Phase("ready")

    def play(self, event: Event, struck: str, now: Now) -> Phase | Over | None:
        match now.phase, event:
            case "ready", Press(self.start) if not self.sensors.stuck(now):
                now.start_timer("gone", self.patience)
                now.start_timer("second", SECOND)
                if now.is_pressed(self.wire):
                    self.touch(now)
                return Phase("run")
            case "run", Release(self.start):
                return self.begin(now)
            case "run", Timer("free") if self.wire in self.sensors.stuck(now):
                return self.begin(now)
            case "run", Timer("free") | Press(self.wire) if now.is_pressed(self.wire) and not now.left(
                "free"
            ):
                self.touch(now)
            case "run", Timer("second"):
                now.start_timer("second", SECOND)
            case "run", Press(self.finish) if struck:
                self.scores[self.turn], self.touches = self.so_far(now), 0
                return self.end_turn()
            case _:
                return None
        self.scores[self.turn] = self.so_far(now)
        return None

    def touch(self, now: Now) -> None:
        self.touches += 1
        now.start_timer("free", FREE)
        self.host.play(tunes.FOUL)

    def so_far(self, now: Now) -> int:
        return now.elapsed // MS + self.touches * self.penalty_ms

    def has_a_score(self) -> bool:
        return False

    def spelt(self, score: int) -> str:
        return say("{n} s", n=f"{score // 1000}.{score % 1000:03}")

    def figures(self, score: int) -> int | str:
        """Seconds, with as many decimals as there is room for."""
        return f"{score // 1000}.{score % 1000:03}"[:5] if score < 1000_000 else score // 1000

    def status(self) -> str:
        return say_n("{n} touch", "{n} touches", self.touches)

    def scoreboard_extras(self) -> dict[str, Any]:
        return super().scoreboard_extras() | {"result_caption": say("Milliseconds")}

    def face(self, now: Now) -> Frame:
        me = self.side(self.turn)
        if now.phase == "ready":
            now.steps(250 * MS)  # the loop's first coming to the start is no event, so look again soon
            is_away = now.is_pressed(self.start)
            words = say("Start at {name}", name=label_of(self.start)) if is_away else say("Go when ready")
            title = Row(me.name if self.players > 1 else say(self.title), me.colour, role="title")
            return Frame([title, Row(words, role="text")], lamps=[me.colour], digits="  0.0")
        tenths = now.steps(100 * MS) + self.touches * self.penalty_ms // 100
        colour = "red" if now.left("free", FREE) else "green"
        rows = [Row(say("{n} s", n=self.scores[self.turn] // 1000), role="number")]
        return Frame(
            [*rows, Row(self.status(), "yellow", role="text")],
            digits=f"{tenths // 10:3}.{tenths % 10}",
            lamps=[self.wire, "red"] if colour == "red" else [],
            rgb=colour,
            pixels=[colour] * self.host.pixels,
        )

    @classmethod
    def parts_used(cls, options: Mapping[str, Any]) -> list[str]:
        return [f"lamps.{options['wire']}"]
