"""What pinball shows."""

from collections.abc import Sequence
from typing import Protocol

from arcade import COLOURS, MS, SECOND, Frame, Host, Now, Row, spell
from arcade.games.pinball.table import Ball, Player

GREETING = ("Hell Yeah!", "Pinball!")


class State(Protocol):
    """What the screens read of the game."""

    host: Host
    seats: list[Player]
    ball: Ball
    drained: Player | None

    @property
    def players(self) -> int: ...
    @property
    def balls(self) -> int: ...
    @property
    def tilt_warnings(self) -> int: ...
    @property
    def tilted(self) -> bool: ...
    @property
    def top(self) -> int: ...
    @property
    def leads(self) -> bool: ...
    def can_save(self, now: Now) -> bool: ...


def waiting(game: State, now: Now) -> Frame:
    player, ball = game.ball.player, _ball(game)
    hint = f"Launch {ball}" if ball else "Launch a ball"
    if game.players > 1:
        hint = f"{player.colour.title()}: {hint.lower()}"
    if not game.drained:
        return _with_targets(game, GREETING, hint)
    if game.ball.saved:
        return _with_targets(game, [Row("Ball saved!", "green"), f"Score: {player.score}"], hint)
    if game.players == 1:
        return _with_targets(game, _score(game, player), hint)
    if now.phase == "drained":
        return _with_targets(game, [_name(game.drained), *_score(game, game.drained)], hint)
    return _with_targets(game, [_name(player, " is up"), *_standings(game)], hint)


def rolling(game: State, now: Now) -> Frame:
    ball, player = game.ball, game.ball.player
    text = [str(player.score)]
    if game.tilted:
        return Frame([Row("TILT", "red"), *text], hint="Let the ball drain", digits=spell("----"))
    if ball.nudges and now.within(1500 * MS, ball.nudges[-1]):
        text = [Row("Careful!", "yellow"), f"Warning {len(ball.nudges)}/{game.tilt_warnings}"]
    elif now.within(SECOND, ball.launched):
        text = ["Good Luck!", "You Will Need It!"]
    status = f"Multiplier x{player.multiplier}"
    if game.leads:
        status += ", record!"
    elif game.can_save(now):
        status += ", ball save"
    whose = ", ".join(filter(None, [player.colour if game.players > 1 else "", _ball(game)])).capitalize()
    return _with_targets(game, text, f"{whose}\n{status}".strip())


def over(game: State, now: Now) -> Frame:
    hint = "New record! Launch again" if game.top > (game.host.best or 0) else "Launch a ball"
    if game.players == 1:
        return _with_targets(game, _score(game, game.ball.player), hint)
    first, *others = (player for player in game.seats if player.score == game.top)
    headline = "A shared win!" if others else _name(first, " wins!")
    rows = _score(game, first) if now.steps(5 * SECOND) % 2 else _standings(game)
    return _with_targets(game, [headline, *rows], hint)


def _with_targets(game: State, text: Sequence[str], hint: str) -> Frame:
    health = game.ball.player.health.values()
    lamps = [colour for colour, left in zip(COLOURS, health, strict=True) if left]
    return Frame(text, hint=hint, lamps=lamps, digits=spell("".join(map(str, health))))


def _ball(game: State) -> str:
    return f"ball {game.ball.number}/{game.balls}" if game.balls > 1 else ""


def _name(player: Player, rest: str = "") -> Row:
    return Row(player.colour.title() + rest, player.colour)


def _standings(game: State) -> list[Row]:
    width = max(len(player.colour) for player in game.seats) + 1 + len(str(game.top))
    return [_name(player, str(player.score).rjust(width - len(player.colour))) for player in game.seats]


def _score(game: State, player: Player) -> list[str]:
    return [f"Score: {player.score}", f"High: {max(game.top, game.host.best or 0)}"]
