"""The keys of `[audio]`."""

import os
from pathlib import Path

from arcade.api.settings import Configurable, Setting

AUTO = "auto"


class AudioKeys(Configurable):
    volume = Setting(70, high=100)
    card = Setting(AUTO)  # an id from /proc/asound/cards
    folder = Setting("")
    player = Setting("mixer", choices=("mixer", "simpleaudio"))

    def sound_folder(self, config_file: Path | None) -> Path | None:
        """Where the builder's own sounds are. A relative folder is beside the config."""
        beside = config_file.parent if config_file else Path()
        return (beside / os.path.expanduser(self.folder)).absolute() if self.folder else None
