"""The RGB LED is three lamps. It is the signal that players react to, so its lighting is timed."""

from arcade.config.keys import Config
from arcade.drivers.fitting import Direct, Hardware, claim
from arcade.drivers.lamps import Lamps, mix
from arcade.drivers.rgb import RgbKeys


def fit(keys: RgbKeys, hardware: Hardware, config: Config) -> Direct:
    legs, clock = claim(keys.name, Lamps, keys.pins(), hardware.pins.factory), hardware.clock
    return Direct(
        show=lambda frame: legs.show(mix(frame.rgb)),
        close=legs.close,
        signal=lambda colour: legs.show_timed(mix(colour), clock),
    )
