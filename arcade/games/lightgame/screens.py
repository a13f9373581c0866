"""What Lightgame shows. Each change of a total stands there with its reason."""

from collections.abc import Mapping
from typing import Any

from arcade import COLOURS, SECOND, Frame, Host, Now, Row, phrase, say
from arcade.games.lightgame.tally import Tally

PAGE = 5 * SECOND  # of the game-over screen
HEADLINES = {"right": phrase("Well done!"), "wrong": phrase("Not yours!"), "missed": phrase("Too slow!")}


class LightgameScreens:
    def __init__(self, host: Host, tally: Tally, false_start_penalty: int, wrong_factor: int) -> None:
        self.name_of = host.name_of
        self.tally = tally
        self.false_start_penalty = false_start_penalty
        self.wrong_factor = wrong_factor
        self.is_solo = len(tally.totals) == 1

    def intro(self, title: str) -> Frame:
        text = [Row(say(title), role="title"), Row(say("Get ready!"), "yellow", role="text")]
        rule = say("Press red at the light") if self.is_solo else say("Press your own colour when it lights")
        return self._frame([*text, Row(rule, role="text")])

    def waiting(self, is_lit: bool) -> Frame:
        """The screens are the same before and after the light, so that they give nothing away."""
        trial = self.tally.trials[-1]
        text = [Row(say("Round {n}/{count}", n=trial.round, count=self.tally.rounds), role="title")]
        text += map(self._too_soon, trial.false_starts)
        hint = say("Wait for the light") if self.is_solo else say("Wait for your colour")
        if is_lit:
            return self._frame(text, hint=hint, rgb=trial.colour, lamps=[trial.colour])
        return self._frame(text, hint=hint)

    def result(self, payer: str, ms: int, comes_again: bool) -> Frame:
        trial = self.tally.trials[-1]
        assert trial.verdict
        text = [Row(say(HEADLINES[trial.verdict]), role="title"), self._charge(payer, ms)]
        text += self._why_so_much()
        whose = [] if self.is_solo else [say("It was {name}'s light", name=self.name_of(trial.colour))]
        short = [*text[1:]] if trial.verdict == "right" else [*text, *whose]
        short += [self._total(payer), *([self._too_soon(*trial.false_starts)] if trial.false_starts else [])]
        text += [self._too_soon(payer)] if payer in trial.false_starts else []
        text.append(self._total(payer))
        if others := [player for player in trial.false_starts if player != payer]:
            text.append(self._too_soon(*others))
        hint = "\n".join([*whose, *([say("It will come again")] if comes_again else [])])
        return self._frame(text, hint=hint, short=short, digits=min(ms, 9999))

    def settled(self, owner: str, ms: int, thefts: int) -> Frame:
        """A round that was stolen too often is paid for, and not played again."""
        why = say("That is your mean time") if self.tally.reactions(owner) else say("That is the time limit")
        headline = Row(say("Stolen {n} times", n=thefts), role="title")
        text = [headline, self._charge(owner, ms), self._total(owner)]
        return self._frame(text, hint=why, digits=min(ms, 9999))

    def standings(self, winners: list[str], now: Now) -> Frame:
        """Totals, best reactions and mean reactions take turns, since one table of all three is tiny."""
        tally, hint = self.tally, say("Black: play again")
        best = {player: min(tally.reactions(player), default=None) for player in tally.totals}
        mean = {player: tally.mean(player) for player in tally.totals}
        pages: list[tuple[Row, Mapping[str, int | None]]] = [
            (self._headline(winners), tally.totals),
            (Row(say("Best, ms"), role="title"), best),
            (Row(say("Mean, ms"), role="title"), mean),
        ]
        if self.is_solo:
            rows = [_line(heading, figures[COLOURS[0]]) for heading, figures in pages]
            return self._frame([Row(say("Finished!"), role="title"), *rows], hint=hint, lamps=winners)
        has_times = any(map(tally.reactions, tally.totals))
        text = self._table(*pages[now.steps(PAGE) % len(pages) if has_times else 0], winners)
        return self._frame(text, hint=hint, short=self._table(*pages[0], winners), lamps=winners)

    def _table(self, heading: Row, figures: Mapping[str, int | None], winners: list[str]) -> list[Row]:
        tally = self.tally
        rows = [_line(self.name_of(p) + "*" * (p in winners), figures[p], p) for p in tally.totals]
        # One who never answered can have the lowest total, and should learn why that is no win.
        if winners and min(tally.totals.values()) < tally.totals[winners[0]]:
            rows.append(Row(say("No answer, no win"), "grey", role="text"))
        return [heading, *rows]

    def _why_so_much(self) -> list[Row]:
        trial, n = self.tally.trials[-1], self.wrong_factor
        if trial.verdict != "wrong" or n == 1:
            return []
        ms = trial.reaction_ms
        words = say("{ms} ms, doubled", ms=ms) if n == 2 else f"{ms} ms x {n}"
        return [Row(words, "grey", role="text")]

    def _headline(self, winners: list[str]) -> Row:
        if self.is_solo:
            return Row(say("Total, ms"))
        if len(winners) == 1:
            return Row(say("{name} wins!", name=self.name_of(winners[0])), winners[0], role="title")
        return Row(say("A shared win!") if winners else say("No winner"), role="title")

    def _charge(self, player: str, ms: int) -> Row:
        return Row(f"{self.name_of(player)} +{ms}", player, role="text")

    def _total(self, player: str) -> Row:
        return Row(say("Total {ms}", ms=self.tally.totals[player]), player, role="text")

    def _too_soon(self, *players: str) -> Row:
        names = ", ".join(map(self.name_of, players))
        words = say("{name} too soon +{ms}", name=names, ms=self.false_start_penalty)
        return Row(words, "white" if players[1:] else players[0], role="text")

    def _frame(self, text: list[Row], **outputs: Any) -> Frame:
        return Frame(text, scores=list(self.tally.totals.values()), **outputs)


def _line(label: str, figure: int | None, colour: str = "white") -> Row:
    return Row(f"{label}  {'-' if figure is None else figure}", colour, role="table")
