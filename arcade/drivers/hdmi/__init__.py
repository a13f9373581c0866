"""A TV or monitor on the Pi's own HDMI socket."""

from collections.abc import Collection
from typing import NamedTuple

from arcade.api.settings import Setting
from arcade.config.kinds import Part
from arcade.names import COLOURS
from arcade.text.language import phrase


class HdmiKeys(Part):
    label = phrase("TV on HDMI")
    role = "screen"
    shows_pictures = True

    device = Setting("/dev/fb0", label=phrase("Framebuffer"), help=phrase("The first screen is /dev/fb0."))

    def offers(self) -> Collection[str]:
        """It draws the lamps, the RGB LED and the digits, and so stands in for them."""
        return [*super().offers(), "rgb", "digits", "lamps", *(f"lamps.{colour}" for colour in COLOURS)]


class VideoMode(NamedTuple):
    """How a framebuffer holds its picture."""

    width: int
    height: int
    bits: int  # for each pixel
    red_at: int  # the lowest bit of red
    stride: int  # the bytes from one row to the next
    start: int = 0  # the byte of the top left pixel
