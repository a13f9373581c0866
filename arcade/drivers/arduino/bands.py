"""The TFT, which is sent its pixels row by row. So new letters or a new look need no reflash."""

from functools import lru_cache
from typing import NamedTuple

from arcade.api.frame import Frame
from arcade.drivers.arduino.protocol import HEIGHT, INKS, SHADED, WIDTH, Status, band_message
from arcade.drivers.layout.glass import Glass, Sizes
from arcade.drivers.layout.pager import Pager, View
from arcade.text.font import pixels

LADDER = tuple(
    Sizes(*sizes)
    for sizes in [
        (3, 5, 4),
        (3, 5, 3),
        (3, 4, 2),
        (2, 4, 2),
        (2, 3, 2),
        (2, 4, 1),
        (2, 3, 1),
        (2, 2, 1),
        (1, 2, 1),
        (1, 1, 1),
    ]
)
TFT = Glass(WIDTH, HEIGHT, LADDER, zooms=(2, 1), leading=8, hint_leading=2, margin=1)

BLACK = b""
TALLEST_BAND = 3  # the board draws so many rows in about the time that the bus takes to bring a message
BATCH = 12  # messages at a time, so that a tune never waits for a whole picture
_BITS = str.maketrans(".#", "01")


class _Sent(NamedTuple):
    checksum: int  # the board's, before it
    rows: range


class BandScreen:
    """The board takes messages only in their order, so its checksum tells how far it has got."""

    def __init__(self) -> None:
        self.pager = Pager(TFT)
        self._wanted = [BLACK] * HEIGHT
        self._shown: list[bytes | None] = [None] * HEIGHT
        self._checksum: int | None = None  # the board's, once it has taken all that was sent
        self._unconfirmed: list[_Sent] = []
        self._cursor = 0
        self.is_behind = False  # it was still drawing at the last read, so nothing is sent until the next

    def confirm(self, status: Status) -> bool:
        """What the board has not taken may be waiting in its inbox. It is lost only once the board stops.

        Returns False if what was sent has come to nothing.
        """
        sent, was_behind = self._unconfirmed, self.is_behind
        checksums = [*(message.checksum for message in sent), self._checksum]
        if status.screen not in checksums:  # it was reset, or another daemon has had it
            self._resend([range(HEIGHT)], status)
            return checksums == [None]
        arrived = checksums.index(status.screen)
        self._unconfirmed = sent[arrived:]
        self.is_behind = bool(self._unconfirmed)
        if was_behind and not arrived:
            self._resend([message.rows for message in sent], status)
        return arrived > 0 or not sent

    def messages(self, frame: Frame, now: int) -> list[bytes]:
        self._wanted = render(self.pager.view(frame, now))
        messages: list[bytes] = []
        while self._can_paint() and len(messages) < BATCH:
            messages.append(self._paint(self._next_band()))
        if self._wanted == self._shown:
            self._cursor = 0
        return messages

    def sooner(self, span: int, now: int) -> int:
        return 0 if self._can_paint() else self.pager.sooner(span, now)

    def _can_paint(self) -> bool:
        return self._wanted != self._shown and not self.is_behind

    def _resend(self, bands: list[range], status: Status) -> None:
        for rows in bands:
            self._shown[rows.start : rows.stop] = [None] * len(rows)
        self._checksum, self._unconfirmed, self.is_behind = status.screen, [], False

    def _next_band(self) -> range:
        """It carries on from the last, so that a busy line at the top cannot starve those below."""
        wanted = self._wanted
        top = self._cursor % HEIGHT
        while wanted[top] == self._shown[top]:
            top = (top + 1) % HEIGHT
        limit = HEIGHT if wanted[top] == BLACK else min(HEIGHT, top + TALLEST_BAND)
        self._cursor = next((y for y in range(top, limit) if wanted[y] != wanted[top]), limit)
        return range(top, self._cursor)

    def _paint(self, rows: range) -> bytes:
        assert self._checksum is not None
        row = self._wanted[rows.start]
        self._unconfirmed.append(_Sent(self._checksum, rows))
        self._shown[rows.start : rows.stop] = [row] * len(rows)
        message, self._checksum = band_message(self._checksum, rows.start, len(rows), row)
        return message


@lru_cache(maxsize=1)  # it is asked for again with each batch
def render(view: View) -> list[bytes]:
    """Each row as its style, the column where the picture ends, and its pixels; or else BLACK."""
    styles, splits, bits = [0] * HEIGHT, [0] * HEIGHT, [0] * HEIGHT
    for piece in view.pieces:
        width, rows = _text(piece.text, piece.tall)
        for y, row in enumerate(rows, piece.top):
            if row:
                styles[y] = INKS.index(piece.colour)
                bits[y] |= row << WIDTH - piece.left - width
    if picture := view.picture:
        for y, art in enumerate(picture.rows, picture.top):
            splits[y] = picture.left + len(art)
            bits[y] |= int(art.translate(_BITS), 2) << WIDTH - splits[y]
    if footer := view.footer:
        for y in range(footer.top, HEIGHT):
            styles[y] |= SHADED
            splits[y] = max(splits[y], footer.left)
    return [
        bytes([style, split]) + row.to_bytes(WIDTH // 8) if row or style else BLACK
        for style, split, row in zip(styles, splits, bits, strict=True)
    ]


@lru_cache(maxsize=32)
def _text(text: str, size: int) -> tuple[int, list[int]]:
    rows = pixels(text, size)
    return len(rows[0]), [int("0" + row.translate(_BITS), 2) for row in rows]
