"""A game in which up to four players have one turn each, with a checkpoint after every turn."""

from collections.abc import Sequence
from typing import Any

from arcade import COLOURS, MS, SECOND, Frame, Game, Host, Option, Row, phrase, say, tune
from arcade import Event, Now, Over, Phase, Start, Timeout, Timer
from arcade.games.fair.sensors import Sensors
from arcade.games.fair.show import LOCKED, Side, result
from arcade.sounds import tunes

HANDOVER = 3 * SECOND  # in which a ball that is still in the air scores for nobody
PIP, GO = tune("A4:120"), tune("A5:400")
FLASH = 400 * MS


class Turns(Game):
    """A game gives it `sensors`, and writes `begin`, `play`, `status` and `face`."""

    players = Option(1, (1, 2, 3, 4), label=phrase("Players"))
    sensors: Sensors
    counts_down = False
    patience = 60 * SECOND  # with no strike for so long, everybody has gone

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.scores: list[int] = host.saved["scores"] if host.saved else [0] * self.players
        self.turn: int = host.saved["turn"] if host.saved else 0
        self.count = 0
        self.absent: Sequence[int] = ()

    def begin(self, now: Now) -> Phase | Over:
        """The first phase of a turn."""
        raise NotImplementedError

    def play(self, event: Event, struck: str, now: Now) -> Phase | Over | None:
        """`handle`, during a turn. `struck` is the sensor that this event has struck, or ""."""
        raise NotImplementedError

    def status(self) -> str:
        """What is left of the turn, for every screen."""
        raise NotImplementedError

    def face(self, now: Now) -> Frame:
        """`view`, during a turn."""
        raise NotImplementedError

    def has_a_score(self) -> bool:
        """Whether the turn counts, if it is given up now."""
        return self.turn == 0 or self.scores[self.turn] > 0

    def spelt(self, score: int) -> str:
        return str(score)

    def figures(self, score: int) -> int | str:
        return score

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        struck = self.sensors.hear(event, now)
        if struck or event == Start():
            now.start_timer("gone", self.patience)
        match now.phase, event:
            case (_, Start()) | ("handover", Timeout()) if self.counts_down:
                return self.count_down(3)
            case "countdown", Timeout() if self.count > 1:
                return self.count_down(self.count - 1)
            case (_, Start()) | ("handover" | "countdown", Timeout()):
                self.host.play(GO)
                now.start_timer("gone", self.patience)
                return self.begin(now)
            case "handover" | "countdown", _:
                return None
            case _, Timer("gone"):
                self.absent = range(self.turn + self.has_a_score(), self.players)
                return self.end_game()
        return self.play(event, struck, now)

    def count_down(self, count: int) -> Phase:
        self.count = count
        self.host.play(PIP)
        return Phase("countdown", lasts=SECOND)

    def end_turn(self) -> Phase | Over:
        if self.turn + 1 == self.players:
            return self.end_game()
        self.turn += 1
        self.save()
        self.host.play(tunes.WIN)
        return Phase("handover", lasts=HANDOVER, until_read=True)

    def save(self, **more: int) -> None:
        self.host.save({"scores": self.scores, "turn": self.turn, **more})

    def end_game(self) -> Over:
        self.host.play(tunes.LOSE if self.absent else tunes.VICTORY)
        return Over(self.scores, absent=self.absent, locked=LOCKED)

    @property
    def colour(self) -> str:
        return COLOURS[self.turn]

    def side(self, player: int) -> Side:
        score = "-" if player in self.absent else self.spelt(self.scores[player])
        return Side(self.host.name_of(COLOURS[player]), COLOURS[player], score)

    def scoreboard_extras(self) -> dict[str, Any]:
        whose = [self.host.name_of(self.colour)] if self.players > 1 else []
        return {"caption": " · ".join(filter(None, [*whose, self.status()]))}

    def view(self, now: Now) -> Frame:
        if now.phase == "over":
            return self.ending(now)
        me = self.side(self.turn)
        if now.phase == "handover":
            last = self.side(self.turn - 1)
            rows = [Row(f"{last.name}  {last.score}", last.colour, role="table")]
            rows += [Row(say("Next: {name}", name=me.name), me.colour, role="text")]
            frame = Frame(rows, digits=self.figures(self.scores[self.turn - 1]))
        elif now.phase == "countdown":
            rows = [Row(say("Get ready"), me.colour, role="title"), Row(str(self.count), role="number")]
            frame = Frame(rows, short=rows[1:], digits=f"-{self.count}-".rjust(4))
        else:
            frame = self.face(now)
        hint = self.sensors.warning(now) or frame.hint
        return frame.replace(hint=hint, scores=self.scores)

    def scoring(self, status: str, **outputs: Any) -> Frame:
        """A frame with the score of the turn, and whose it is if that is in doubt."""
        me, line = self.side(self.turn), Row(status, "yellow", role="text")
        rows, short = [Row(me.score, role="number"), line], []
        if self.players > 1:
            rows = [Row(me.name, me.colour, role="text"), *rows]
            short = [Row(f"{me.name}  {me.score}", me.colour, role="table"), line]
        return Frame(rows, short=short, **{"digits": self.figures(self.scores[self.turn]), **outputs})

    def ending(self, now: Now) -> Frame:
        played = {n: score for n, score in enumerate(self.scores) if n not in self.absent}
        best = (min if self.ranking == "lowest" else max)(played.values(), default=0)
        winners = [self.side(n) for n, score in played.items() if score == best > 0]
        frame = result(self.host, now, [self.side(n) for n in range(self.players)], winners)
        return frame.replace(digits=self.figures(best) if played else "----", scores=self.scores)
