"""Snake: red turns left and blue turns right. Each apple makes the snake longer, and a little faster."""

from itertools import pairwise

from arcade import MS, SECOND, Frame, Game, Host, Option, Picture, Row, phrase, say, tune
from arcade import Event, Now, Over, Phase, Press, Start, Timeout
from arcade.sounds import tunes

COLUMNS, ROWS = 22, 15
CELL, WALL = 4, 2  # in pixels
CELLS = [(x, y) for y in range(ROWS) for x in range(COLUMNS)]
STEP_MS = {"slow": 400, "normal": 260, "fast": 160}
SPEEDS = {"slow": phrase("Slow"), "normal": phrase("Normal"), "fast": phrase("Fast")}
APPLE = [".#.", "#.#", ".#."]
BITE = tune("E5:30 A5:50")


class Snake(Game):
    name = "snake"
    title = phrase("Snake")
    needs = ("red", "blue", "picture")

    speed = Option("normal", SPEEDS, scoring=True, label=phrase("Speed"), words=SPEEDS)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.body = [(4, 7), (3, 7), (2, 7)]  # the head is first
        self.heading = (1, 0)
        self.turns: list[str] = []  # each step takes one, so two quick presses make a U-turn
        self.eaten = 0
        self.apple = self.free_cell()

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        match now.phase, event:
            case _, Start():
                self.host.play(tunes.START)
                return Phase("ready", lasts=3 * SECOND)
            case "ready", Timeout():
                return Phase("crawl", lasts=SECOND)
            case "crawl", Press("red" | "blue" as button) if len(self.turns) < 2:
                self.turns.append(button)
            case "crawl", Timeout():
                return self.crawl()
            case "crashed", Timeout():
                return Over([self.eaten])
        return None

    def crawl(self) -> Phase | Over:
        if self.turns:
            across, down = self.heading
            self.heading = (down, -across) if self.turns.pop(0) == "red" else (-down, across)
        head = (self.body[0][0] + self.heading[0], self.body[0][1] + self.heading[1])
        if head not in CELLS or head in self.body[:-1]:  # the tail moves out of the way
            self.host.play(tunes.LOSE)
            return Phase("crashed", lasts=1500 * MS)
        self.body.insert(0, head)
        if head == self.apple:
            self.eaten += 1
            if len(self.body) == len(CELLS):
                self.host.play(tunes.VICTORY)
                return Over([self.eaten])
            self.host.play(BITE)
            self.apple = self.free_cell()
        else:
            self.body.pop()
        return Phase("crawl", lasts=STEP_MS[self.speed] * MS * max(50, 100 - self.eaten) // 100)

    def free_cell(self) -> tuple[int, int]:
        body = set(self.body)
        return self.host.random.choice([cell for cell in CELLS if cell not in body])

    def view(self, now: Now) -> Frame:
        score = Row(str(self.eaten), role="number")
        match now.phase:
            case "ready":
                title = Row(say(self.title), "green", role="title")
                frame = Frame([title], hint=say("Red: turn left\nBlue: turn right"))
            case "over":
                frame = Frame(
                    [Row(say("Game over"), role="title"), score],
                    hint=self.host.roles.hint("{choose}: play again"),
                )
            case _:
                is_blinking = now.phase == "crashed" and now.steps(250 * MS) % 2 == 0
                frame = Frame([score], picture=self.draw(self.body[1:] if is_blinking else self.body))
        return frame.replace(digits=self.eaten, scores=[self.eaten])

    def draw(self, body: list[tuple[int, int]]) -> Picture:
        picture = Picture(COLUMNS * CELL + 2 * WALL, ROWS * CELL + 2 * WALL)
        picture.box(0, 0, picture.width, picture.height)
        picture.sprite(*corner(self.apple), APPLE)
        # Each piece reaches to the next, so that the snake is one line and its coils stay apart.
        for one, other in pairwise(body):
            (left, top), (right, bottom) = sorted([corner(one), corner(other)])
            picture.box(left, top, right - left + CELL - 1, bottom - top + CELL - 1, filled=True)
        x, y = corner(self.body[0])
        picture.dot(x + 1, y + 1, lit=False)  # its eye
        return picture


def corner(cell: tuple[int, int]) -> tuple[int, int]:
    return WALL + cell[0] * CELL, WALL + cell[1] * CELL
