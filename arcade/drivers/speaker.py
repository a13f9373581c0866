"""Plays tunes through simpleaudio, in a child process.

simpleaudio frees memory without the GIL, which crashes Python 3.12 and later unless the process was
started with PYTHONMALLOC=malloc. ALSA also prints its complaints, and the child's go nowhere.
"""

import os
import socket
import subprocess
import sys
from contextlib import suppress
from glob import glob
from importlib.util import find_spec
from itertools import accumulate

from arcade.drivers import speaker_child
from arcade.drivers.speaker_child import AGAIN, BUSY, LENGTH_BYTES, PLAYING
from arcade.names import MS, SECOND, Clock
from arcade.sounds import synth
from arcade.sounds.notes import Cue
from arcade.sounds.programme import Programme

LONGEST_MS = 300_000  # 29 MB of samples, where the longest legal tune would be 490
BUSY_RETRY = 5 * MS
BUSY_LIMIT = 2 * SECOND  # a stopped sound lets go of the card within 400 ms
START_SECONDS = 10.0  # Python starts slowly on a Pi that is still booting
ANSWER_SECONDS = 2.0
QUICK_STARTS = 3
START_PAUSE = 60 * SECOND


class SpeakerError(Exception):
    pass


class Speaker:
    """Plays each cue once, in place of whatever is playing."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._child: _Child | None = None
        self._cue: Cue | None = None
        self._busy_since: int | None = None
        self._card_failed = False
        self._unanswered_starts = 0
        self._started_at = 0

    def update(self, programme: Programme) -> int | None:
        state, self._volume = programme.cues[-1] if programme.cues else None, programme.volume
        if self._card_failed and self._child and self._child.setup != _alsa_setup():
            self._end_child()  # ALSA reads each card's settings only once in a process
        probing = self._card_failed or not self._child
        self._card_failed = False
        if state is not self._cue or probing:
            samples = self._samples(state)
            self._cue, self._busy_since = state, None
            return self._send(samples)
        return None if self._busy_since is None else self._send(None)

    def close(self) -> None:
        """Ends the child, except straight after the card has failed.

        The worker closes after every fault, and a cabinet with no card must not start Python each
        second. It closes once more as it stops, and that ends the child.
        """
        if self._child and self._child.spare:
            self._child.spare = False
        else:
            self._end_child()

    def _samples(self, cue: Cue | None) -> bytes:
        """No samples at all still stop the last sound and try the card."""
        if cue is None or cue is self._cue or cue.is_stale(self._clock()):
            return b""
        fitting = sum(end <= LONGEST_MS for end in accumulate(note.ms for note in cue.notes))
        return synth.pcm(cue.notes[:fitting], self._volume)

    def _send(self, samples: bytes | None) -> int | None:
        child = self._child = self._child or self._start_child()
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
        raise SpeakerError(answer)

    def _start_child(self) -> "_Child":
        if not find_spec("simpleaudio"):
            raise SpeakerError("simpleaudio is not installed: install the `pi` extra, gpio-arcade[pi]")
        if self._unanswered_starts >= QUICK_STARTS and self._clock() - self._started_at < START_PAUSE:
            raise SpeakerError("the sound process fails whenever it starts")
        self._unanswered_starts += 1
        self._started_at = self._clock()
        return _Child()

    def _end_child(self) -> None:
        child, self._child = self._child, None
        if child:
            child.end()


class _Child:
    def __init__(self) -> None:
        self.setup = _alsa_setup()
        self.spare = False
        self._socket, theirs = socket.socketpair()
        self._socket.settimeout(START_SECONDS)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", speaker_child.__file__, str(synth.RATE)],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd="/",
                env={**os.environ, "PYTHONMALLOC": "malloc"},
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


def _alsa_setup() -> dict[str, int]:
    """Changes when a card comes or goes, udev sets its permissions, or ALSA's settings are edited."""
    setup = {}
    for path in [*glob("/dev/snd/controlC*"), "/etc/asound.conf", os.path.expanduser("~/.asoundrc")]:
        with suppress(OSError):
            setup[path] = os.stat(path).st_ctime_ns
    return setup
