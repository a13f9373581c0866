"""A game's mistakes, told as a beginner needs them. Only this file is imported until there is one."""

from typing import NamedTuple


class Mistake(NamedTuple):
    file: str
    problem: str
    cure: str
    line: int | None = None
    code: str = ""  # what stands on that line

    def __str__(self) -> str:
        place = f"{self.file}: line {self.line}" if self.line else self.file
        return ": ".join(filter(None, [place, self.problem, self.cure]))
