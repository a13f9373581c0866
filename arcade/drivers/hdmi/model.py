"""A framebuffer of 1280 by 720, with a TV on it."""

from collections.abc import Sequence

from PIL import Image

from arcade.drivers.harness import Harness
from arcade.drivers.hdmi import HdmiKeys, VideoMode


class Television:
    def __init__(self, keys: HdmiKeys, harness: Harness) -> None:
        self.mode = VideoMode(1280, 720, bits=32, red_at=16, stride=4 * 1280)
        self._memory = bytearray(self.mode.stride * self.mode.height)
        self._changed = harness.changed
        self._words: Sequence[str] = ()
        self._shown: dict[str, object] | None = None

    def switch_on(self) -> None:
        pass

    def write(self, at: int, pixels: memoryview) -> None:
        self._memory[at : at + len(pixels)] = pixels

    def finished(self, words: Sequence[str]) -> None:
        self._words, self._shown = words, None
        self._changed()

    def close(self) -> None:
        pass

    def words(self) -> Sequence[str]:
        """As the driver gave them: smooth type is not read back from its pixels."""
        return self._words

    def image(self) -> Image.Image:
        return Image.frombytes("RGB", self.mode[:2], bytes(self._memory), "raw", "BGRX")

    def shown(self) -> dict[str, object]:
        if not (shown := self._shown):
            self._shown = shown = {}  # first, so that a picture which is finished meanwhile is not missed
            shown |= {"picture": self.image(), "words": " ".join(self._words)}
        return shown


fit = Television
