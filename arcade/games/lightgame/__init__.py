"""Lightgame: press your button when the light shows your colour. The lowest total of milliseconds wins."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, fields
from typing import Any, ClassVar

from arcade import COLOURS, MS, Frame, Game, Host, Option, Setting, phrase
from arcade import Event, Now, Over, Phase, Press, Start, Timeout
from arcade.games.lightgame.screens import LightgameScreens
from arcade.games.lightgame.tally import Round, Tally, Trial
from arcade.sounds import tunes

MOST_THEFTS = 3  # of one round, or a rival could keep the game going for ever
STOLEN = {"again": phrase("Comes again"), "lost": phrase("Is lost")}
NOT_ALL_ANSWERED = phrase("You missed a light, so this score is not in the high scores.")


def _rule_ms(default: int, label: str, low: int, high: int) -> Setting[int]:
    return Setting(default, low=low, high=high, scoring=True, label=label, unit=phrase("{n} ms"))


class Lightgame(Game):
    name = "lightgame"
    title = phrase("Lightgame")
    version = 2  # version 1 lost a stolen round, and showed a result no longer after a false start
    kept_versions: ClassVar = {1: {"stolen_round": "lost"}}
    ranking = "lowest"
    buzzer = True
    trial_columns = tuple(column.name for column in fields(Trial))

    players = Option(4, (1, 2, 3, 4), scoring=True, label=phrase("Players"))
    turns = Option(3, (1, 2, 3, 4, 5, 10, 20), high=100, scoring=True, label=phrase("Turns"))
    stolen_round = Option(
        "again", STOLEN, only={"players": [2, 3, 4]}, label=phrase("A stolen round"), words=STOLEN
    )
    timeout_ms = _rule_ms(3000, phrase("Time limit"), low=500, high=60_000)
    too_soon_ms = _rule_ms(100, phrase("Too soon"), low=0, high=400)
    false_start_penalty = _rule_ms(1000, phrase("False start"), low=0, high=1_000_000)
    wrong_player_factor = Setting(
        2, low=1, high=100, scoring=True, label=phrase("Wrong light"), unit=phrase("{n} times")
    )
    wait_ms = _rule_ms(1000, phrase("Wait"), low=500, high=10_000)
    extra_wait_mean_ms = _rule_ms(1000, phrase("Extra wait"), low=100, high=10_000)
    extra_wait_max_ms = _rule_ms(3000, phrase("Longest extra"), low=100, high=60_000)
    intro_ms = Setting(3000, low=500, high=60_000, label=phrase("Time to get ready"), unit=phrase("{n} ms"))
    result_ms = Setting(
        1500, low=500, high=60_000, label=phrase("Time to read a result"), unit=phrase("{n} ms")
    )

    @classmethod
    def parts_needed(cls, options: Mapping[str, Any]) -> Collection[str]:
        colours = COLOURS[: options["players"]]
        lights = [f"rgb or lamps.{colour}" for colour in colours]
        return [*colours, *lights]

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.tally = Tally.from_facts(host.saved) if host.saved else self.deal()
        self.screens = LightgameScreens(host, self.tally, self.false_start_penalty, self.wrong_player_factor)
        self.round = Round(COLOURS[0])  # the one in play
        self.alerted = 0  # when it began
        self.results: list[Frame] = []  # of the last round, shown one after the other

    def deal(self) -> Tally:
        """Each block of rounds holds every player's colour once."""
        colours = COLOURS[: self.players]
        blocks = [self.host.random.sample(colours, len(colours)) for _ in range(self.turns)]
        return Tally(dict.fromkeys(colours, 0), [Round(colour) for block in blocks for colour in block])

    @property
    def trial(self) -> Trial:
        return self.tally.trials[-1]

    @property
    def winners(self) -> list[str]:
        """Nobody wins without answering a light of their own, unless stolen rounds are lost."""
        tally = self.tally
        return tally.lowest_of([p for p in tally.totals if tally.reactions(p) or self.stolen_round == "lost"])

    def is_ranked(self, player: str) -> bool:
        if self.stolen_round == "lost":
            return len(self.tally.reactions(player)) == self.turns
        return not self.tally.has_missed(player)

    def trial_rows(self) -> list[dict[str, object]]:
        """The rounds that have ended, for `arcade replay --trials` and the scoreboard."""
        ended = (trial for trial in self.tally.trials if trial.verdict)
        return [asdict(trial) | {"false_starts": " ".join(trial.false_starts)} for trial in ended]

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        match now.phase, event:
            case _, Start():
                self.host.save(self.tally.facts())
                self.host.play(tunes.START)
                return Phase("intro", lasts=self.intro_ms * MS, until_read=True)
            case "result", Timeout() if self.results[1:]:
                del self.results[0]
                return Phase("result", lasts=2 * self.result_ms * MS, until_read=True)
            case "intro" | "result", Timeout():
                return self.next_round(now) if self.tally.to_come else self.finish()
            case "wait", Timeout():
                return Phase("light", lasts=self.timeout_ms * MS, from_lamp=True)
            case "wait" | "light", Press(player) if player in self.tally.totals:
                if now.phase == "wait" or now.elapsed < max(1, self.too_soon_ms * MS):
                    self.false_start(player)
                    return None
                ms = now.elapsed // MS
                self.trial.pressed, self.trial.reaction_ms = player, ms
                if player == self.trial.colour:
                    return self.end_round("right", player, ms, now)
                return self.end_round("wrong", player, ms * self.wrong_player_factor, now)
            case "light", Timeout():
                return self.end_round("missed", self.trial.colour, self.timeout_ms, now)
        return None

    def next_round(self, now: Now) -> Phase:
        self.round, self.alerted = self.tally.to_come.pop(0), now.time
        self.tally.trials.append(Trial(len(self.tally.trials) + 1, self.round.colour))
        self.host.play(tunes.ALERT)
        return Phase("wait", lasts=round((self.wait_ms + self.extra_wait_ms()) * MS))

    def extra_wait_ms(self) -> float:
        """An exponential wait is as likely to end in any one instant as in the next."""
        while True:
            ms = self.host.random.expovariate(1) * self.extra_wait_mean_ms
            if ms <= self.extra_wait_max_ms:
                return ms

    def false_start(self, player: str) -> None:
        if player not in self.trial.false_starts:
            self.trial.false_starts.append(player)
            self.tally.totals[player] += self.false_start_penalty
            self.host.play(tunes.FOUL)

    def end_round(self, verdict: str, payer: str, ms: int, now: Now) -> Phase:
        lit_at = now.time - now.elapsed
        self.trial.verdict, self.trial.wait_ms = verdict, (lit_at - self.alerted) // MS
        self.tally.totals[payer] += ms
        self.host.play(tunes.WIN if verdict == "right" else tunes.LOSE)
        is_stolen = verdict == "wrong" and self.stolen_round == "again"
        comes_again = is_stolen and self.round.thefts + 1 < MOST_THEFTS
        self.results = [self.screens.result(payer, ms, comes_again)]
        if comes_again:
            place = self.host.random.randint(0, len(self.tally.to_come))
            self.tally.to_come.insert(place, Round(self.round.colour, self.round.thefts + 1))
        elif is_stolen:
            self.settle_stolen_round()
        self.host.save(self.tally.facts())
        has_more_to_read = self.trial.false_starts and self.host.version != 1
        return Phase("result", lasts=self.result_ms * MS * (2 if has_more_to_read else 1), until_read=True)

    def settle_stolen_round(self) -> None:
        owner = self.round.colour
        mean = self.tally.mean(owner)
        ms = self.timeout_ms if mean is None else mean
        self.tally.totals[owner] += ms
        self.results.append(self.screens.settled(owner, ms, MOST_THEFTS))

    def finish(self) -> Over:
        self.host.play(tunes.VICTORY if self.winners else tunes.LOSE)
        totals = self.tally.totals
        unranked = [seat for seat, player in enumerate(totals) if not self.is_ranked(player)]
        winners = [COLOURS.index(player) for player in self.winners]
        return Over(
            list(totals.values()), unranked, ["black"], winners=winners, why_unranked=NOT_ALL_ANSWERED
        )

    def view(self, now: Now) -> Frame:
        match now.phase:
            case "intro":
                return self.screens.intro(self.title)
            case "result":
                return self.results[0]
            case "over":
                return self.screens.standings(self.winners, now)
        return self.screens.waiting(is_lit=now.phase == "light")
