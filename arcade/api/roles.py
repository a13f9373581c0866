"""Which of a cabinet's buttons does what, and what the screens call each."""

from typing import NamedTuple

from arcade.text.language import phrase, say

COLOUR_NAMES = {
    "red": phrase("Red"),
    "green": phrase("Green"),
    "blue": phrase("Blue"),
    "yellow": phrase("Yellow"),
}
_WORDS = COLOUR_NAMES | {"black": phrase("Black"), "launch": phrase("Launch")}


def label_of(name: str) -> str:
    """A switch or a lamp as the screens put it: `left_ramp2` is "Left ramp 2"."""
    if name in _WORDS:
        return say(_WORDS[name])
    stem = name.rstrip("0123456789")
    number = name.removeprefix(stem)
    if stem == "target" and number:
        return say("Target {n}", n=number)
    return " ".join([*stem.replace("_", " ").split(), number]).strip().capitalize()


class Roles(NamedTuple):
    """The input that has each role, or "" where the cabinet has none for it."""

    choose: str = "green"
    next: str = "blue"
    previous: str = "red"
    back: str = "yellow"

    def of(self, button: str) -> str:
        """The role of an input, or "" if it has none."""
        return self._fields[self.index(button)] if button and button in self else ""

    def hint(self, text: str, /, **values: object) -> str:
        """As `say`, with its button's name for each `{choose}` or other role. It is "" if one has none."""
        named = {role: button for role, button in self._asdict().items() if f"{{{role}}}" in text}
        if not all(named.values()):
            return ""
        return say(text, **{role: label_of(button) for role, button in named.items()}, **values)
