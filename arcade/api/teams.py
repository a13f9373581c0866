"""Whose a game's scores are, where they are not the four colours'."""

from contextlib import suppress

from arcade.api.game import Game


def teams_of(game: Game) -> list[str]:
    """The `teams` of its `scoreboard_extras`. A mistake there is for the scoreboard to report."""
    with suppress(Exception):
        teams = game.scoreboard_extras().get("teams")
        return [str(team) for team in teams] if isinstance(teams, list) else []
    return []
