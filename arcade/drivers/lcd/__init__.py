"""A character display."""

from arcade.config.screens import LcdKeys as LcdKeys

PART = LcdKeys
