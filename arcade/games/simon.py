"""Simon Says: repeat a pattern that grows by one colour a round."""

from arcade import COLOURS, MS, SECOND, Frame, Game, Host, Note, Option, Row, Setting, spell
from arcade import Event, Now, Over, Phase, Press, Start, Timeout
from arcade.sounds import tunes

# The pace is the one that Simon Inns measured on the 1978 toy.
LOSS = Note(42, 1500)
GAP_MS = 50
ANSWER_MS = 200
VICTORY_MS = ANSWER_MS + sum(note.ms for note in tunes.VICTORY)


class Simon(Game):
    name = "simon"
    title = "Simon Says"
    needs = (*COLOURS, "lamps")
    waiting = Frame([title], hint="Green: start", lamps=["green"])

    length = Option[str | int]("endless", ("endless", 8, 14, 20, 31), scoring=True)
    mode = Option("solo", ("solo", "add", "colors"), scoring=True)
    slow = Option(False, (False, True), scoring=True)
    slow_factor = Setting(2, low=2, high=5, scoring=True)
    pause_ms = Setting(800, low=ANSWER_MS, high=5000)
    timeout_s = Setting(5, low=1, high=600, scoring=True)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.stretch = self.slow_factor if self.slow else 1
        self.pattern: list[str] = []
        self.answered = 0
        self.lit: list[str] = []  # the lamp of the latest answer, or of the one that was missed
        self.score = 0
        self.out: dict[str, int] = {}  # in `colors`, the colours that are out, and their scores

    @property
    def colours(self) -> list[str]:
        return [colour for colour in COLOURS if colour not in self.out]

    @property
    def due(self) -> str:
        return self.pattern[self.answered]

    @property
    def won(self) -> bool:
        return self.score == self.length or len(self.colours) == 1

    @property
    def pace(self) -> tuple[int, int]:
        """The milliseconds of a step, and of the gap after it."""
        step = 420 if len(self.pattern) <= 5 else 320 if len(self.pattern) <= 13 else 220
        return step * self.stretch, GAP_MS * self.stretch

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        match now.phase, event:
            case _, Start():
                return self.pause()
            case "pause", Timeout():
                return self.show()
            case "show", Timeout():
                return self.ask("answer")
            case "answer", Press(colour) if colour == self.due:
                return self.accept(colour)
            case "answer", Press(colour) if colour in self.colours:
                return self.blame(colour)
            case "answer", Timeout():
                return self.blame(self.due)
            case "add", Press(colour) if colour in COLOURS:
                self.echo(colour)
                self.pattern.append(colour)
                return self.pause()
            case "add", Timeout():
                return self.lose([])
            case "out", Timeout() if self.won:
                return self.win()
            case "out", Timeout():
                self.pattern, self.lit = [], []
                return self.pause()
        return None

    def pause(self) -> Phase:
        return Phase("pause", lasts=self.pause_ms * MS)

    def ask(self, phase: str) -> Phase:
        return Phase(phase, lasts=self.timeout_s * self.stretch * SECOND)

    def show(self) -> Phase:
        if self.mode != "add" or not self.pattern:
            self.pattern.append(self.host.random.choice(self.colours))
        self.answered, self.lit = 0, []
        step, gap = self.pace
        self.host.play(
            note for colour in self.pattern for note in (Note(tunes.PITCH[colour], step), Note(0, gap))
        )
        return Phase("show", lasts=(len(self.pattern) * (step + gap) - gap) * MS)

    def echo(self, colour: str) -> None:
        self.host.play([Note(tunes.PITCH[colour], ANSWER_MS)])
        self.lit = [colour]

    def accept(self, colour: str) -> Phase | Over:
        self.echo(colour)
        self.answered += 1
        if self.answered < len(self.pattern):
            return self.ask("answer")
        self.score += 1
        if self.won:
            return self.win(Note(tunes.PITCH[colour], ANSWER_MS))
        return self.ask("add") if self.mode == "add" else self.pause()

    def blame(self, culprit: str) -> Phase | Over:
        if self.mode != "colors":
            return self.lose([self.due])
        self.out[culprit], self.lit = self.score, [self.due]
        self.host.play([LOSS])
        return Phase("out", lasts=LOSS.ms * MS)

    def lose(self, right: list[str]) -> Over:
        self.lit = right
        self.host.play([LOSS])
        return Over([self.score], again=COLOURS, locked=LOSS.ms * MS)

    def win(self, *lead_in: Note) -> Over:
        self.host.play([*lead_in, *tunes.VICTORY])
        scores = [self.out.get(colour, self.score) for colour in COLOURS]
        return Over(scores if self.mode == "colors" else [self.score], again=COLOURS, locked=VICTORY_MS * MS)

    def view(self, now: Now) -> Frame:
        text = [str(self.score) if self.length == "endless" else f"{self.score} of {self.length}"]
        hint = "Watch the lamps"
        lamps = self.lit if self.lit and now.within(ANSWER_MS * MS) else []
        match now.phase:
            case "show":
                step, gap = self.pace
                n = now.steps((step + gap) * MS)
                lamps = [self.pattern[n]] if now.within((n * (step + gap) + step) * MS) else []
            case "answer":
                hint = "Press your own colour" if self.mode == "colors" else "Your turn: repeat it"
            case "add":
                text, hint = [Row("Add one!", "yellow"), *text], "Press any colour"
            case "out":
                culprit = [*self.out][-1]
                text = [Row(culprit.title(), culprit), "is out"]
                hint, lamps = f"It was {self.due}", self.lit
            case "over":
                return self.victory(now) if self.won else self.defeat(now)
        return Frame(text, hint=hint, lamps=lamps, digits=self.digits())

    def defeat(self, now: Now) -> Frame:
        why = f"It was {self.due}" if self.lit else "No step was added"
        hint = why + ("\n" if now.within(LOSS.ms * MS) else "\nAny colour: again")
        text = [Row("Game over", *self.lit), f"Score: {self.score}"]
        return Frame(text, hint=hint, lamps=self.lit, digits=self.digits())

    def victory(self, now: Now) -> Frame:
        first, *others = left = self.colours
        headline = Row("You win!", "green") if others else Row(f"{first.title()} wins!", first)
        text = [headline, f"Score: {self.score}"]
        if now.within(VICTORY_MS * MS):
            lamps = left if now.steps(ANSWER_MS * MS) % 2 else []
            return Frame(text, hint="Well played", lamps=lamps, digits=self.digits())
        return Frame(text, hint="Any colour: again", lamps=left, digits=self.digits())

    def digits(self) -> list[str]:
        if self.mode == "colors":
            return spell("".join("-" if c in self.out else str(n) for n, c in enumerate(COLOURS, start=1)))
        return spell(f"{self.score:4}")
