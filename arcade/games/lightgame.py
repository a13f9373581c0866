"""Lightgame: press your button when the light shows your colour. The lowest total of milliseconds wins."""

from arcade import (
    COLOURS,
    MS,
    SECOND,
    Event,
    Frame,
    Game,
    Host,
    Now,
    Option,
    Over,
    Phase,
    Press,
    Row,
    Setting,
    Start,
    Timeout,
    spell,
)  # fmt: skip
from arcade.sounds import tunes


class Lightgame(Game):
    name = "lightgame"
    title = "Lightgame"
    needs = (*COLOURS, "rgb")
    ranking = "lowest"
    buzzer = True

    players = Option(4, (2, 3, 4), scoring=True)
    turns = Option(3, range(1, 11), scoring=True)
    timeout_ms = Setting(3000, low=500, high=60_000, scoring=True)
    too_soon_ms = Setting(100, high=400, scoring=True)
    false_start_penalty = Setting(1000, scoring=True)
    wrong_player_factor = Setting(2, low=1, high=100, scoring=True)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        colours = COLOURS[: self.players]
        self.rounds = [
            colour for _ in range(self.turns) for colour in host.random.sample(colours, len(colours))
        ]
        self.round = 0  # counts from 1
        self.totals = dict.fromkeys(colours, 0)
        self.answered = dict.fromkeys(colours, 0)
        self.jumped: list[str] = []  # who has made a false start in this round
        self.result = Frame()

    @property
    def colour(self) -> str:
        return self.rounds[self.round - 1]

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        match now.phase, event:
            case _, Start():
                self.host.play(tunes.START)
                return Phase("intro", lasts=3 * SECOND)
            case "intro" | "result", Timeout():
                return self.next_round() if self.round < len(self.rounds) else self.finish()
            case "wait", Timeout():
                return Phase("light", lasts=self.timeout_ms * MS, from_lamp=True)
            case "wait" | "light", Press(player) if player in self.totals:
                if now.phase == "wait" or now.elapsed < max(1, self.too_soon_ms * MS):
                    self.false_start(player)
                elif player == self.colour:
                    self.answered[player] += 1
                    return self.charge(player, now.elapsed // MS, "Well done!", won=True)
                else:
                    return self.charge(player, now.elapsed // MS * self.wrong_player_factor, "Not yours!")
            case "light", Timeout():
                return self.charge(self.colour, self.timeout_ms, "Too slow!")
        return None

    def next_round(self) -> Phase:
        self.round += 1
        self.jumped = []
        self.host.play(tunes.ALERT)
        # An exponential wait is as likely to end in any one instant as in the next.
        while (wait := 1 + self.host.random.expovariate(1)) > 4:
            pass
        return Phase("wait", lasts=round(wait * SECOND))

    def false_start(self, player: str) -> None:
        if player not in self.jumped:
            self.jumped.append(player)
            self.totals[player] += self.false_start_penalty
            self.host.play(tunes.FOUL)

    def charge(self, player: str, ms: int, verdict: str, won: bool = False) -> Phase:
        self.totals[player] += ms
        self.host.play(tunes.WIN if won else tunes.LOSE)
        text = [verdict, Row(f"{player.title()} +{ms}", player), Row(f"Total {self.totals[player]}", player)]
        self.result = Frame(text, digits=spell(f"{min(ms, 9999):4}"))
        return Phase("result", lasts=1500 * MS)

    def finish(self) -> Over:
        self.host.play(tunes.VICTORY)
        missed = [seat for seat, answered in enumerate(self.answered.values()) if answered < self.turns]
        return Over(list(self.totals.values()), unranked=missed, again=["black"])

    def view(self, now: Now) -> Frame:
        match now.phase:
            case "intro":
                return Frame(
                    [self.title, Row("Get ready!", "yellow")],
                    hint="Press your button when\nyour colour lights",
                )
            case "result":
                return self.result
            case "over":
                return self.standings()
        # The screens are the same before and after the light, so that they give nothing away.
        text = [
            f"Round {self.round}/{len(self.rounds)}",
            *(Row(f"{p.title()} too soon", p) for p in self.jumped),
        ]
        lit = self.colour if now.phase == "light" else None
        return Frame(text, hint="Wait for your colour", rgb=lit, lamps=[lit] if lit else [])

    def standings(self) -> Frame:
        best = min(self.totals.values())
        winners = [player for player, total in self.totals.items() if total == best]
        headline = Row(f"{winners[0].title()} wins!", winners[0]) if len(winners) == 1 else "A shared win!"
        rows = [Row(f"{p.title()} {total}{' *' * (p in winners)}", p) for p, total in self.totals.items()]
        return Frame([headline, *rows], hint="Black: play again", lamps=winners)
