"""Cyclone: stop the running light on its mark. It runs faster after each hit."""

from collections.abc import Mapping
from typing import Any

from arcade import MS, SECOND, Frame, Host, Input, Lamp, Setting, Title, label_of, phrase, say, say_n
from arcade import Event, Now, Over, Phase, Timeout
from arcade.games.fair.sensors import Sensors
from arcade.games.fair.turns import Turns
from arcade.sounds import tunes

MOST_PLACES = 24  # on a longer strip the light is several pixels wide
FASTER = 0.9
SHORTEST_STEP = 15 * MS
STOPPED = SECOND


class Cyclone(Turns):
    name = "cyclone"
    title = Title(phrase("Cyclone"))
    counts_down = True

    button = Input(
        "green", label=phrase("Button"), help=phrase("The button that stops a running light on its mark.")
    )
    lamps = Lamp(
        list[str](),
        least=3,
        scoring=True,
        label=phrase("Lamps"),
        help=phrase("In the order that the light runs. Without them it runs along the LED strip."),
    )
    tries = Setting(3, low=1, high=99, scoring=True, label=phrase("Tries"))
    lap_ms = Setting(
        2000, low=200, high=60_000, scoring=True, label=phrase("First lap"), unit=phrase("{n} ms")
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.sensors = Sensors([self.button])
        self.places = len(self.lamps) or max(1, min(host.pixels, MOST_PLACES))
        self.mark = self.places // 2
        self.misses: int = host.saved.get("misses", 0) if host.saved else 0
        self.stopped = 0  # where the light was

    @classmethod
    def parts_needed(cls, options: Mapping[str, Any]) -> list[str]:
        return [] if options["lamps"] else ["pixels"]

    def begin(self, now: Now) -> Phase | Over:
        if self.misses < self.tries:
            return Phase("run", from_lamp=True)
        self.misses = 0
        return self.end_turn()

    def light(self, now: Now) -> int:
        """Where it is. The view and the judge ask the same question, each of its own instant."""
        step = round(self.lap_ms * MS * FASTER ** self.scores[self.turn] / self.places)
        return now.steps(max(SHORTEST_STEP, step)) % self.places

    def play(self, event: Event, struck: str, now: Now) -> Phase | Over | None:
        if now.phase == "run" and struck:
            self.stopped = self.light(now)
            self.scores[self.turn] += (is_a_hit := self.stopped == self.mark)
            self.misses += not is_a_hit
            self.host.play(tunes.WIN if is_a_hit else tunes.FOUL)
            self.save(misses=self.misses)
            return Phase("stopped", lasts=STOPPED)
        return self.begin(now) if event == Timeout() else None

    def has_a_score(self) -> bool:
        return self.misses > 0 or super().has_a_score()

    def status(self) -> str:
        return say_n("{n} try left", "{n} tries left", self.tries - self.misses)

    def face(self, now: Now) -> Frame:
        if now.phase == "run":
            place, colour = self.light(now), "white"
        else:
            place, colour = self.stopped, "gold" if self.stopped == self.mark else "red"
        inks = {self.mark: "green", place: colour}
        pixels = [inks.get(n * self.places // self.host.pixels) for n in range(self.host.pixels)]
        mark = label_of(self.lamps[self.mark]) if self.lamps else say("Green")
        hint = say("{button}: stop on {mark}", button=label_of(self.button), mark=mark)
        return self.scoring(self.status(), hint=hint, lamps=self.lamps[place : place + 1], pixels=pixels)
