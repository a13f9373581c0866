"""The process that simpleaudio runs in. It is run by path, and imports nothing of ours, to stay small.

Standard input is a socket. A request is a signed length and that many bytes of samples, or AGAIN to
try the last samples once more. The answer is one line: PLAYING, BUSY, TAKEN, or what is wrong.
"""

import errno
import io
import os
import signal
import sys

TYPE_CHECKING = False  # importing typing would cost a megabyte
if TYPE_CHECKING:
    from simpleaudio import PlayObject

LENGTH_BYTES = 4
AGAIN = -1
PLAYING = "playing"
BUSY, TAKEN = "busy", "taken"  # by our own last sound, and by another program
NO_LIBRARY = "simpleaudio cannot be loaded"  # which the reason follows
_STUCK_SECONDS = 15


class WavePlayer:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._samples = bytearray()
        self._sounds: list[PlayObject] = []

    def load(self, samples: bytearray) -> None:
        # After stop() the library still sends up to 300 ms. It reads our buffer, so make that silence.
        self._samples[:] = bytes(len(self._samples))
        for sound in self._sounds:
            sound.stop()  # stop_all() can lock a mutex that a finishing sound has just freed
        self._samples = samples

    def start(self) -> str:
        self._sounds = [sound for sound in self._sounds if sound.is_playing()]
        try:
            import simpleaudio  # here, because the daemon imports this module for its constants
        except ImportError as error:
            return f"{NO_LIBRARY} ({error})"
        try:
            self._sounds.append(simpleaudio.play_buffer(self._samples, 2, 2, self._rate))
        except Exception as error:  # SimpleaudioError is not exported, and has its errno only as text
            if f"CODE: {-errno.EBUSY} " not in str(error):
                return f"no sound card can be opened (ALSA: {str(error).rpartition('MSG: ')[2]})"
            return BUSY if self._sounds else TAKEN
        return PLAYING


def serve(requests: io.BufferedReader, player: WavePlayer) -> None:
    while len(header := requests.read(LENGTH_BYTES)) == LENGTH_BYTES:
        signal.alarm(_STUCK_SECONDS)  # stuck inside ALSA, we would never see the daemon go
        length = int.from_bytes(header, signed=True)
        if length != AGAIN:
            samples = bytearray(length)
            if requests.readinto(samples) < length:
                return
            player.load(samples)
        answer = " ".join(player.start().split())
        signal.alarm(0)
        os.write(requests.fileno(), f"{answer}\n".encode(errors="replace"))


if __name__ == "__main__":
    # systemd signals the whole unit. Going first would look like a fault to the daemon as it stops.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        serve(io.BufferedReader(io.FileIO(sys.stdin.fileno())), WavePlayer(int(sys.argv[1])))
    finally:
        os._exit(0)  # a playing thread must not outlive the interpreter
