"""The speaker."""

import os
from pathlib import Path

from arcade.api.settings import Setting
from arcade.config.kinds import Part
from arcade.config.tables import Offering
from arcade.sounds.programme import AUTO as AUTO
from arcade.sounds.programme import SOUNDS
from arcade.text.language import phrase, say


class SoundCard(Offering):
    """An id from /proc/asound/cards, or `AUTO`."""

    def offered(self, beside: Path) -> dict[str, str]:
        from arcade.drivers.audio.sound_cards import cards

        return {AUTO: self.show(AUTO)} | {card.id: card.name for card in cards()}


class SoundFolder(Offering):
    """A path, or empty for none."""

    def offered(self, beside: Path) -> dict[str, str]:
        return {"": say("None")} | ({SOUNDS: SOUNDS} if (beside / SOUNDS).is_dir() else {})


class AudioKeys(Part):
    label = phrase("Speaker")
    role = "sound"

    volume = Setting(70, high=100, label=phrase("Volume"), unit=phrase("{n}%"))
    card = SoundCard(
        AUTO,
        label=phrase("Sound card"),
        words={AUTO: phrase("Automatic")},
        help=phrase("Automatic takes the best card that is plugged in."),
    )
    folder = SoundFolder("", label=phrase("Folder of your own sounds"))
    player = Setting(
        "mixer",
        choices=("mixer", "simpleaudio"),
        label=phrase("Sound player"),
        help=phrase("The mixer plays several sounds at once. Try simpleaudio only if it stays silent."),
    )

    def sound_folder(self, config_file: Path | None) -> Path | None:
        """Where the builder's own sounds are. A relative folder is beside the config."""
        beside = config_file.parent if config_file else Path()
        return (beside / os.path.expanduser(self.folder)).absolute() if self.folder else None
