"""luma.led_matrix's MAX7219s, which turn and order the modules. Importing it loads Pillow."""

from collections.abc import Sequence
from types import SimpleNamespace

from luma.led_matrix.device import max7219
from PIL import Image

from arcade.drivers.bare_luma import bare
from arcade.drivers.matrix import MatrixKeys


class LumaChain:
    """Each transfer that it returns sets one register of every chip."""

    def __init__(self, keys: MatrixKeys) -> None:
        self._sent: list[bytes] = []
        self._device = device = bare(max7219)(
            SimpleNamespace(data=lambda data: self._sent.append(bytes(data))),
            cascaded=keys.modules,
            block_orientation=keys.rotate,
            blocks_arranged_in_reverse_order=keys.reverse,
            contrast=32 * keys.brightness - 1,
        )
        *self._settings, self._wake = self._sent
        # luma asks what it has arranged for its getdata(), which Pillow 14 removes.
        arrange = device.preprocess
        device.preprocess = lambda image: SimpleNamespace(getdata=arrange(image).convert("L").tobytes)

    def transfers(self, columns: Sequence[int]) -> list[bytes]:
        """Every setting and every LED. The chips wake last, since they power up holding rubbish."""
        sideways = Image.frombytes("1", (8, len(columns)), bytes(columns), "raw", "1;R")
        self._sent.clear()
        self._device.display(sideways.transpose(Image.Transpose.TRANSPOSE))
        return [*self._settings, *self._sent, self._wake]
