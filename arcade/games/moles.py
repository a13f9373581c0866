"""Moles: hit the button under each lamp before its mole ducks. Hitting an empty hole costs a point."""

from arcade import COLOURS, MS, SECOND, Frame, Game, Host, Option, Row, phrase, say, tune
from arcade import Event, Now, Over, Phase, Press, Start, Timeout, Timer
from arcade.sounds import tunes

# Each hole's buttons, in player order. Head to head, a mole comes up for both, and the first blow takes it.
HOLES: dict[int, dict[str, tuple[str, ...]]] = {
    1: {colour: (colour,) for colour in COLOURS},
    2: {"left": ("red", "green"), "right": ("blue", "yellow")},
}
FIRST_STAY, LAST_STAY = 1400 * MS, 550 * MS  # how long a mole stays up, as the game begins and as it ends
GRACE = 300 * MS  # a blow that comes this soon after the mole has gone is only late, and costs nothing
LOCKED = 2 * SECOND  # the last blows must not start another game
WHACK = tune("G5:25 C6:45")


class Moles(Game):
    name = "moles"
    title = phrase("Moles")
    needs = (*COLOURS, "lamps")

    players = Option(1, (1, 2), scoring=True, label=phrase("Players"))
    seconds = Option(30, (20, 30, 60), high=600, scoring=True, label=phrase("Time"), unit=phrase("{n} s"))

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.holes = HOLES[self.players]
        self.scores = [0] * self.players
        self.up: set[str] = set()
        self.emptied = dict.fromkeys(self.holes, -GRACE)  # when each hole's last mole went

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        match now.phase, event:
            case _, Start():
                self.host.play(tunes.START)
                return Phase("ready", lasts=(1 + 2 * self.players) * SECOND, until_read=True)
            case "ready", Timeout():
                now.start_timer("end", self.seconds * SECOND)
                self.pop_up(now)
                return Phase("play")
            case "play", Timer("end"):
                self.host.play(tunes.VICTORY)
                return Over(self.scores, locked=LOCKED)
            case "play", Timer("next"):
                self.pop_up(now)
            case "play", Timer(hole):
                self.empty(hole, now)
            case "play", Press(button):
                for hole, buttons in self.holes.items():
                    if button in buttons:
                        self.hit(hole, buttons.index(button), now)
        return None

    def pop_up(self, now: Now) -> None:
        stay = LAST_STAY + (FIRST_STAY - LAST_STAY) * now.left("end") // self.seconds
        if free := [h for h in self.holes if h not in self.up and now.time - self.emptied[h] >= GRACE]:
            hole = self.host.random.choice(free)
            self.up.add(hole)
            now.start_timer(hole, stay)
        now.start_timer("next", stay * self.host.random.randint(40, 100) // 100)

    def empty(self, hole: str, now: Now) -> None:
        self.up.remove(hole)
        self.emptied[hole] = now.time
        now.stop_timer(hole)

    def hit(self, hole: str, player: int, now: Now) -> None:
        if hole in self.up:
            self.empty(hole, now)
            self.scores[player] += 1
            self.host.play(WHACK)
        elif now.time - self.emptied[hole] >= GRACE:
            self.scores[player] = max(0, self.scores[player] - 1)
            self.host.play(tunes.DUD)

    def view(self, now: Now) -> Frame:
        if now.phase == "ready":
            return Frame(self.rules(), hint=say("A miss costs a point"), scores=self.scores)
        digits: int | str
        if self.players == 1:
            rows, digits = [Row(str(self.scores[0]), role="number")], self.scores[0]
        else:
            seats = zip(COLOURS, self.scores, strict=False)
            rows = [Row(f"{self.host.name_of(c)}  {score}", c, role="table") for c, score in seats]
            digits = "{:2}.{:2}".format(*self.scores)
        if now.phase == "over":
            hint = "" if now.within(LOCKED) else self.host.roles.hint("{choose}: play again")
            return Frame([self.verdict(), *rows], hint=hint, digits=digits, scores=self.scores)
        lamps = [button for hole in self.up for button in self.holes[hole]]
        clock = Row(say("{n} s", n=now.left("end")), "grey", role="text")
        return Frame([*rows, clock], lamps=lamps, digits=digits, scores=self.scores)

    def rules(self) -> list[Row]:
        title = Row(say(self.title), role="title")
        if self.players == 1:
            return [title, Row(say("Hit each lit button"), role="text")]
        red = Row(say("{name}: red and blue", name=self.host.name_of("red")), "red", role="text")
        green = Row(say("{name}: green and yellow", name=self.host.name_of("green")), "green", role="text")
        return [title, red, green]

    def verdict(self) -> Row:
        if self.players == 1 or not any(self.scores):
            return Row(say("Time is up!"), role="title")
        if self.scores[0] == self.scores[1]:
            return Row(say("A shared win!"), role="title")
        winner = COLOURS[self.scores.index(max(self.scores))]
        return Row(say("{name} wins!", name=self.host.name_of(winner)), winner, role="title")
