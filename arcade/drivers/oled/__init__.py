"""An OLED screen."""

from arcade.config.screens import OledKeys as OledKeys

PART = OledKeys
