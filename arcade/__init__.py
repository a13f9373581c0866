"""A Raspberry Pi arcade. These are the names that a game is written against.

A `Game` answers each `Event` with its next `Phase`, or with `Over`, and describes what the cabinet shows
as a `Frame`. docs/writing-a-game.md builds one, and docs/game-api.md has an example of every name.
"""

from arcade.api.file import File
from arcade.api.frame import Frame, Row, spell
from arcade.api.game import Game, Host
from arcade.api.picture import Picture
from arcade.api.roles import Roles, label_of
from arcade.api.scene import Event, Hold, Now, Over, Phase, Press, Release, Start, Timeout, Timer
from arcade.api.settings import Option, Setting
from arcade.api.title import Title
from arcade.api.wired import Input, Lamp, Mover
from arcade.names import COLOURS, MS, SECOND
from arcade.sounds.clip import Clip
from arcade.sounds.notes import Note, tune
from arcade.text.language import phrase, say, say_n

__all__ = [
    "COLOURS", "MS", "SECOND",
    "Clip", "Event", "File", "Frame", "Game", "Hold", "Host", "Input", "Lamp", "Mover", "Note", "Now",
    "Option", "Over", "Phase", "Picture", "Press", "Release", "Roles", "Row", "Setting", "Start", "Timeout",
    "Timer", "Title",
    "label_of", "phrase", "say", "say_n", "spell", "tune",
]  # fmt: skip
