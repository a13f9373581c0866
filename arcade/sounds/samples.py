"""The one form that all sound takes on its way to a card: mono, 16 bits, in the machine's byte order."""

import math
import warnings
from collections.abc import Iterator

with warnings.catch_warnings(action="ignore"):  # from Python 3.13 it is the package audioop-lts
    import audioop as audioop

RATE = 48_000  # native to HDMI and USB cards
PER_MS = RATE // 1000
WIDTH = 2
BLOCK = 5 * PER_MS  # how many samples are mixed at a time
UNHEARD_STEP = 0.02  # a change of gain that is too small to click

Chunks = Iterator[bytes]  # a sound, piece by piece. An empty piece means that the next is not ready yet


def scaled(samples: bytes, first: float, last: float, width: int = WIDTH) -> bytes:
    """The samples, with a gain that slides from `first` to `last` in steps that are too small to hear."""
    unheard = UNHEARD_STEP * max(first, last)
    if abs(last - first) <= unheard:
        return audioop.mul(samples, width, last)
    steps = math.ceil(abs(last - first) / unheard)
    size = width * max(1, len(samples) // width // (steps + 1))
    starts = range(0, len(samples), size)
    rise, final = last - first, max(1, len(starts) - 1)
    # Reckoned as shares, so that a fade ends at exactly 0. The least gain turns a low sample into -1.
    gains = [first + rise * (n / final) for n in range(len(starts))]
    return b"".join(
        [audioop.mul(samples[at : at + size], width, gain) for at, gain in zip(starts, gains, strict=True)]
    )


def smoothed(chunks: Chunks) -> Chunks:
    """Leads up to the first sample and away from the last, since a file that was cut in mid-wave clicks."""
    last = None
    for chunk in chunks:
        if chunk:
            if last is None and any(chunk[:WIDTH]):
                yield scaled(chunk[:WIDTH] * PER_MS, 0, 1)
            last = chunk[-WIDTH:]
        yield chunk
    if last and any(last):
        yield scaled(last * 2 * PER_MS, 1, 0)
