"""Goals: table football or air hockey. The cabinet keeps the score of Red against Green."""

from arcade import MS, SECOND, Frame, Game, Host, Input, Option, Row, Setting, Title, phrase, say
from arcade import Event, Now, Over, Phase, Press, Start, Timeout, Timer
from arcade.games.fair.sensors import Sensors, rattle_setting
from arcade.games.fair.show import LOCKED, Side, bar, leaders, result, table, verdict
from arcade.sounds import tunes

SIDES = ("red", "green")
APPEAL = 5 * SECOND  # for so long the winning goal can be taken back
CHEER = 1500 * MS
PATIENCE = 15 * 60 * SECOND  # with no goal for so long, everybody has gone


class Goals(Game):
    name = "goals"
    title = Title(phrase("Goals"))
    ranking = None

    red = Input(
        "target1",
        label=phrase("A goal for Red"),
        help=phrase("The goal that Red aims at, in table football or air hockey."),
    )
    green = Input("target2", label=phrase("A goal for Green"), help=phrase("The goal that Green aims at."))
    first_to = Option(10, (1, 3, 5, 7, 10), high=99, label=phrase("First to"))
    win_by = Setting(1, low=1, high=9, label=phrase("Lead that wins"))
    rattle_ms = rattle_setting(1000)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.sensors = Sensors([self.red, self.green], self.rattle_ms * MS)
        self.goals: list[str] = host.saved or []  # whose each was
        self.cheer: int | None = None  # when the last was scored

    @property
    def scores(self) -> list[int]:
        return [self.goals.count(side) for side in SIDES]

    @property
    def is_won(self) -> bool:
        behind, ahead = sorted(self.scores)
        return ahead >= self.first_to and ahead - behind >= self.win_by

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        struck = self.sensors.hear(event, now)
        match now.phase, event:
            case _, Start():
                self.host.play(tunes.START)
                return self.stand(now)
            case "play", Press() if struck:
                self.goals.append("red" if struck == self.red else "green")
                self.cheer = now.time
                self.host.play(tunes.VICTORY if self.is_won else tunes.WIN)
            case _, Press(self.host.roles.back) if self.goals and self.can_take_back:
                self.goals.pop()
                self.cheer = None
                now.drop_double_tap()
                self.host.play(tunes.BACK)
            case _, Timeout() | Timer("gone") if self.is_won:
                return Over(self.scores, winners=leaders(self.scores), locked=LOCKED)
            case _, Timeout() | Timer("gone"):
                return Over(self.scores, unranked=[0, 1], locked=LOCKED)
            case _:
                return None
        self.host.save(self.goals)
        return self.stand(now)

    def stand(self, now: Now) -> Phase:
        now.start_timer("gone", PATIENCE)
        return Phase("won", lasts=APPEAL) if self.is_won else Phase("play")

    @property
    def can_take_back(self) -> bool:
        return self.host.roles.back not in (self.red, self.green)

    def scoreboard_extras(self) -> dict[str, str]:
        return {"caption": say("First to {n}", n=self.first_to)}

    def view(self, now: Now) -> Frame:
        scores = self.scores
        sides = [Side(self.host.name_of(c), c, str(n)) for c, n in zip(SIDES, scores, strict=True)]
        winners = [sides[n] for n in leaders(scores) if self.is_won]
        digits = "{:2}.{:2}".format(*scores)
        if now.phase == "over":
            return result(self.host, now, sides, winners).replace(digits=digits, scores=scores)
        cheered = self.goals[-1:] if self.cheer is not None and now.within(CHEER, since=self.cheer) else []
        half, goal = self.host.pixels // 2, max(self.first_to, *scores)
        red, green = (bar(half, n, goal, c) for c, n in zip(SIDES, scores, strict=True))
        pixels = [*red, *[None] * (self.host.pixels % 2), *reversed(green)]
        heading = Row(say("Goal!"), cheered[0], role="title") if cheered else self.aim()
        hint = self.host.roles.hint("{back}: no goal") if self.goals and self.can_take_back else ""
        return Frame(
            [verdict(winners, "") if winners else heading, *table(sides)],
            short=[verdict(winners, ""), "{} : {}".format(*scores)] if winners else table(sides),
            hint=self.sensors.warning(now) or hint,
            lamps=cheered,
            rgb=cheered[0] if cheered else None,
            pixels=cheered * self.host.pixels or pixels,
            digits=digits,
            scores=scores,
        )

    def aim(self) -> Row:
        return Row(say("First to {n}", n=self.first_to), "grey", role="text")
