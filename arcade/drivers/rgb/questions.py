"""Learns which pin lights which colour."""

from arcade.kit.interview import Answers, Interview, Skipped

LEGS = ("red", "green", "blue")


def learn(interview: Interview) -> Answers | None:
    if not (gpios := interview.name_pins("Which pins go to the RGB LED, in any order?", (3,))):
        return None
    found = interview.identify(gpios, LEGS, "Which colour of the RGB LED is blinking?")
    if missing := [leg for leg in LEGS if leg not in found]:
        interview.console.say(f"  Nothing lit {' or '.join(missing)}: check those legs, and the common one.")
        raise Skipped
    return {leg: found[leg] for leg in LEGS}
