"""Quiz buzzers: a quizmaster reads and judges, and the cabinet says who was first and keeps the score."""

from collections.abc import Mapping
from typing import Any

from arcade import COLOURS, SECOND, Frame, Game, Host, Input, Option, Row, Title, label_of, phrase, say
from arcade import Event, Hold, Now, Over, Press, Start, Timer
from arcade.games.fair.sensors import Sensors
from arcade.games.fair.show import LOCKED, Side, leaders, result, table
from arcade.sounds import tunes

TEAMS = ["target1", "target2", "target3", "target4"]
PATIENCE = 3600 * SECOND  # it outlasts an interval


class Buzzers(Game):
    name = "buzzers"
    title = Title(phrase("Buzzers"))
    ranking = None

    teams = Input(
        TEAMS, least=2, most=12, label=phrase("Teams"), help=phrase("The button of each team in a quiz.")
    )
    right = Input("green", black=True, label=phrase("Button for right"))
    wrong = Input("red", black=True, label=phrase("Button for wrong"))
    first_to = Option(0, (0, 5, 10, 20), high=999, label=phrase("First to"), words={0: phrase("No limit")})

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.sensors = Sensors(self.teams)
        saved = host.saved or {"scores": [0] * len(self.teams), "question": 1, "out": []}
        self.scores: list[int] = saved["scores"]
        self.question: int = saved["question"]
        self.out: list[int] = saved["out"]  # the teams that have answered this question wrongly
        self.first: int | None = None  # the team that is to answer

    @classmethod
    def parts_used(cls, options: Mapping[str, Any]) -> list[str]:
        return [f"lamps.{team}" for team in options["teams"]]

    def handle(self, event: Event, now: Now) -> Over | None:
        struck = self.sensors.hear(event, now)
        if isinstance(event, Start | Press):
            now.start_timer("gone", PATIENCE)
        match event:
            case Start():
                self.host.play(tunes.START)
            case Press() if struck and self.first is None and self.teams.index(struck) not in self.out:
                self.first = self.teams.index(struck)
                self.host.play(tunes.ALERT)
            case Press(self.right) if self.first is not None:
                self.scores[self.first] += 1
                if self.scores[self.first] == self.first_to:
                    return self.end()
                self.host.play(tunes.WIN)
                self.go_on([], now)
            case Press(self.wrong):  # with nobody to answer, it passes the question
                self.host.play(tunes.MOVE if self.first is None else tunes.FOUL)
                self.go_on([] if self.first is None else [*self.out, self.first], now)
            case Hold() | Timer("gone") if any(self.scores):
                return self.end()
            case Timer("gone"):
                return Over(self.scores, leave=True)
        return None

    def go_on(self, out: list[int], now: Now) -> None:
        """With nobody out, or everybody, it is the next question."""
        self.first, self.out = None, out if len(out) < len(self.teams) else []
        self.question += not self.out
        now.drop_double_tap()
        self.host.save({"scores": self.scores, "question": self.question, "out": self.out})

    def end(self) -> Over:
        self.host.play(tunes.VICTORY)
        return Over(self.scores, winners=leaders(self.scores), locked=LOCKED)

    def side(self, team: int) -> Side:
        name = self.teams[team]
        return Side(label_of(name), name if name in COLOURS else "white", str(self.scores[team]))

    def heading(self) -> str:
        if self.first is None:
            return say("Question {n}", n=self.question)
        return say("{name} was first", name=self.side(self.first).name)

    def scoreboard_extras(self) -> dict[str, Any]:
        return {"caption": self.heading(), "teams": [label_of(team) for team in self.teams]}

    def view(self, now: Now) -> Frame:
        ranked = [self.side(n) for n in sorted(range(len(self.teams)), key=lambda n: -self.scores[n])]
        right, wrong = label_of(self.right), label_of(self.wrong)
        if now.phase == "over":
            won = leaders(self.scores)
            frame = result(self.host, now, ranked, [self.side(n) for n in won])
            return frame.replace(
                lamps=[self.teams[n] for n in won], digits=max(self.scores), scores=self.scores
            )
        if self.first is None:
            heading = Row(self.heading(), role="title")
            return Frame(
                [heading, *table(ranked[:3])],
                short=[heading, *table(ranked[:1])],
                hint=self.sensors.warning(now) or say("{button}: next question", button=wrong),
                digits=max(self.scores),
                pixels=[None] * self.host.pixels,
                scores=self.scores,
            )
        first, pixels = self.side(self.first), self.host.pixels
        return Frame(
            [Row(first.name, first.colour, role="title")],
            hint=say("{button}: right", button=right) + "\n" + say("{button}: wrong", button=wrong),
            lamps=[self.teams[self.first]],
            rgb=first.colour,
            digits=f"t{self.first + 1:3}",
            pixels=[
                first.colour if n * len(self.teams) // pixels == self.first else None for n in range(pixels)
            ],
            scores=self.scores,
        )
