"""Plays one sound at a time through simpleaudio, in a child process. It opens the card for each.

simpleaudio frees memory without the GIL, which crashes Python 3.12 and later unless the process was
started with PYTHONMALLOC=malloc. ALSA also prints its complaints, and the child's go nowhere.
"""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from arcade.drivers.audio import simpleaudio_child, sound_cards
from arcade.drivers.audio.simpleaudio_child import AGAIN, BUSY, LENGTH_BYTES, NO_LIBRARY, PLAYING, TAKEN
from arcade.drivers.audio.sound_cards import INSTALL, SpeakerError
from arcade.names import MS, SECOND, Clock
from arcade.sounds.library import Library
from arcade.sounds.notes import Cue
from arcade.sounds.one_voice import OneVoice
from arcade.sounds.programme import Programme
from arcade.sounds.samples import RATE, WIDTH, audioop, smoothed

LONGEST_BYTES = 300 * RATE * WIDTH  # five minutes and 29 MB, where the longest legal tune would be 490
DECODER_WAIT_SECONDS = 0.001
BUSY_RETRY = 5 * MS
BUSY_LIMIT = 2 * SECOND  # a stopped sound lets go of the card within 400 ms
START_SECONDS = 10.0  # Python starts slowly on a Pi that is still booting
ANSWER_SECONDS = 2.0
QUICK_STARTS = 3
START_PAUSE = 60 * SECOND


class SimpleaudioSpeaker:
    """Plays each cue once, in place of whatever is playing, and no music."""

    def __init__(self, clock: Clock, folder: Path | None = None) -> None:
        self._clock = clock
        self._library = Library(folder)
        self._voice = OneVoice()
        self._taken: Cue | None = None
        self._child: _Child | None = None
        self._cue: Cue | None = None
        self._busy_since: int | None = None
        self._card_failed = False
        self._unanswered_starts = 0
        self._started_at = 0

    def update(self, state: Programme) -> int | None:
        for fresh in state.since(self._taken):
            self._taken = fresh
            self._voice.play(fresh)
        cue = self._voice.cue(None, self._clock())
        if self._child and (self._child.card, self._child.setup) != (state.card, sound_cards.setup()):
            self._end_child()  # ALSA reads each card's settings only once in a process
        probing = self._card_failed or not self._child
        self._card_failed = False
        if cue is not self._cue or probing:
            samples = self._samples(cue, state.volume)
            self._cue, self._busy_since = cue, None
            return self._send(samples, state.card)
        return None if self._busy_since is None else self._send(None, state.card)

    def close(self) -> None:
        """Ends the child, except straight after the card has failed.

        The worker closes after every fault, and a cabinet with no card must not start Python each
        second. It closes once more as it stops, and that ends the child.
        """
        if self._child and self._child.spare:
            self._child.spare = False
        else:
            self._end_child()

    def _samples(self, cue: Cue | None, volume: int) -> bytes:
        """No samples at all still stop the last sound and try the card."""
        if cue is None or cue is self._cue or cue.is_stale(self._clock()):
            return b""
        samples = bytearray()
        for chunk in smoothed(self._library.chunks(cue.notes)):
            samples += chunk
            if len(samples) > LONGEST_BYTES:
                break
            if not chunk:
                time.sleep(DECODER_WAIT_SECONDS)
        return audioop.tostereo(
            bytes(samples), WIDTH, volume / 100, volume / 100
        )  # some cards take nothing else

    def _send(self, samples: bytes | None, card: str) -> int | None:
        child = self._child = self._child or self._start_child(card)
        child.spare = False
        answer = child.ask(samples)
        self._unanswered_starts = 0
        if answer == PLAYING:
            self._busy_since = None
            return None
        if answer == BUSY:
            # Without dmix the last sound must drain first. Waiting here would hold up a newer cue.
            if self._busy_since is None:
                self._busy_since = self._clock()
            if self._clock() - self._busy_since > BUSY_LIMIT:
                raise SpeakerError("the sound card hung in the middle of a sound")
            return BUSY_RETRY
        self._card_failed = child.spare = True
        if answer == TAKEN:
            raise SpeakerError(*sound_cards.BUSY)
        raise SpeakerError(answer, INSTALL if answer.startswith(NO_LIBRARY) else "")

    def _start_child(self, card: str) -> "_Child":
        if not find_spec("simpleaudio"):
            raise SpeakerError(f"{NO_LIBRARY} (it is not installed)", INSTALL)
        if self._unanswered_starts >= QUICK_STARTS and self._clock() - self._started_at < START_PAUSE:
            raise SpeakerError("the sound process fails whenever it starts")
        self._unanswered_starts += 1
        self._started_at = self._clock()
        return _Child(card)

    def _end_child(self) -> None:
        child, self._child = self._child, None
        if child:
            child.end()


class _Child:
    def __init__(self, card: str) -> None:
        self.card, self.setup = card, sound_cards.setup()
        best = sound_cards.outlets(card)[0].card
        self.spare = False
        self._socket, theirs = socket.socketpair()
        self._socket.settimeout(START_SECONDS)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", simpleaudio_child.__file__, str(RATE)],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd="/",
                env={**os.environ, "PYTHONMALLOC": "malloc"} | ({"ALSA_CARD": best.id} if best else {}),
                start_new_session=True,  # out of reach of the terminal's Ctrl-C
            )

    def ask(self, samples: bytes | None) -> str:
        """Plays `samples`, or with None tries the last ones again."""
        length = AGAIN if samples is None else len(samples)
        answer = b""
        try:
            self._socket.sendall(length.to_bytes(LENGTH_BYTES, signed=True))
            if samples:
                self._socket.sendall(samples)
            while not answer.endswith(b"\n"):
                if not (more := self._socket.recv(1024)):
                    raise ConnectionResetError
                answer += more
        except TimeoutError:
            raise SpeakerError("the sound process hung") from None
        except ConnectionError:
            raise SpeakerError("the sound process died") from None
        self._socket.settimeout(ANSWER_SECONDS)
        return answer.decode().strip()

    def end(self) -> None:
        self._socket.close()
        self._process.kill()
        with suppress(subprocess.TimeoutExpired):  # stuck in the kernel: the next Popen reaps it
            self._process.wait(ANSWER_SECONDS)
