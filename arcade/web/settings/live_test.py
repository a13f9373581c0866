"""The live test of the switches and lamps. It watches the switches, and has no way to press one."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from arcade.api.frame import Frame, Row
from arcade.api.scene import Event, Now, Phase, Press, Scene, Start, Timeout
from arcade.names import SECOND, UserError
from arcade.runtime.door import Controls, Refused
from arcade.screens.service.outputs import OutputTest
from arcade.text.language import say

UNWATCHED = 10 * SECOND  # after which a page that was closed gives the cabinet back
UNUSED = 300 * SECOND  # and one that was left open


class Trying(Scene):
    """It has the cabinet, so that a switch under test starts no game. All of it is for the game's thread."""

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._test = OutputTest(controls.config, controls.services.sound, controls.services.health)
        self._presses: Counter[str] = Counter()
        self._lit = ""
        self._began_at = self._watched_at = self._used_at = controls.clock()

    def report(self) -> dict[str, Any]:
        self._watched_at = self._controls.clock()
        is_closed = self._controls.is_closed
        inputs = [
            {"name": name, "closed": is_closed(name), "presses": self._presses[name]}
            for name in self._controls.config.inputs
        ]
        silent = self._controls.services.sound.why_silent()
        outputs = {key: step.label for key, step in self._test.steps.items()}
        return {"on": True, "inputs": inputs, "outputs": outputs, "lit": self._lit, "silent": silent}

    def light(self, key: str) -> None:
        """Tries one output in place of the last, or none."""
        if key and key not in self._test.steps:
            raise UserError(say("This page cannot switch that on."))
        self._lit, self._used_at = key, self._controls.clock()
        if key:
            self._test.begin(key, self._used_at - self._began_at)
            self._test.play(key)
        self._controls.redraw()

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        time = self._controls.clock()
        match event:
            case Press(button):
                self._presses[button] += 1
                self._used_at = time
            case Timeout() if time - self._watched_at >= UNWATCHED or time - self._used_at >= UNUSED:
                return self._controls.flow.home()
            case Start() | Timeout():
                return Phase("trying", lasts=SECOND)
        return None

    def view(self, now: Now) -> Frame:
        hint = say("Hold Black: leave") if "black" in self._controls.config.inputs else ""
        if self._lit:
            return self._test.view(self._lit, now, hint)
        return Frame([Row(say("Test from a phone"), role="text")], hint=hint)


def begin(controls: Controls, test: Callable[[Controls], Trying] = Trying) -> None:
    if controls.is_in_play:
        raise Refused(say("Somebody is playing. Try again when the game has ended."))
    controls.go(test(controls))


def end(controls: Controls) -> None:
    if isinstance(controls.scene, Trying):
        controls.go(controls.flow.home())


def light(key: str, controls: Controls) -> None:
    if isinstance(test := controls.scene, Trying):
        test.light(key)


def report(controls: Controls) -> dict[str, Any]:
    return test.report() if isinstance(test := controls.scene, Trying) else {"on": False}
