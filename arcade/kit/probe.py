"""What the doctor says, and what it needs to know of a part, whose `probe.py` has `PROBE = Probe(...)`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from arcade.config.keys import Config
from arcade.config.kinds import Part
from arcade.names import Problem


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    topic: str
    problem: Problem

    def __str__(self) -> str:
        line = f"{self.verdict:6}{self.topic:13}{self.problem._replace(cure='')}"
        return f"{line}\n{'':19}-> {self.problem.cure}" if self.problem.cure else line


Findings = Iterator[Finding]


def ok(topic: str, words: str) -> Finding:
    return Finding("ok", topic, Problem(words))


def note(topic: str, words: str, cure: str = "", key: str = "") -> Finding:
    return Finding("note", topic, Problem(words, cure, key=key))


def fail(topic: str, words: str, cure: str, key: str = "") -> Finding:
    return Finding("FAIL", topic, Problem(words, cure, key=key))


class Checkup(NamedTuple):
    """What a part's own check is given."""

    config: Config
    root: Path  # of /dev, /proc and /sys
    running: bool  # whether the arcade is, and so has the part
    failing: bool  # whether it says that the part is not working
    memory: Mapping[str, Any] | None  # the store's, or None if that is closed to this user


class Probe(NamedTuple):
    """Any part has its pins, its I2C address and its lines in config.txt checked. All else is optional."""

    check: Callable[[Any, Checkup], Iterable[Finding]] | None = None  # is given the part's keys
    devices: Mapping[str, str] = {}  # by the group that may open them, as in {"spi": "dev/spidev0.*"}
    can_show: Callable[[str], bool] | None = None  # for a screen that has its own letters
    addresses: tuple[int, ...] = ()  # on I2C, those that it is sold with
    knock: Callable[[Any, int], object] | None = None  # for a chip that refuses reads. May raise OSError
    identify: Callable[[Any, int], Finding] | None = None  # says more than that the address answers


def probe_of(part: Part | type[Part]) -> Probe:
    module = part.module("probe")
    return module.PROBE if module else Probe()
