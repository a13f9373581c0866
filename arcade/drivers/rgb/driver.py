"""The RGB LED is three lamps. It is the signal that players react to, so its lighting is timed."""

from functools import lru_cache

from arcade.api.colours import channels
from arcade.config.keys import Config
from arcade.drivers.fitting import Direct, Hardware, claim
from arcade.drivers.lamps import Lamps
from arcade.drivers.rgb import RgbKeys


@lru_cache(maxsize=256)
def mix(colour: str | None) -> tuple[str, ...]:
    """The legs that come nearest to a colour: those that are over half as bright as its brightest."""
    levels = dict(zip(("red", "green", "blue"), channels(colour), strict=True))
    return tuple(leg for leg, level in levels.items() if 2 * level > max(levels.values()))


def fit(keys: RgbKeys, hardware: Hardware, config: Config) -> Direct:
    legs, clock = claim(keys.name, Lamps, keys.pins(), hardware.pins.factory), hardware.clock
    return Direct(
        show=lambda frame: legs.show(mix(frame.rgb)),
        close=legs.close,
        signal=lambda colour: legs.show_timed(mix(colour), clock),
    )
