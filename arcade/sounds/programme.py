"""All that a speaker is asked to do."""

from typing import NamedTuple

from arcade.sounds.clip import is_silence
from arcade.sounds.notes import Cue

RECENT_CUES = 64
AUTO = "auto"  # the card that is the best of those plugged in
SOUNDS = "sounds"  # the folder beside the config, for the sounds that an owner uploads


class Programme(NamedTuple):
    """A device is handed only the newest, so each holds the recent cues and not just the last."""

    cues: tuple[Cue, ...] = ()
    music: Cue | None = None
    volume: int = 100  # per cent
    card: str = AUTO
    awake: bool = False  # a dark cabinet lets go of its card
    edition: int = 0  # of the owner's own sounds, which are read afresh when it changes

    def since(self, last: Cue | None) -> list[Cue]:
        """The cues that came after `last`, without those that were replaced before they could begin."""
        fresh: list[Cue] = []
        for cue in self.cues[self.cues.index(last) + 1 :] if last in self.cues else self.cues:
            if is_silence(cue.notes):
                fresh.clear()
            elif not cue.over:
                fresh = [earlier for earlier in fresh if earlier.over or is_silence(earlier.notes)]
            fresh.append(cue)
        return fresh
