"""Adds the sounds that are playing to the music, a block at a time. It knows no clock and no card.

Whole blocks go through audioop, so Python touches single samples only to find one that would clip.
"""

from array import array
from collections import Counter, deque

from arcade.sounds.clip import identity, is_silence
from arcade.sounds.library import Library
from arcade.sounds.notes import Cue
from arcade.sounds.samples import BLOCK, PER_MS, WIDTH, Chunks, audioop, scaled, smoothed

MAX_VOICES = 32
SHORT_BLOCKS = 140  # an effect of up to 0.7 s is short
KEPT_EFFECTS = 12
SAME_MOMENT_BLOCKS = 4  # the same effect twice within 20 ms sounds like one, and is played once
VOICE_GAP_BLOCKS = 20  # a voice costs more than a kept effect, so its effect begins only once in 100 ms
MUSIC = 0.45
DUCKED_MUSIC = 0.18
DUCK_STEP = 0.8  # the music's gain falls by this factor in each block,
RECOVERY_STEP = 1.015  # and it and the limiter's rise by this one
SILENCE = bytes(BLOCK * WIDTH)

# The sum is made in 32 bits, and so far down that every voice at full scale still fits.
_WIDE = 4
_WIDE_BLOCK = BLOCK * _WIDE
_HEADROOM = 128
_CEILING = 0.95 * 2**31


class Mixer:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._voices: list[_Voice] = []
        self._fading: list[_Voice] = []  # those that were stopped, and have one block left
        self._short = _ShortEffects()
        self._begun: deque[set[object]] = deque([set()], SAME_MOMENT_BLOCKS)  # the effects of the last blocks
        self._music: _Voice | None = None
        self._limiter = _Limiter()

    @property
    def is_silent(self) -> bool:
        return not (self._has_sounds or self._fading or self._music) and self._limiter.is_empty

    @property
    def _has_sounds(self) -> bool:
        return bool(self._voices or self._short.coming)

    def play(self, cue: Cue) -> None:
        if is_silence(cue.notes):
            self._stop(self._voices)
            self._short.stop()
            self._begun.extend(set() for _ in range(SAME_MOMENT_BLOCKS))
            return
        if cue.over and (self._has_just_begun(sound := identity(cue.notes)) or self._short.replay(sound)):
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
            gain = DUCKED_MUSIC if self._has_sounds else MUSIC
            self._music = _Voice(cue, self._library.looped(cue.notes), gain)

    def block(self, volume: int) -> bytes:
        """The next BLOCK samples. `volume` is the amplitude in per cent."""
        self._begun.append(set())
        if self.is_silent:
            self._limiter.rest()
            return SILENCE
        parts = [voice.block(1) for voice in self._voices] + [voice.block(0) for voice in self._fading]
        if music := self._music:
            ducked = max(music.gain * DUCK_STEP, DUCKED_MUSIC)
            recovered = min(music.gain * RECOVERY_STEP, MUSIC)
            parts.append(music.block(ducked if self._has_sounds else recovered))
        for voice in self._voices:
            if voice.is_over and voice.played:
                self._short.keep(voice.sound, b"".join(voice.played))
        self._voices = [voice for voice in self._voices if not voice.is_over]
        self._fading.clear()
        total = self._short.block()
        for part in parts:
            total = audioop.add(total, part, _WIDE)
        return self._limiter.block(total, volume)

    def _has_just_begun(self, sound: object) -> bool:
        """Whether this effect would merge with its last playing. If not, it is noted as beginning now."""
        young = (voice.sound for voice in self._voices if voice.cue.over and voice.blocks < VOICE_GAP_BLOCKS)
        if sound in young or any(sound in begun for begun in self._begun):
            return True
        self._begun[-1].add(sound)
        return False

    def _stop(self, voices: list["_Voice"]) -> None:
        self._fading += [voice for voice in voices if voice.blocks]
        self._voices = [voice for voice in self._voices if voice not in voices]


class _ShortEffects:
    """A short effect that has been played once is kept, and from then on is added to the sound to come whole.

    In a storm of strikes, that costs a fraction of a voice for each.
    """

    def __init__(self) -> None:
        self.coming = bytearray()
        self._kept: dict[object, bytes] = {}

    def keep(self, sound: object, samples: bytes) -> None:
        self._kept[sound] = samples
        if len(self._kept) > KEPT_EFFECTS:
            del self._kept[next(iter(self._kept))]

    def replay(self, sound: object) -> bool:
        """Returns whether it is kept."""
        if not (samples := self._kept.get(sound)):
            return False
        beneath = self.coming[: len(samples)].ljust(len(samples), b"\0")
        self.coming[: len(samples)] = audioop.add(beneath, samples, _WIDE)
        return True

    def stop(self) -> None:
        self.coming = bytearray(scaled(bytes(self.coming[:_WIDE_BLOCK]), 1, 0, _WIDE))

    def block(self) -> bytes:
        block = bytes(self.coming[:_WIDE_BLOCK]).ljust(_WIDE_BLOCK, b"\0")
        del self.coming[:_WIDE_BLOCK]
        return block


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
        self.blocks = 0  # how many it has played
        self.is_over = False
        self.played: list[bytes] | None = [] if cue.over else None  # while it may yet prove a short effect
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
            samples, self.played = SILENCE, None  # the decoder has not caught up
        else:
            samples = bytes(self._left[: len(SILENCE)]).ljust(len(SILENCE), b"\0")
            del self._left[: len(SILENCE)]
        self.blocks += 1
        was, self.gain = self.gain, gain
        block = scaled(audioop.lin2lin(samples, WIDTH, _WIDE), was / _HEADROOM, gain / _HEADROOM, _WIDE)
        if self.played is not None:
            self.played.append(block)
            if len(self.played) > SHORT_BLOCKS:
                self.played = None
        return block
