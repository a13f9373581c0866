"""A Raspberry Pi arcade. These are the names that a game is written against."""

from arcade.api.file import File
from arcade.api.frame import Frame, Row, spell
from arcade.api.game import Game, Host
from arcade.api.picture import Picture
from arcade.api.scene import Event, Hold, Now, Over, Phase, Press, Release, Start, Timeout, Timer
from arcade.api.settings import Option, Setting
from arcade.names import COLOURS, MS, SECOND
from arcade.sounds.clip import Clip
from arcade.sounds.notes import Note, tune
from arcade.text.language import phrase, say, say_n

__all__ = [
    "COLOURS", "MS", "SECOND",
    "Clip", "Event", "File", "Frame", "Game", "Hold", "Host", "Note", "Now", "Option", "Over", "Phase",
    "Picture", "Press", "Release", "Row", "Setting", "Start", "Timeout", "Timer",
    "phrase", "say", "say_n", "spell", "tune",
]  # fmt: skip
