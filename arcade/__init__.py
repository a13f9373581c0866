"""A Raspberry Pi arcade. These are the names that a game is written against."""

from arcade.frame import Frame, Row, spell
from arcade.game import Game, Host
from arcade.names import COLOURS, MS, SECOND
from arcade.scene import Event, Hold, Now, Over, Phase, Press, Release, Start, Timeout
from arcade.settings import Option, Setting
from arcade.sounds.notes import Note, tune

__all__ = [
    "COLOURS", "MS", "SECOND",
    "Event", "Frame", "Game", "Hold", "Host", "Note", "Now", "Option", "Over", "Phase",
    "Press", "Release", "Row", "Setting", "Start", "Timeout",
    "spell", "tune",
]  # fmt: skip
