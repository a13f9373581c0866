"""Says in one message what a table needs that the cabinet lacks, and finds pins for it."""

from arcade.config.keys import Config
from arcade.names import Problem, UserError
from arcade.sounds.clip import is_file_name
from arcade.text.language import say

# The pins that no bus or console has a claim on come first. 0 to 3 are left for I2C.
PINS = (*range(4, 14), *range(16, 28), 14, 15)


def explain_what_is_lacking(error: UserError, config: Config) -> UserError:
    """Its `rest` has a free pin for each switch and lamp that is lacking, if there are enough."""
    parts = list(dict.fromkeys(each.wants for each in error.problems if each.wants))
    sounds = [each.entry for each in error.problems if is_file_name(each.entry) and each.file == each.entry]
    problems = [each for each in error.problems if not each.wants and each.entry not in sounds]
    offer = {} if problems else _pins_for(parts, config)
    if sounds:
        words = say("This table needs sounds that the cabinet lacks: {names}.", names=", ".join(sounds))
        problems.append(Problem(f"{words} {say('Upload them under Sound, and then the table.')}"))
    if parts:
        names = ", ".join(key.partition(".")[2] for key in parts)
        words = say("This table needs switches or lamps that are not fitted: {names}.", names=names)
        advice = "" if offer else say("Add them under Switches and Lamps, and then upload the table.")
        problems.append(Problem(f"{words} {advice}".strip()))
    return UserError(problems, rest=offer)


def free_pins(config: Config) -> list[int]:
    used = {pin.gpio for pin in config.pins().values()}.union(*(p.bus_pins() for p in config.parts.values()))
    return [gpio for gpio in PINS if gpio not in used]


def _pins_for(keys: list[str], config: Config) -> dict[str, int]:
    free = free_pins(config)
    return dict(zip(keys, free, strict=False)) if len(free) >= len(keys) else {}
