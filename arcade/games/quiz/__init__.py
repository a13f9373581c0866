"""Quiz: the answers come up one by one, and whoever buzzes first on the right one takes the point.

Each player needs only their own button, so nobody can answer for anybody else and nobody has to judge.
"""

from arcade import COLOURS, MS, SECOND, File, Frame, Game, Host, Option, Row, Setting, phrase, say
from arcade import Event, Now, Over, Phase, Press, Start, Timeout
from arcade.games.quiz.questions import Question, our_questions
from arcade.games.quiz.sheet import read_questions
from arcade.sounds import tunes

SHOWINGS = 2  # of each answer
GAP = 300 * MS  # between two answers, so that a late buzz is not taken for the next one
LONG = 12  # an answer of more letters may need a second page on a small screen
VERDICT = 3 * SECOND
LOCKED = 2 * SECOND  # a late buzz must not start another game


class Quiz(Game):
    name = "quiz"
    title = phrase("Quiz")
    needs = (*COLOURS, "screen")

    players = Option(2, (1, 2, 3, 4), scoring=True, label=phrase("Players"))
    rounds = Option(10, (5, 10, 20), high=20, scoring=True, label=phrase("Questions"))
    questions = File[tuple[Question, ...]](read_questions, (), scoring=True, label=phrase("Quiz"))
    read_ms = Setting(3000, low=1000, high=10_000, label=phrase("Time to read"), unit=phrase("{n} ms"))
    answer_ms = Setting(
        2000, low=1000, high=5000, label=phrase("Time for each answer"), unit=phrase("{n} ms")
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        pool = self.questions or our_questions()
        self.asked = host.random.sample(pool, min(self.rounds, len(pool)))
        self.scores = dict.fromkeys(COLOURS[: self.players], 0)
        self.number = 0  # of the question, from 1
        self.answers: list[str] = []  # those that are still to be shown, with the present one first
        self.out: set[str] = set()  # who has been wrong on this question
        self.buzzed = ""
        self.runner_up: tuple[str, int] | None = None  # who was next, and how much later

    @property
    def question(self) -> Question:
        return self.asked[self.number - 1]

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        match now.phase, event:
            case _, Start():
                self.host.play(tunes.START)
                return Phase("intro", lasts=4 * SECOND, until_read=True)
            case "intro" | "right" | "nobody", Timeout():
                return self.ask() if self.number < len(self.asked) else self.finish()
            case "read" | "gap", Timeout():
                self.host.play(tunes.MOVE)
                return Phase("answer", lasts=self.answer_ms * MS, until_read=len(self.answers[0]) > LONG)
            case "answer", Press(player) if self.may_buzz(player):
                return self.judge(player)
            case "right", Press(player) if self.may_buzz(player) and player != self.buzzed:
                self.runner_up = self.runner_up or (player, now.elapsed)
            case "answer" | "wrong", Timeout():
                del self.answers[0]
                if self.answers and len(self.out) < self.players:
                    return Phase("gap", lasts=GAP)
                return Phase("nobody", lasts=VERDICT, until_read=True)
        return None

    def may_buzz(self, button: str) -> bool:
        return button in self.scores and button not in self.out

    def ask(self) -> Phase:
        self.number += 1
        answers = [self.question.answer, *self.question.wrong]
        self.host.random.shuffle(answers)
        self.answers, self.out, self.runner_up = answers * SHOWINGS, set(), None
        self.host.play(tunes.ALERT)
        return Phase("read", lasts=self.read_ms * MS, until_read=True)

    def judge(self, player: str) -> Phase:
        """Presses come in the order of their stamps, so the first to be heard was the first to be made."""
        self.buzzed = player
        if self.answers[0] == self.question.answer:
            self.scores[player] += 1
            self.host.play(tunes.WIN)
            return Phase("right", lasts=VERDICT, until_read=True)
        self.out.add(player)
        self.host.play(tunes.FOUL)
        return Phase("wrong", lasts=1500 * MS, until_read=True)

    def finish(self) -> Over:
        self.host.play(tunes.VICTORY)
        return Over(list(self.scores.values()), locked=LOCKED)

    def view(self, now: Now) -> Frame:
        scores = list(self.scores.values())
        return self.screen(now).replace(scores=scores, digits=self.number or "")

    def screen(self, now: Now) -> Frame:
        phase = now.phase
        if phase == "intro":
            rule = Row(say("Press your button when the right answer shows"), role="text")
            return Frame([Row(say(self.title), role="title"), rule], lamps=list(self.scores))
        if phase == "over":
            return self.standings().replace(
                hint="" if now.within(LOCKED) else self.host.roles.hint("{choose}: play again")
            )
        question = Row(self.question.text, role="text")
        answer = Row(self.question.answer, "green", role="text")
        if phase == "nobody":
            return Frame([Row(say("The answer was"), role="text"), answer])
        if phase in ("read", "gap"):
            return Frame([question], short=["..."] if phase == "gap" else [question])
        if phase == "answer":
            lamps = [player for player in self.scores if self.may_buzz(player)]
            offer = Row(f"> {self.answers[0]} <", "yellow", role="text")
            return Frame([question, offer], short=[offer], lamps=lamps)
        name, lamps = self.host.name_of(self.buzzed), [self.buzzed]
        if phase == "wrong":
            headline = Row(say("Wrong, {name}!", name=name), self.buzzed, role="title")
            return Frame([headline], hint=say("Wait for the next question"), short=[headline], lamps=lamps)
        headline = Row(say("Right, {name}!", name=name), self.buzzed, role="title")
        return Frame([headline, answer], hint=self.margin(), lamps=lamps, rgb=self.buzzed)

    def margin(self) -> str:
        if not self.runner_up:
            return ""
        player, later = self.runner_up
        return say("{name} was {ms} ms later", name=self.host.name_of(player), ms=f"{later / MS:.2f}")

    def standings(self) -> Frame:
        best = max(self.scores.values())
        winners = [player for player, score in self.scores.items() if score == best > 0]
        if self.players == 1 or not winners:
            headline = Row(say("Game over"), role="title")
        elif len(winners) == 1:
            headline = Row(say("{name} wins!", name=self.host.name_of(winners[0])), winners[0], role="title")
        else:
            headline = Row(say("A shared win!"), role="title")
        ranked = sorted(self.scores, key=lambda player: -self.scores[player])
        rows = [Row(f"{self.host.name_of(p)}  {self.scores[p]}", p, role="table") for p in ranked]
        return Frame([headline, *rows], lamps=winners)
