"""A cabinet on virtual time that keeps its settings in a file, with a service as the daemon gives it one."""

import io
import wave

from arcade.appliance.live_settings import LiveSettings
from arcade.runtime.door import Door
from arcade.testing import Bench
from arcade.web.settings.editor import Editor
from arcade.web.settings.form import fields


class Unhurried(LiveSettings):
    def _wait(self):
        """That is in real time, so the test restarts the cabinet itself."""


class Live(Bench):
    def __init__(self, folder, config=None):
        """With no `config`, it starts again on what the folder has."""
        self.path = folder / "etc/arcade.toml"
        if config is not None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.write_text(config)
        super().__init__(config=self.path.read_text(), state_dir=folder / "state")
        self.machine.config.path = self.path
        self.services = self.machine.services
        self.settings = Unhurried(self.path, self.machine, Door(self.machine), restart=lambda: None)
        self.editor = Editor(self.settings)

    def save(self, changes):
        self.editor.change(changes)
        self.wait(0)

    def undo(self):
        self.settings.undo()
        self.wait(0)

    def catch_up(self):
        """What the daemon does after each choice on the cabinet, and an open page each second."""
        self.settings.refresh()
        self.wait(0)

    def page(self):
        return {field["key"]: field.get("value") for field in fields(self.editor.describe()["pages"])}

    def game(self, name):
        return next((game for game in self.services.plays.games if game.name == name), None)

    def close(self):
        self.settings.close()
        super().close()


def beep(samples=800):
    with wave.open(data := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(b"\0\x10" * samples)
    return data.getvalue()
