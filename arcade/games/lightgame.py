"""Lightgame: press your button when the light shows your colour. The lowest total of milliseconds wins."""

from dataclasses import asdict, dataclass, field, fields

from arcade import COLOURS, MS, SECOND, Frame, Game, Host, Option, Row, Setting, spell
from arcade import Event, Now, Over, Phase, Press, Start, Timeout
from arcade.sounds import tunes

PAGE = 5 * SECOND  # of the game-over screen
HEADLINES = {"right": "Well done!", "wrong": "Not yours!", "missed": "Too slow!"}


@dataclass
class Trial:
    """One round. Its fields are the columns of `arcade replay --trials`."""

    round: int
    colour: str
    wait_ms: int = 0  # from the alert to the write of the pin
    pressed: str | None = None
    reaction_ms: int | None = None
    verdict: str | None = None  # a key of HEADLINES, once the round has ended
    false_starts: list[str] = field(default_factory=list)


class Lightgame(Game):
    name = "lightgame"
    title = "Lightgame"
    needs = (*COLOURS, "rgb")
    ranking = "lowest"
    buzzer = True
    trial_columns = tuple(column.name for column in fields(Trial))

    players = Option(4, (2, 3, 4), scoring=True)
    turns = Option(3, (1, 2, 3, 4, 5, 10, 20), high=100, scoring=True)
    timeout_ms = Setting(3000, low=500, high=60_000, scoring=True)
    too_soon_ms = Setting(100, high=400, scoring=True)
    false_start_penalty = Setting(1000, scoring=True)
    wrong_player_factor = Setting(2, low=1, high=100, scoring=True)
    wait_ms = Setting(1000, low=500, high=10_000, scoring=True)
    extra_wait_mean_ms = Setting(1000, low=100, high=10_000, scoring=True)
    extra_wait_max_ms = Setting(3000, low=100, high=60_000, scoring=True)
    intro_ms = Setting(3000, low=500, high=60_000)
    result_ms = Setting(1500, low=500, high=60_000)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        colours = COLOURS[: self.players]
        self.rounds = [
            colour for _ in range(self.turns) for colour in host.random.sample(colours, len(colours))
        ]
        self.totals = dict.fromkeys(colours, 0)
        self.trials: list[Trial] = []
        self.alerted = 0  # when this round began
        self.result = Frame()

    @property
    def trial(self) -> Trial:
        return self.trials[-1]

    def reactions(self, player: str) -> list[int]:
        """The player's times in the rounds of their own that they answered."""
        return [t.reaction_ms or 0 for t in self.trials if t.colour == t.pressed == player]

    def trial_rows(self) -> list[dict[str, object]]:
        """The rounds that have ended, for `arcade replay --trials`."""
        return [asdict(t) | {"false_starts": " ".join(t.false_starts)} for t in self.trials if t.verdict]

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        match now.phase, event:
            case _, Start():
                self.host.play(tunes.START)
                return Phase("intro", lasts=self.intro_ms * MS)
            case "intro" | "result", Timeout():
                return self.next_round(now) if len(self.trials) < len(self.rounds) else self.finish()
            case "wait", Timeout():
                return Phase("light", lasts=self.timeout_ms * MS, from_lamp=True)
            case "wait" | "light", Press(player) if player in self.totals:
                if now.phase == "wait" or now.elapsed < max(1, self.too_soon_ms * MS):
                    self.false_start(player)
                    return None
                ms = now.elapsed // MS
                self.trial.pressed, self.trial.reaction_ms = player, ms
                if player == self.trial.colour:
                    return self.charge(player, ms, "right", now)
                return self.charge(player, ms * self.wrong_player_factor, "wrong", now)
            case "light", Timeout():
                return self.charge(self.trial.colour, self.timeout_ms, "missed", now)
        return None

    def next_round(self, now: Now) -> Phase:
        self.trials.append(Trial(len(self.trials) + 1, self.rounds[len(self.trials)]))
        self.alerted = now.time
        self.host.play(tunes.ALERT)
        # An exponential wait is as likely to end in any one instant as in the next.
        while (extra := self.host.random.expovariate(1) * self.extra_wait_mean_ms) > self.extra_wait_max_ms:
            pass
        return Phase("wait", lasts=round((self.wait_ms + extra) * MS))

    def false_start(self, player: str) -> None:
        if player not in self.trial.false_starts:
            self.trial.false_starts.append(player)
            self.totals[player] += self.false_start_penalty
            self.host.play(tunes.FOUL)

    def charge(self, player: str, ms: int, verdict: str, now: Now) -> Phase:
        self.trial.verdict, self.trial.wait_ms = verdict, (now.time - now.elapsed - self.alerted) // MS
        self.totals[player] += ms
        self.host.play(tunes.WIN if verdict == "right" else tunes.LOSE)
        rows = [Row(f"{player.title()} +{ms}", player), Row(f"Total {self.totals[player]}", player)]
        self.result = Frame([HEADLINES[verdict], *rows], digits=spell(f"{min(ms, 9999):4}"))
        return Phase("result", lasts=self.result_ms * MS)

    def finish(self) -> Over:
        self.host.play(tunes.VICTORY)
        missed = [seat for seat, player in enumerate(self.totals) if len(self.reactions(player)) < self.turns]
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
                return self.standings(now)
        # The screens are the same before and after the light, so that they give nothing away.
        text = [
            f"Round {self.trial.round}/{len(self.rounds)}",
            *(Row(f"{p.title()} too soon", p) for p in self.trial.false_starts),
        ]
        lit = self.trial.colour if now.phase == "light" else None
        return Frame(text, hint="Wait for your colour", rgb=lit, lamps=[lit] if lit else [])

    def standings(self, now: Now) -> Frame:
        """Totals, best reactions and mean reactions take turns, since one table of all three is tiny."""
        lowest = min(self.totals.values())
        winners = [player for player, total in self.totals.items() if total == lowest]
        headline = Row(f"{winners[0].title()} wins!", winners[0]) if len(winners) == 1 else "A shared win!"
        pages = [(headline, self.totals)]
        if times := {p: ms for p in self.totals if (ms := self.reactions(p))}:
            pages.append(("Best, ms", {p: min(ms) for p, ms in times.items()}))
            pages.append(("Mean, ms", {p: round(sum(ms) / len(ms)) for p, ms in times.items()}))
        heading, figures = pages[now.steps(PAGE) % len(pages)]
        rows = [Row(f"{p.title() + '*' * (p in winners):7} {figures.get(p, '-'):>5}", p) for p in self.totals]
        return Frame([heading, *rows], hint="Black: play again", lamps=winners)
