"""Seven-segment digits."""

from arcade.config.parts import DigitKeys as DigitKeys

PART = DigitKeys
