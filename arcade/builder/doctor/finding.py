"""What a check has to say."""

from collections.abc import Iterator
from typing import Literal, NamedTuple


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    topic: str
    text: str
    cure: str = ""

    def __str__(self) -> str:
        line = f"{self.verdict:6}{self.topic:13}{self.text}"
        return f"{line}\n{'':19}-> {self.cure}" if self.cure else line


Findings = Iterator[Finding]


def ok(topic: str, text: str) -> Finding:
    return Finding("ok", topic, text)


def note(topic: str, text: str, cure: str = "") -> Finding:
    return Finding("note", topic, text, cure)


def fail(topic: str, text: str, cure: str) -> Finding:
    return Finding("FAIL", topic, text, cure)
