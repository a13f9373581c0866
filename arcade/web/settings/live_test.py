"""The live test of the switches and lamps. It watches the switches, and has no way to press one."""

from collections import Counter
from typing import Any

from arcade.api.frame import Frame, Row, spell
from arcade.api.scene import Event, Now, Phase, Press, Scene, Start, Timeout
from arcade.config.keys import Config
from arcade.config.parts import RELAY
from arcade.names import SECOND, UserError
from arcade.runtime.door import Controls, Refused
from arcade.sounds import tunes
from arcade.text.language import say

UNWATCHED = 10 * SECOND  # after which a page that was closed gives the cabinet back
UNUSED = 300 * SECOND  # and one that was left open
SPEAKER = "audio"


def outputs(config: Config) -> dict[str, Frame]:
    """What can be tried, by its key."""
    frames = {f"lamps.{name}": Frame(lamps=[name]) for name in config.lamps if name != RELAY}
    frames |= {f"rgb.{colour}": Frame(rgb=colour) for colour in ("red", "green", "blue") if config.rgb}
    frames |= {"digits": Frame(digits=spell("8.8.8.8."))} if config.digits else {}
    return frames | ({SPEAKER: Frame()} if config.audio else {})


class Trying(Scene):
    """It has the cabinet, so that a switch under test starts no game. All of it is for the game's thread."""

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._outputs = outputs(controls.config)
        self._presses: Counter[str] = Counter()
        self._lit = ""
        self._watched_at = self._used_at = controls.clock()

    def report(self) -> dict[str, Any]:
        self._watched_at = self._controls.clock()
        is_closed = self._controls.is_closed
        inputs = [
            {"name": name, "closed": is_closed(name), "presses": self._presses[name]}
            for name in self._controls.config.inputs
        ]
        silent = self._controls.services.sound.why_silent()
        return {"on": True, "inputs": inputs, "outputs": [*self._outputs], "lit": self._lit, "silent": silent}

    def light(self, key: str) -> None:
        """Lights one output in place of the last, or none."""
        if key and key not in self._outputs:
            raise UserError(say("This page cannot switch that on."))
        if key == SPEAKER:
            self._controls.services.sound.play(tunes.START)
        self._lit, self._used_at = "" if key == SPEAKER else key, self._controls.clock()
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
        text = [Row(say("Test from a phone"), role="text")]
        return self._outputs.get(self._lit, Frame()).replace(text=text, hint=say("Hold Black: leave"))


def begin(controls: Controls) -> None:
    if controls.is_in_play:
        raise Refused(say("Somebody is playing. Try again when the game has ended."))
    controls.go(Trying(controls))


def end(controls: Controls) -> None:
    if isinstance(controls.scene, Trying):
        controls.go(controls.flow.home())


def light(key: str, controls: Controls) -> None:
    if isinstance(test := controls.scene, Trying):
        test.light(key)


def report(controls: Controls) -> dict[str, Any]:
    return test.report() if isinstance(test := controls.scene, Trying) else {"on": False}
