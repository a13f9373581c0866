"""The speaker."""

from arcade.config.audio import AUTO as AUTO
from arcade.config.audio import AudioKeys as AudioKeys
from arcade.config.audio import SoundCard as SoundCard
from arcade.config.audio import SoundFolder as SoundFolder

PART = AudioKeys
