"""Simon Says: repeat a pattern that grows by one colour a round."""

from arcade import (
    COLOURS,
    MS,
    SECOND,
    Event,
    Frame,
    Game,
    Host,
    Note,
    Now,
    Over,
    Phase,
    Press,
    Row,
    Setting,
    Start,
    Timeout,
    spell,
)  # fmt: skip

# The pitches and the pace are those that Simon Inns measured on the 1978 toy.
PITCH = {"green": 415, "red": 310, "yellow": 252, "blue": 209}
LOSS = Note(42, 1500)
GAP_MS = 50
ANSWER_MS = 200


class Simon(Game):
    name = "simon"
    title = "Simon Says"
    needs = (*COLOURS, "lamps")
    waiting = Frame([title], hint="Green: start", lamps=["green"])

    pause_ms = Setting(800, low=ANSWER_MS, high=5000)
    timeout_s = Setting(5, low=1, high=600, scoring=True)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.pattern: list[str] = []
        self.answered = 0
        self.last: list[str] = []  # the lamp of the latest answer
        self.score = 0

    @property
    def step_ms(self) -> int:
        return 420 if len(self.pattern) <= 5 else 320 if len(self.pattern) <= 13 else 220

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        match now.phase, event:
            case _, Start():
                return Phase("pause", lasts=self.pause_ms * MS)
            case "pause", Timeout():
                return self.show()
            case "show", Timeout():
                return Phase("answer", lasts=self.timeout_s * SECOND)
            case "answer", Press(colour) if colour == self.pattern[self.answered]:
                return self.accept(colour)
            case "answer", Press("red" | "green" | "blue" | "yellow") | Timeout():
                self.host.play([LOSS])
                return Over([self.score], again=COLOURS, locked=LOSS.ms * MS)
        return None

    def show(self) -> Phase:
        self.pattern.append(self.host.random.choice(COLOURS))
        self.answered, self.last = 0, []
        self.host.play(n for c in self.pattern for n in (Note(PITCH[c], self.step_ms), Note(0, GAP_MS)))
        return Phase("show", lasts=(len(self.pattern) * (self.step_ms + GAP_MS) - GAP_MS) * MS)

    def accept(self, colour: str) -> Phase:
        self.host.play([Note(PITCH[colour], ANSWER_MS)])
        self.answered += 1
        self.last = [colour]
        if self.answered < len(self.pattern):
            return Phase("answer", lasts=self.timeout_s * SECOND)
        self.score += 1
        return Phase("pause", lasts=self.pause_ms * MS)

    def view(self, now: Now) -> Frame:
        digits = spell(f"{self.score:4}")
        if now.phase == "over":
            right = self.pattern[self.answered]
            hint = f"It was {right}" + ("\n" if now.within(LOSS.ms * MS) else "\nAny colour: again")
            text = [Row("Game over", right), f"Score: {self.score}"]
            return Frame(text, hint=hint, lamps=[right], digits=digits)
        if now.phase == "show":
            period = (self.step_ms + GAP_MS) * MS
            step = now.steps(period)
            lamps = [self.pattern[step]] if now.within(step * period + self.step_ms * MS) else []
        else:
            lamps = self.last if self.last and now.within(ANSWER_MS * MS) else []
        hint = "Your turn: repeat it" if now.phase == "answer" else "Watch the lamps"
        return Frame([str(self.score)], hint=hint, lamps=lamps, digits=digits)
