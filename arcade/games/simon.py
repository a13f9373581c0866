"""Simon Says: repeat a pattern that grows by one colour a round."""

from typing import ClassVar

from arcade import COLOURS, MS, SECOND, Frame, Game, Host, Note, Option, Row, Setting, phrase, say
from arcade import Event, Now, Over, Phase, Press, Start, Timeout
from arcade.sounds import tunes

# The pace is the one that Simon Inns measured on the 1978 toy.
LOSS = Note(42, 1500)
GAP_MS = 50
ANSWER_MS = 200
VICTORY_MS = ANSWER_MS + sum(note.ms for note in tunes.VICTORY)

MODES = {"solo": phrase("Solo"), "add": phrase("Add a step"), "colors": phrase("A colour each")}
IT_WAS = {
    "red": phrase("It was red"),
    "green": phrase("It was green"),
    "blue": phrase("It was blue"),
    "yellow": phrase("It was yellow"),
}


class Simon(Game):
    name = "simon"
    title = phrase("Simon Says")
    version = 2  # version 1 dropped an answer that began while the last lamp was lit
    kept_versions: ClassVar = {1: {}}
    needs = (*COLOURS, "lamps")
    waiting = Frame([Row(title, role="title")], hint=phrase("{choose}: start"), lamps=["green"])

    length = Option[str | int](
        "endless", ("endless", 8, 14, 20, 31), scoring=True,
        label=phrase("Length"), unit=phrase("{n} steps"), words={"endless": phrase("Endless")},
    )  # fmt: skip
    mode = Option("solo", MODES, scoring=True, label=phrase("Mode"), words=MODES)
    slow = Option(False, (False, True), scoring=True, label=phrase("Slow"))
    slow_factor = Setting(2, low=2, high=5, scoring=True, label=phrase("Slower by"), unit=phrase("{n} times"))
    pause_ms = Setting(
        800, low=ANSWER_MS, high=5000, label=phrase("Pause between rounds"), unit=phrase("{n} ms")
    )
    timeout_s = Setting(5, low=1, high=600, scoring=True, label=phrase("Time limit"), unit=phrase("{n} s"))

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        saved = host.saved or {"pattern": [], "score": 0, "out": {}}
        self.pattern: list[str] = saved["pattern"]
        self.score: int = saved["score"]
        self.out: dict[str, int] = saved["out"]  # in `colors`, the colours that are out, and their scores
        self.stretch = self.slow_factor if self.slow else 1
        self.answered = 0  # steps of the pattern
        self.lit: list[str] = []  # the lamp of the latest answer, or of the one that was missed
        self.reasons: list[str] = []  # what went wrong last, as phrases

    @property
    def colours(self) -> list[str]:
        return [colour for colour in COLOURS if colour not in self.out]

    @property
    def scores(self) -> list[int]:
        return [self.out.get(c, self.score) for c in COLOURS] if self.mode == "colors" else [self.score]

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
            case _, Start() if self.pattern:  # after a power cut
                return self.pause()
            case (_, Start()) | ("out", Timeout()):
                self.lit = []
                return self.win() if self.won else self.next_round()
            case "pause", Timeout():
                return self.show()
            case "show", Timeout():
                return self.ask("answer")
            case "show", Press(colour) if colour == self.due and self.may_answer_early(now):
                return self.accept(colour)
            case "answer", Press(colour) if colour == self.due:
                return self.accept(colour)
            case "answer", Press(colour) if colour in self.colours:
                return self.blame(colour)
            case "answer", Timeout():
                return self.blame(self.due, phrase("Time ran out"))
            case "add", Press(colour) if colour in COLOURS:
                self.echo(colour)
                return self.next_round(colour)
            case "add", Timeout():
                self.lit, self.reasons = [], [phrase("Time ran out"), phrase("No step was added")]
                return self.lose()
        return None

    def next_round(self, colour: str | None = None) -> Phase:
        self.pattern.append(colour or self.host.random.choice(self.colours))
        self.save()
        return self.pause()

    def save(self) -> None:
        self.host.save({"pattern": self.pattern, "score": self.score, "out": self.out})

    def pause(self) -> Phase:
        return Phase("pause", lasts=self.pause_ms * MS)

    def ask(self, phase: str) -> Phase:
        return Phase(phase, lasts=self.timeout_s * self.stretch * SECOND)

    def show(self) -> Phase:
        self.answered, self.lit = 0, []
        step, gap = self.pace
        self.host.play(
            note for colour in self.pattern for note in (Note(tunes.PITCH[colour], step), Note(0, gap))
        )
        return Phase("show", lasts=(len(self.pattern) * (step + gap) - gap) * MS)

    def may_answer_early(self, now: Now) -> bool:
        """Once the last lamp is lit, the whole pattern has been seen."""
        return self.host.version != 1 and now.steps(sum(self.pace) * MS) == len(self.pattern) - 1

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
        return self.ask("add") if self.mode == "add" else self.next_round()

    def blame(self, culprit: str, *reasons: str) -> Phase | Over:
        self.lit, self.reasons = [self.due], [*reasons, IT_WAS[self.due]]
        if self.mode != "colors":
            return self.lose()
        self.out[culprit], self.pattern = self.score, []
        self.save()
        self.host.play([LOSS])
        return Phase("out", lasts=LOSS.ms * MS, until_read=True)

    def lose(self) -> Over:
        self.host.play([LOSS])
        return Over(self.scores, again=COLOURS, locked=LOSS.ms * MS)

    def win(self, *lead_in: Note) -> Over:
        self.host.play([*lead_in, *tunes.VICTORY])
        # The last colour to go out has as many points as the winner, who must still come first.
        winners = [COLOURS.index(colour) for colour in self.colours] if self.mode == "colors" else []
        return Over(self.scores, again=COLOURS, locked=VICTORY_MS * MS, winners=winners)

    def view(self, now: Now) -> Frame:
        text, hint = [self.progress()], say("Watch the lamps")
        lamps = self.lit if self.lit and now.within(ANSWER_MS * MS) else []
        match now.phase:
            case "show":
                step, gap = self.pace
                n = now.steps((step + gap) * MS)
                gap_begins = (n * (step + gap) + step) * MS
                lamps = [self.pattern[n]] if now.within(gap_begins) else []
            case "answer":
                hint = say("Press your own colour") if self.mode == "colors" else say("Your turn: repeat it")
            case "add":
                text, hint = [Row(say("Add one!"), "yellow", role="title"), *text], say("Press any colour")
            case "out":
                culprit = [*self.out][-1]
                headline = Row(say("{name} is out", name=self.host.name_of(culprit)), culprit, role="title")
                text, hint, lamps = [headline, *self.explanation()], "", self.lit
            case "over":
                return self.victory(now) if self.won else self.defeat(now)
        return self.frame(text, hint, lamps)

    def defeat(self, now: Now) -> Frame:
        text = [Row(say("Game over"), *self.lit, role="title"), self.final_score(), *self.explanation()]
        return self.frame(
            text, "" if now.within(LOSS.ms * MS) else self.host.roles.hint("{choose}: play again"), self.lit
        )

    def victory(self, now: Now) -> Frame:
        left = self.colours
        names = [self.host.name_of(colour) for colour in left]
        if self.mode != "colors":
            text = [Row(say("You win!"), "green", role="title")]
        elif len(left) > 1:
            text = [Row(say("A shared win!"), role="title"), Row(", ".join(names), role="text")]
        else:
            text = [Row(say("{name} wins!", name=names[0]), left[0], role="title")]
        text.append(self.final_score())
        if now.within(VICTORY_MS * MS):
            return self.frame(text, say("Well played"), left if now.steps(ANSWER_MS * MS) % 2 else [])
        return self.frame(text, self.host.roles.hint("{choose}: play again"), left)

    def progress(self) -> Row:
        if self.length == "endless":
            return Row(str(self.score), role="number")
        return Row(say("{n} of {count}", n=self.score, count=self.length), role="number")

    def final_score(self) -> Row:
        return Row(say("Score: {score}", score=self.score), role="text")

    def explanation(self) -> list[Row]:
        return [Row(say(reason), role="text") for reason in self.reasons]

    def frame(self, text: list[Row], hint: str, lamps: list[str]) -> Frame:
        digits = self.still_in() if self.mode == "colors" else self.score
        return Frame(text, hint=hint, lamps=lamps, digits=digits, scores=self.scores)

    def still_in(self) -> str:
        """Each player's number, or a dash for one who is out."""
        return "".join("-" if colour in self.out else str(n) for n, colour in enumerate(COLOURS, start=1))
