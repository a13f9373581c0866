"""One open ALSA stream, which is kept just far enough ahead of its card never to run dry."""

import ctypes
import errno
import os
from contextlib import suppress
from functools import cache

from arcade.drivers.audio.sound_cards import BUSY, INSTALL, Outlet, SpeakerError
from arcade.names import MS, SECOND, Clock
from arcade.sounds.samples import BLOCK, RATE

BLOCK_TIME = BLOCK * SECOND // RATE
PERIOD = 160  # 147 samples at 44.1 kHz. ALSA converts by periods, so a fraction would put the pitch out
PERIODS = 36
SHORTEST_LEAD = 10 * MS  # the lead is how much sound is kept queued at the card
LEAD_IN_A_RUSH = 60 * MS
CALM = 30 * SECOND  # after so long without running dry, the lead is shortened again
STUCK = 2 * SECOND
_FASTEST_CARD = 1.001  # how much faster than ours a card's clock may run


class Stream:
    """It never waits for the card. Each time that it runs dry, it keeps one block further ahead."""

    def __init__(self, outlet: Outlet, clock: Clock) -> None:
        try:
            import alsaaudio
        except ImportError as error:
            raise SpeakerError(f"pyalsaaudio cannot be loaded ({error})", INSTALL) from None
        _libasound().snd_config_update()  # pyalsaaudio would hold the GIL while ALSA reads its settings
        try:
            self._pcm = alsaaudio.PCM(
                mode=alsaaudio.PCM_NONBLOCK,
                device=outlet.device,
                rate=RATE,
                channels=1,
                format=alsaaudio.PCM_FORMAT_S16_LE,
                periodsize=PERIOD,
                periods=PERIODS,
            )
        except alsaaudio.ALSAAudioError as error:
            why = str(error).rpartition(" [")[0]
            if why == os.strerror(errno.EBUSY):
                raise SpeakerError(*BUSY) from None
            raise SpeakerError(f"{outlet} cannot be opened (ALSA: {why})") from None
        granted = self._pcm.info()
        self.outlet = outlet
        self._clock = clock
        self._buffer: int = granted["buffer_size"]
        self._longest_lead = _time_of(self._buffer - 2 * BLOCK)
        self._shortest_lead = min(
            max(SHORTEST_LEAD, 2 * _time_of(granted["period_size"])), self._longest_lead
        )
        self._lead = self._shortest_lead
        self.is_running = False
        self.opened_at = self._runs_dry = self._written_at = self._calm_since = clock()

    @property
    def wait(self) -> int:
        """How long until it needs more."""
        return self._runs_dry - self._lead - self._clock()

    @property
    def runs_dry(self) -> int:
        """When all that has been written will have been played."""
        return self._runs_dry

    @property
    def blocks_to_start(self) -> int:
        return -(-self._lead // BLOCK_TIME)

    def blocks_wanted(self, in_a_rush: bool) -> int:
        """How many blocks would put it far enough ahead.

        In a rush, other threads may keep this one from the processor, so it gets further ahead. That does
        not delay a sound that has just begun.
        """
        now, room = self._clock(), self._pcm.avail()
        if room < 0:  # it ran dry or was unplugged, and the next write finds out which
            self._runs_dry = now
        else:  # our own reckoning paces a device that has no clock, such as a file
            self._runs_dry = max(self._runs_dry, now + _time_of(max(0, self._buffer - room)))
        lead = max(self._lead, min(LEAD_IN_A_RUSH, self._longest_lead)) if in_a_rush else self._lead
        shortfall = now + lead - self._runs_dry
        if shortfall < 0 and now - self._written_at > STUCK:
            raise SpeakerError(f"{self.outlet} has stopped taking sound")
        return max(0, shortfall // BLOCK_TIME + 1)

    def write(self, blocks: list[bytes]) -> None:
        """All in one call, since each call gives up the GIL and may wait long to get it back."""
        now = self._written_at = self._clock()
        samples = b"".join(blocks)
        if not self.is_running:
            self.is_running, self._runs_dry = True, now
        if self._pcm.write(samples) == -errno.EPIPE:
            self._pcm.write(samples)
            self._lead, self._calm_since = min(self._lead + BLOCK_TIME, self._longest_lead), now
        elif now - self._calm_since > CALM:
            self._lead, self._calm_since = max(self._lead - BLOCK_TIME, self._shortest_lead), now
        self._runs_dry += round(len(blocks) * BLOCK_TIME / _FASTEST_CARD)

    def stop(self) -> None:
        """Drops what is queued. The card stays ours, and starts again with the next write."""
        if self.is_running:
            self.is_running, self._runs_dry = False, self._clock()
            self._pcm.drop()
            self._pcm.write(
                b""
            )  # pyalsaaudio prepares the card in a write, and a press should not wait for that

    def close(self) -> None:
        with suppress(Exception):  # a card that is gone has nothing to drop
            self._pcm.drop()
        self._pcm.close()


def forget_settings() -> None:
    """ALSA would otherwise keep, for the life of the process, what it read of its files and of the cards."""
    with suppress(OSError):  # no ALSA at all, which opening a stream reports
        _libasound().snd_config_update_free_global()


@cache
def _libasound() -> ctypes.CDLL:
    """For the few calls that pyalsaaudio lacks."""
    library = ctypes.CDLL("libasound.so.2")
    # ALSA prints eight lines for each failure. Its handler becomes a C function that does nothing,
    # since the unit's sandbox forbids the writable code that a Python one would need.
    library.snd_lib_error_set_handler(library.snd_asoundlib_version)
    return library


def _time_of(samples: int) -> int:
    return samples * SECOND // RATE
