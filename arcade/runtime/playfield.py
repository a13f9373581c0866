"""What the cabinet does for a built-in game that has a playfield. Above all, it works the flippers' relay."""

from collections.abc import Collection, Mapping
from typing import Any, Protocol, TypeGuard

from arcade.api.frame import Frame
from arcade.config.keys import Config, pins_of
from arcade.config.parts import RELAY
from arcade.engine.play import Play
from arcade.games import GAMES
from arcade.names import Problem, UserError
from arcade.runtime.needs import Settings

# The others are pulled up at power-on, or are the serial console's.
RELAY_PINS = frozenset(range(9, 28)) - {14, 15}


class HasPlayfield(Protocol):
    @classmethod
    def check(
        cls,
        options: Mapping[str, Any],
        inputs: Collection[str],
        lamps: Collection[str],
        movers: Collection[str],
    ) -> list[Problem]:
        """Refuses what does not suit this cabinet, and returns notes on what is only odd."""

    @classmethod
    def playfield_for(cls, options: Mapping[str, Any]) -> Mapping[str, object] | None:
        """For the virtual page to draw."""

    @property
    def balls_out(self) -> int:
        """How many have been served and have not drained, for the virtual page's trough."""

    def powers_flippers(self, phase: str) -> bool: ...


def has_playfield(game: type) -> TypeGuard[type[HasPlayfield]]:
    """Never an added game, whatever it is called or derived from."""
    return game in GAMES and hasattr(game, "playfield_for")


def check(config: Config, settings: Settings) -> list[Problem]:
    relay = pins_of(config.lamps).get(RELAY)
    if RELAY in config.lamps and not (relay and relay.gpio in RELAY_PINS and relay.active_high):
        raise UserError(
            f"lamps.{RELAY} must be off at power-on",
            "make it active high, on a header GPIO from 9 to 27 other than 14 and 15",
            key=f"lamps.{RELAY}",
        )
    movers = [part.partition(".")[2] for part in config.fitted() if part.startswith(("servos.", "coils."))]
    return [
        note
        for game, options in settings.items()
        if options and has_playfield(game)
        for note in game.check(options, config.inputs, config.lamps, movers)
    ]


def with_relay(frame: Frame, play: Play, config: Config) -> Frame:
    """No frame decides the relay, so no lamp test, show or added game can power the coils."""
    if RELAY not in config.lamps:
        return frame
    scene: Any = play.scene
    is_on = has_playfield(type(scene)) and scene.powers_flippers(play.phase)
    return frame if is_on == (RELAY in frame.lamps) else frame.replace(lamps={*frame.lamps} ^ {RELAY})
