"""The hook by which a lesson, or `arcade replay --trials`, asks a game for its rounds."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable


@runtime_checkable
class HasTrials(Protocol):
    """A game whose rounds can be exported as a table."""

    trial_columns: Sequence[str]

    def trial_rows(self) -> list[dict[str, object]]: ...
