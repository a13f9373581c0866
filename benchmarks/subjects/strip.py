"""Prints the processor time of a frame of a moving rainbow, in nanoseconds, for the named driver."""

import sys
import time
from colorsys import hsv_to_rgb
from statistics import median
from types import SimpleNamespace

COUNT, FRAMES = 300, 40
RAINBOW = [tuple(round(255 * level) for level in hsv_to_rgb(n / COUNT, 1, 1)) for n in range(COUNT)]


def ours():
    """From the game's list, through its checks, the dimming and the current limit, which the peers lack."""
    from arcade import Frame
    from arcade.config.file import parse_config
    from arcade.drivers.fitting import Hardware, Showing
    from arcade.drivers.pixels.driver import fit

    config = parse_config(f"digits = false\npixels.count = {COUNT}")
    part = fit(config.parts["pixels"], Hardware(None, None, time.monotonic_ns), config)
    colours = [f"#{bytes(colour).hex()}" for colour in RAINBOW]
    return colours, lambda pixels: part.device.update(part.state_of(Showing(Frame(pixels=pixels))))


def pi5neo():
    from pi5neo import Pi5Neo

    strip = Pi5Neo(num_leds=COUNT, quiet_mode=True)

    def show(pixels):
        for n, colour in enumerate(pixels):
            strip.set_led_color(n, *colour)
        strip.update_strip(sleep_duration=None)

    return RAINBOW, show


def adafruit():
    """Blinka does not know the rig's board. In its place is a bare write, which can only be quicker."""
    from neopixel_spi import NeoPixel_SPI
    from spidev import SpiDev

    device = SpiDev(0, 0)
    device.max_speed_hz = 6_400_000
    bus = SimpleNamespace(try_lock=lambda: True, unlock=lambda: None, configure=lambda **how: None)
    bus.write = device.writebytes2
    strip = NeoPixel_SPI(bus, COUNT, auto_write=False)

    def show(pixels):
        strip[:] = pixels
        strip.show()

    return RAINBOW, show


if __name__ == "__main__":
    colours, show = {"ours": ours, "pi5neo": pi5neo, "adafruit": adafruit}[sys.argv[1]]()
    costs = []
    for n in range(FRAMES):
        pixels, began = colours[3 * n :] + colours[: 3 * n], time.process_time_ns()
        show(pixels)
        costs.append(time.process_time_ns() - began)
    print(median(costs))
