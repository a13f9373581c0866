"""How the API refuses a game's mistake: with its cure."""

from collections.abc import Iterable, Sequence


class Slip(ValueError):
    """A game's misuse of the API. `game` is given where no traceback leads to the line."""

    def __init__(self, words: str, cure: str = "", game: type | None = None, member: str = "") -> None:
        super().__init__(f"{words}: {cure}" if cure else words)
        self.words = words
        self.cure = cure
        self.game = game
        self.member = member  # the attribute or method that is wrong, if it is not the whole class


def nearest(word: object, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The known name that `word` was probably meant to be."""
    from difflib import get_close_matches

    spellings = {name.lower(): name for name in sorted(known) if name != word}
    near = get_close_matches(str(word)[:80].lower(), spellings, n=1, cutoff=cutoff)
    return spellings[near[0]] if near else None


def is_list(value: object, of: type = object) -> bool:
    """Whether `value` is a list or the like. A string is not, though Python would take it for its letters."""
    return (
        isinstance(value, Sequence) and not isinstance(value, str) and all(isinstance(v, of) for v in value)
    )
