"""Work that a press causes, and that can wait until its lamp is lit."""

from collections import deque
from collections.abc import Callable
from typing import TypeVarTuple

Arguments = TypeVarTuple("Arguments")


class AfterLamps:
    """For the game's thread alone. The machine runs it once the pins are written, and before it sleeps."""

    def __init__(self) -> None:
        self._jobs: deque[tuple[Callable[..., None], tuple[object, ...]]] = deque()

    def do(self, job: Callable[[*Arguments], None], *arguments: *Arguments) -> None:
        self._jobs.append((job, arguments))

    def run(self) -> None:
        while self._jobs:
            job, arguments = self._jobs.popleft()
            job(*arguments)
