"""What the cabinet shows, over any game or screen, while black is held."""

from arcade.api.frame import Frame, Row
from arcade.text.language import say

STEPS = 4  # one for each digit


def holding(frame: Frame, done: int | None) -> Frame:
    """The frame with a bar, of which `done` steps are filled, in place of its words and digits."""
    if done is None:
        return frame
    text = [Row(say("Keep holding"), role="text"), Row("###" * done + "---" * (STEPS - done), role="text")]
    return frame.replace(text=text, short=(), hint="", picture=(), digits="o" * done + "_" * (STEPS - done))
