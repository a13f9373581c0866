"""The scene in which a hub has the lamps, and the coloured buttons only fire triggers."""

from collections.abc import Callable

from arcade.api.frame import Frame, Row
from arcade.api.scene import Event, Hold, Now, Phase, Press, Release, Scene, Start, Timeout
from arcade.names import COLOURS, MS
from arcade.runtime.door import Controls, Refused
from arcade.sounds.notes import Note
from arcade.sounds.tunes import PITCH
from arcade.text.language import say

LETTERS = {colour[0].upper(): colour for colour in COLOURS}
MAX_STEPS = 100
LIT_MS = 420
GAP_MS = 50
STEP = (LIT_MS + GAP_MS) * MS


def read_pattern(text: str) -> list[str]:
    pattern = [LETTERS[letter] for letter in text if letter in LETTERS]
    if len(pattern) > MAX_STEPS:
        raise Refused(f"a pattern has at most {MAX_STEPS} steps")
    return pattern


class HomeyMode(Scene):
    def __init__(self, controls: Controls, idle: int | None, fire: Callable[[str, bool], None]) -> None:
        """With no idle time, it lasts until black is held."""
        self._controls = controls
        self._idle = idle
        self._fire = fire
        self._began = controls.clock()
        self._pattern: list[str] = []
        self._shown = 0  # when the pattern began
        self._pressed = 0  # when a button last moved
        self._down: list[str] = []

    def show(self, pattern: list[str]) -> None:
        """Replaces the pattern within this scene: a new scene would swallow a held button's release."""
        self._pattern, self._shown = pattern, self._controls.clock() - self._began
        notes = (note for colour in pattern for note in (Note(PITCH[colour], LIT_MS), Note(0, GAP_MS)))
        self._controls.services.sound.play(tuple(notes))
        self._controls.redraw()

    def leave(self) -> None:
        """Ends the tune, and every press that the hub has heard of."""
        self._controls.services.sound.play(())
        while self._down:
            self._fire(self._down.pop(0), False)

    def handle(self, event: Event, now: Now) -> Phase | Scene | None:
        idle = self._idle or 0
        left = max(self._pressed, self._shown + len(self._pattern) * STEP) + idle - now.time
        match event:
            case Start() if not idle:
                return Phase("on")
            case Start() | Timeout() if left > 0:
                # No longer than the idle time, since a shorter pattern may yet replace this one.
                return Phase("on", lasts=max(MS, min(left, idle)))
            case Hold() | Timeout():
                self.leave()
                return self._controls.flow.home() if idle else self._controls.flow.menu()
            case Press(colour) if colour in COLOURS:
                self._pressed = now.time
                self._down.append(colour)
                self._fire(colour, True)
            case Release(colour) if colour in self._down:
                self._pressed = now.time
                self._down.remove(colour)
                self._fire(colour, False)
        return None

    def view(self, now: Now) -> Frame:
        lamps = []
        if now.within(len(self._pattern) * STEP, since=self._shown) and self._pattern:
            step = max(0, now.steps(STEP, since=self._shown))
            if now.within(step * STEP + LIT_MS * MS, since=self._shown):
                lamps = [self._pattern[step]]
        hint = say("Hold black: menu") if "black" in self._controls.config.inputs else ""
        return Frame([Row("Homey", role="title")], hint=hint, lamps=lamps)
