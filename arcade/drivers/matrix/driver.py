"""Sends the matrix what has changed, and now and then everything."""

from typing import TYPE_CHECKING

from arcade.api.frame import Frame
from arcade.config.keys import Config
from arcade.drivers.fitting import Hardware, Showing, Slow
from arcade.drivers.matrix import MatrixKeys
from arcade.drivers.matrix.ticker import Ticker
from arcade.drivers.spi import Spidev
from arcade.names import SECOND, Clock

if TYPE_CHECKING:
    from arcade.drivers.matrix.chain import LumaChain

HZ = 1_000_000  # a tenth of the chip's most, which leaves room for long leads
REFRESH = 2 * SECOND  # while anything is lit, since a chip that lost its power or a bit cannot say so


class Matrix:
    def __init__(self, keys: MatrixKeys, spi: Spidev, clock: Clock) -> None:
        self.ticker = Ticker(8 * keys.modules)
        self._keys, self._spi, self._clock = keys, spi, clock
        self._chain: LumaChain | None = None
        self._held: list[bytes] = []  # the transfers whose values the chips hold
        self._refresh_at = 0

    def update(self, state: Frame) -> int | None:
        if not self._chain:
            from arcade.drivers.matrix.chain import LumaChain  # only now, on the worker's thread

            self._chain = LumaChain(self._keys)
        self._spi.open()
        if (now := self._clock()) >= self._refresh_at:
            self._held, self._refresh_at = [], now + REFRESH
        columns, changes_in = self.ticker.view(state, now)
        transfers = self._chain.transfers(columns)
        for transfer in transfers:
            if transfer not in self._held:
                self._spi.write(transfer)
        self._held = transfers
        if changes_in is None and not any(columns):
            return None
        return max(0, min(now + (changes_in or REFRESH), self._refresh_at) - self._clock())

    def close(self) -> None:
        self._refresh_at = 0
        self._spi.close()


def _words_and_scores(showing: Showing) -> Frame:
    return showing.words.replace(scores=showing.frame.scores)


def fit(keys: MatrixKeys, hardware: Hardware, config: Config) -> Slow:
    matrix = Matrix(keys, hardware.models.get(keys.name) or Spidev(keys.device(), HZ), hardware.clock)
    return Slow(matrix, _words_and_scores, read_by=lambda: matrix.ticker.read_by)
