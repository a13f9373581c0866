"""Every screen of the walk as a TV shows it at its fullest: with the keyboard's keys, and a QR code."""

from functools import cache

from PIL import Image

from arcade.config.file import parse_config
from arcade.drivers.fitting import Invitation
from arcade.drivers.hdmi import VideoMode
from arcade.drivers.hdmi.design import design
from arcade.drivers.hdmi.painter import MarkPainter
from arcade.text.language import Language, say
from tests.text.walk import walk

SIZES = [(1280, 720), (1920, 1080)]
ADDRESS = "http://192.168.178.120:8422/"


@cache
def with_a_keyboard(text):
    return parse_config(f"keyboard = true\n{text}")


def every(language):
    screens = walk(language).on_a_tv
    Language(language).use()
    invitation = Invitation(say("Join in on your phone"), ADDRESS, ADDRESS[7:-1])
    try:
        for frame, surround, config in screens:
            invitations = () if surround.title else (invitation,)
            yield frame, surround._replace(invitations=invitations), with_a_keyboard(config.text)
    finally:
        Language().use()


class Memory:
    """A framebuffer whose rows have some bytes to spare."""

    def __init__(self, size, bits=32, red_at=16, spare=0):
        self.mode = VideoMode(*size, bits, red_at, size[0] * bits // 8 + spare)
        self.bytes = bytearray(b"\xaa" * self.mode.stride * size[1])
        self.written = 0
        self._painter = MarkPainter(self.mode, self._write)

    def show(self, frame, surround, config):
        self._painter.show(*design(frame, surround, config, *self.mode[:2]))
        return self

    def picture(self, order="BGRX"):
        return Image.frombytes("RGB", self.mode[:2], bytes(self.bytes), "raw", order, self.mode.stride)

    def _write(self, at, pixels):
        assert 0 <= at <= len(self.bytes) - len(pixels)
        self.bytes[at : at + len(pixels)] = pixels
        self.written += len(pixels)


def picture(frame, surround, config, size):
    return Memory(size).show(frame, surround, config).picture()
