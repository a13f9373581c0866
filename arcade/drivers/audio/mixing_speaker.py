"""Mixes every sound into one stream, which stays open for as long as the cabinet is awake.

A TV takes up to a second to lock on to a new stream, so it is fed silence between the sounds. Any other card
is stopped, and its next sound has nothing queued before it.
"""

import logging
from collections import deque
from pathlib import Path

from arcade.drivers.audio import sound_cards
from arcade.drivers.audio.alsa_stream import BLOCK_TIME, Stream, forget_settings
from arcade.drivers.audio.sound_priority import is_real_time
from arcade.names import MS, SECOND, Clock
from arcade.sounds import tunes
from arcade.sounds.library import Library
from arcade.sounds.mixer import Mixer
from arcade.sounds.notes import Cue
from arcade.sounds.programme import Programme

log = logging.getLogger(__name__)

TV_LOCKS_ON = SECOND
CATCH_UP = 3  # the sounds that waited for a TV follow each other so many times as fast as they were asked for
BURST = 20 * MS
TAIL = 100 * MS  # of silence before a card is stopped, so that a sound's end has left the card's own buffers
LINGER = 2 * SECOND
LOOK_FOR_CARDS = SECOND


class MixingSpeaker:
    def __init__(self, clock: Clock, folder: Path | None = None, root: Path = Path("/")) -> None:
        self._clock = clock
        self._root = root
        _warm_up()
        self._library = Library(folder)
        self._mixer = Mixer(self._library)
        self._stream: Stream | None = None
        self._waiting: deque[Cue] = deque()
        self._taken: Cue | None = None
        self._rests = False  # the card worked, and was let go because the cabinet went dark
        self._needed_at = self._played_at = self._stops_at = 0
        self._card = ""
        self._setup: dict[Path, int] = {}
        self._looked_at = 0
        self._logged: sound_cards.Outlet | None = None

    def update(self, state: Programme) -> int | None:
        now = self._clock()
        for cue in state.since(self._taken):
            self._taken = cue
            if not cue.is_stale(now):
                self._waiting.append(cue)
        self._mixer.loop(state.music if state.awake else None)
        if state.awake or self._waiting or not self._mixer.is_silent or not (self._stream or self._rests):
            self._needed_at = now
        elif self._rests or now - self._needed_at >= LINGER:
            self.close()
            self._library.forget()
            self._rests = True
            return None

        stream = self._best_stream(state.card, now)
        in_a_rush = False
        while self._waiting and self._is_due(self._waiting[0], stream):
            self._mixer.play(self._waiting.popleft())
            # A sound comes with new screens to draw, and one of a burst with more work for the game too.
            in_a_rush = not is_real_time() or now - self._played_at < BURST
            self._played_at = now
        has_sound = stream.outlet.may_be_tv or not self._mixer.is_silent
        if not has_sound and (now >= self._stops_at or not stream.is_running):
            stream.stop()
            return self._looked_at + LOOK_FOR_CARDS - now
        self._feed(stream, stream.blocks_wanted(in_a_rush), state.volume)
        if has_sound:
            self._stops_at = stream.runs_dry + TAIL
        return BLOCK_TIME if self._waiting else max(stream.wait, MS)

    def close(self) -> None:
        self._mixer = Mixer(self._library)
        self._waiting.clear()
        self._close_stream()

    def _feed(self, stream: Stream, blocks: int, volume: int) -> None:
        """The batches begin small, since the card might run dry while a large one was being mixed.

        A card that starts takes a period or two at once, so it is given its whole lead.
        """
        batch = 1 if stream.is_running else min(blocks, stream.blocks_to_start)
        while blocks:
            stream.write([self._mixer.block(volume) for _ in range(batch)])
            blocks -= batch
            batch = min(blocks, 3 * batch)

    def _is_due(self, cue: Cue, stream: Stream) -> bool:
        """Nothing is played to a TV that cannot hear it yet."""
        turn = stream.opened_at + TV_LOCKS_ON + max(0, cue.at - stream.opened_at) // CATCH_UP
        return not stream.outlet.may_be_tv or turn <= self._clock()

    def _best_stream(self, card: str, now: int) -> Stream:
        """The one that is open, unless the choice, the cards or ALSA's settings have changed."""
        if self._stream and card == self._card and now - self._looked_at < LOOK_FOR_CARDS:
            return self._stream
        setup = sound_cards.setup(self._root)
        has_changed = (card, setup) != (self._card, self._setup)
        self._card, self._setup, self._looked_at, self._rests = card, setup, now, False
        if has_changed:
            self._close_stream()
            forget_settings()
        if not self._stream:
            outlets = sound_cards.outlets(card, self._root)
            self._stream = sound_cards.open_first(outlets, lambda outlet: Stream(outlet, self._clock))
        if self._stream.outlet != self._logged:
            self._logged = self._stream.outlet
            log.info("sound goes to %s", self._logged)
        return self._stream

    def _close_stream(self) -> None:
        stream, self._stream = self._stream, None
        if stream:
            stream.close()


def _warm_up() -> None:
    """Mixes sounds for nobody. Fetching the mixer's code from the disk at a press would run the card dry."""
    mixer = Mixer(Library(None))
    mixer.play(Cue(tunes.MOVE, 0))
    mixer.play(Cue(tunes.STRIKE, 0, over=True))  # a burst's first, whose wave is slow to work out
    while not mixer.is_silent:
        mixer.block(100)
