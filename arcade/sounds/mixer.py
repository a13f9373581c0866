"""Adds the sounds that are playing to the music, a block at a time. It knows no clock and no card.

Whole blocks go through audioop, so Python touches single samples only while a gain slides.
"""

from array import array
from collections import Counter

from arcade.sounds.clip import identity, is_silence
from arcade.sounds.library import Library
from arcade.sounds.notes import Cue
from arcade.sounds.samples import BLOCK, PER_MS, WIDTH, Chunks, audioop, scaled, smoothed

MAX_VOICES = 32
MUSIC = 0.45
DUCKED_MUSIC = 0.18
DUCK_STEP = 0.8  # the music's gain falls by this factor in each block,
RECOVERY_STEP = 1.015  # and it and the limiter's rise by this one
SILENCE = bytes(BLOCK * WIDTH)

# The sum is made in 32 bits, and so far down that every voice at full scale still fits.
_WIDE = 4
_HEADROOM = 128
_CEILING = 0.95 * 2**31


class Mixer:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._voices: list[_Voice] = []
        self._fading: list[_Voice] = []  # those that were stopped, and have one block left
        self._music: _Voice | None = None
        self._limiter = _Limiter()

    @property
    def is_silent(self) -> bool:
        return not (self._voices or self._fading or self._music) and self._limiter.is_empty

    def play(self, cue: Cue) -> None:
        if is_silence(cue.notes):
            self._stop(self._voices)
            return
        if not cue.over:
            self._stop([voice for voice in self._voices if not voice.cue.over])
        if len(self._voices) >= MAX_VOICES:  # the oldest of a storm of strikes goes, and not the fanfare
            [(commonest, _)] = Counter(voice.sound for voice in self._voices).most_common(1)
            self._stop([voice for voice in self._voices if voice.sound == commonest][:1])
        self._voices.append(_Voice(cue, self._library.chunks(cue.notes), 1))

    def loop(self, cue: Cue | None) -> None:
        if self._music and self._music.cue is not cue:
            self._fading.append(self._music)
            self._music = None
        if cue and not self._music:
            self._music = _Voice(
                cue, self._library.looped(cue.notes), DUCKED_MUSIC if self._voices else MUSIC
            )

    def block(self, volume: int) -> bytes:
        """The next BLOCK samples. `volume` is the amplitude in per cent."""
        if self.is_silent:
            self._limiter.rest()
            return SILENCE
        parts = [voice.block(1) for voice in self._voices] + [voice.block(0) for voice in self._fading]
        if music := self._music:
            ducked, recovered = (
                max(music.gain * DUCK_STEP, DUCKED_MUSIC),
                min(music.gain * RECOVERY_STEP, MUSIC),
            )
            parts.append(music.block(ducked if self._voices else recovered))
        self._voices = [voice for voice in self._voices if not voice.is_over]
        self._fading.clear()
        total = bytes(BLOCK * _WIDE)
        for part in parts:
            total = audioop.add(total, part, _WIDE)
        return self._limiter.block(total, volume)

    def _stop(self, voices: list["_Voice"]) -> None:
        self._fading += [voice for voice in voices if voice.has_begun]
        self._voices = [voice for voice in self._voices if voice not in voices]


class _Limiter:
    """Applies the volume, and less where that would clip. It looks a millisecond ahead, to slide in time."""

    def __init__(self) -> None:
        self._ahead = bytes(PER_MS * _WIDE)
        self._gain: float | None = None

    @property
    def is_empty(self) -> bool:
        return not any(self._ahead)

    def block(self, total: bytes, volume: int) -> bytes:
        seen = self._ahead + total
        total, self._ahead = seen[: len(total)], seen[len(total) :]
        wanted, safe = _HEADROOM * volume / 100, _CEILING / max(1, audioop.max(seen, _WIDE))
        was = wanted if self._gain is None else self._gain
        self._gain = gain = min(wanted, safe, max(was, _HEADROOM / 100) * RECOVERY_STEP)
        split = len(total)
        if was > safe:  # the gain must be down by the first sample that would have clipped
            too_loud = _CEILING / was
            split = _WIDE * next(
                (n for n, value in enumerate(array("i", seen)) if abs(value) >= too_loud), BLOCK
            )
        limited = scaled(total[:split], was, gain, _WIDE) + scaled(total[split:], gain, gain, _WIDE)
        return audioop.lin2lin(limited, _WIDE, WIDTH)

    def rest(self) -> None:
        """After a silence, the next sound begins at the full volume."""
        self._gain = None


class _Voice:
    def __init__(self, cue: Cue, chunks: Chunks, gain: float) -> None:
        self.cue = cue
        self.sound = identity(cue.notes)
        self.gain = gain
        self.has_begun = self.is_over = False
        self._chunks = smoothed(chunks)
        self._left = bytearray()

    def block(self, gain: float) -> bytes:
        """Its next wide samples, sliding to that gain."""
        while len(self._left) < len(SILENCE):
            if not (chunk := next(self._chunks, None)):
                self.is_over = chunk is None
                break
            self._left += chunk
        if len(self._left) < len(SILENCE) and not self.is_over:
            samples = SILENCE  # the decoder has not caught up
        else:
            samples = bytes(self._left[: len(SILENCE)]).ljust(len(SILENCE), b"\0")
            del self._left[: len(SILENCE)]
        was, self.gain, self.has_begun = self.gain, gain, True
        return scaled(audioop.lin2lin(samples, WIDTH, _WIDE), was / _HEADROOM, gain / _HEADROOM, _WIDE)
