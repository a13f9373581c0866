"""The test of the outputs, which service mode walks through and the settings page picks from."""

from arcade.api.frame import Frame, Row
from arcade.api.scene import Event, Now, Phase, Scene
from arcade.config.keys import Config
from arcade.config.parts import RELAY
from arcade.drivers.steps import Step, in_words
from arcade.names import COLOURS, MS
from arcade.screens.screen import ListScreen, ScreenContext
from arcade.services.health import Health
from arcade.services.sound import Sound
from arcade.sounds import tunes
from arcade.text.language import phrase, say

LABEL_TIME = 1500 * MS
# A lamp's pin may really drive a solenoid, which burns if it is held on.
FLASH, REST = 250 * MS, 500 * MS


class OutputTest:
    """Its steps have keys such as `lamps.red` and `digits.3`, which begin with the name of their part."""

    def __init__(self, config: Config, sound: Sound, health: Health) -> None:
        self._sound, self._health = sound, health
        self._began: dict[str, int] = {}
        self.steps: dict[str, Step] = {}
        for name in config.lamps:
            label = Row(say("Lamp {name}", name=in_words(name)), name if name in COLOURS else "white")
            if name != RELAY:
                self.steps[f"lamps.{name}"] = Step(label, Frame(lamps=[name]))
        fitted = config.fitted()  # pixels that are all lamps leave no strip to test
        for name, part in config.parts.items():
            own = module.steps(part) if (module := part.module("steps")) and name in fitted else ()
            self.steps |= {f"{name}.{n}": step for n, step in enumerate(own, 1)}
        for key in [key for key, step in self.steps.items() if step.buzzer][:-1]:
            del self.steps[key]  # of two buzzers, only the later one plays

    def begin(self, key: str, time: int) -> None:
        """However often it is asked for, a lamp rests between its flashes."""
        if key not in self._began or time - self._began[key] >= FLASH + REST:
            self._began[key] = time

    def play(self, key: str) -> None:
        if (buzzer := self.steps[key].buzzer) is not None:
            # A tune for a part that is not working would go to another one, and pass the test.
            self._sound.play(tunes.START if self._works(key) else (), buzzer)

    def view(self, key: str, now: Now, hint: str) -> Frame:
        label, frame, buzzer = self.steps[key]
        began = self._began[key]
        if not now.within(FLASH, began):
            frame = frame.replace(lamps=(), rgb=None)
        if (frame.text or frame.picture) and now.steps(LABEL_TIME, began) % 2 == 0:
            return frame
        silent = "" if buzzer is None else self._sound.why_silent()
        trouble = silent if self._works(key) else say("Not working")
        text = [label, Row(trouble, "yellow", role="text")] if trouble else [label]
        return frame.replace(text=text, picture=(), hint=hint)

    def _works(self, key: str) -> bool:
        return key.partition(".")[0] not in self._health.faults


class OutputWalk(ListScreen):
    def __init__(self, context: ScreenContext, parent: Scene, config: Config) -> None:
        super().__init__(context, parent)
        self.test = OutputTest(config, context.sound, context.health)

    def items(self) -> list[str]:
        return [*self.test.steps]

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        after = super().handle(event, now)
        if self.test.steps and isinstance(after, Phase):
            self.test.begin(self.items()[self.index], now.time)
        return after

    def choose(self) -> None:
        if self.test.steps:
            self.test.play(self.items()[self.index])

    def view(self, now: Now) -> Frame:
        if not self.test.steps:
            return Frame()  # there is not even a screen to say so
        key = self.items()[self.index]
        _, frame, buzzer = self.test.steps[key]
        # Translators: what choosing does in the test of a lamp: it lights it once more.
        verb = phrase("flash") if frame.lamps or frame.rgb else "" if buzzer is None else phrase("play")
        return self.test.view(key, now, self.page([], verb).hint)
