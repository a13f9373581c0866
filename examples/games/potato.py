"""Hot Potato: when your lamp is lit, press your button to throw it on. Don't be holding it at the bang."""

from arcade import COLOURS, MS, SECOND, Frame, Game, Host, Option, Row, spell, tune
from arcade import Event, Now, Over, Phase, Press, Start, Timeout

THROW = tune("C5:30 G5:50")
BANG = tune("C3:80 G2:80 C2:500")


class Potato(Game):
    name = "potato"
    title = "Hot Potato"
    needs = (*COLOURS, "lamps")

    players = Option(4, (2, 3, 4), scoring=True)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.throws = dict.fromkeys(COLOURS[: self.players], 0)
        self.left = list(self.throws)
        self.holder = host.random.choice(self.left)

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        match now.phase, event:
            case _, Start():
                return Phase("ready", lasts=2 * SECOND)
            case "ready" | "bang", Timeout():
                self.holder = self.host.random.choice(self.left)
                return Phase("fuse", lasts=self.host.random.randint(4000, 10_000) * MS)
            case "fuse", Press(player) if player == self.holder:
                self.throws[player] += 1
                self.holder = self.host.random.choice([other for other in self.left if other != player])
                self.host.play(THROW)
            case "fuse", Press(player) if player in self.left:
                self.holder = player  # whoever grabs at it, gets it
            case "fuse", Timeout():
                self.left.remove(self.holder)
                self.host.play(BANG)
                return Phase("bang", lasts=2 * SECOND) if self.left[1:] else Over(list(self.throws.values()))
        return None

    def view(self, now: Now) -> Frame:
        holder = Row(self.holder.title(), self.holder)
        match now.phase:
            case "ready":
                return Frame([self.title], hint="Your lamp? Press!")
            case "fuse":
                count = spell(f"{sum(self.throws.values()):4}")
                return Frame([holder], hint="Throw it!", lamps=[self.holder], digits=count)
            case "bang":
                return Frame(["BANG!", holder], lamps=COLOURS if now.steps(250 * MS) % 2 else [])
        return Frame(
            [Row(f"{self.left[0].title()} wins!", self.left[0])], hint="Green: again", lamps=self.left
        )
