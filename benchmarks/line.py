"""One line of the table."""

from typing import NamedTuple


class Line(NamedTuple):
    measure: str
    ours: float
    peer: float | None = None
    most: float | None = None  # the target for our figure,
    times: float | None = None  # and for the peer's divided by ours
    usual: float | None = None  # the usual recipe's figure, where the peer is the same library well tuned

    @property
    def met(self) -> bool:
        small = self.most is None or self.ours <= self.most
        return small and (self.times is None or self.ours * self.times <= (self.peer or 0))

    def __str__(self) -> str:
        ratio = f"{_figure(self.peer / self.ours)}x" if self.peer and self.ours else ""
        targets = [] if self.most is None else [f"≤ {self.most:g}"]
        targets += [f"≥ {self.times:g}x"] if self.times else []
        verdict = ("yes" if self.met else "NO") if targets else ""
        figures = [_figure(self.ours), _figure(self.peer), ratio, _figure(self.usual)]
        cells = [self.measure, *figures, ", ".join(targets), verdict]
        return f"| {' | '.join(cells)} |"


HEADING = """| Measure | Arcade | Peer | Peer / arcade | Usual recipe | Target | Met |
|---|--:|--:|--:|--:|---|---|"""


def _figure(value: float | None) -> str:
    return "" if value is None else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
