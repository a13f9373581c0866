"""Starts games, and keeps their results."""

import json
import logging
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from arcade.api.game import Game, Host
from arcade.api.roles import Roles
from arcade.api.scene import Over, Start
from arcade.api.slip import Slip
from arcade.api.teams import teams_of
from arcade.engine.play import Play
from arcade.names import COLOURS
from arcade.services.news import Announcer, Changed, Ended, News, Started
from arcade.services.night import Call
from arcade.services.options import GameOptions
from arcade.services.saved_games import SavedGame, SavedGames
from arcade.services.scores import Scores, table_key
from arcade.services.seating import Party, Seating
from arcade.services.signatures import is_an_achievement
from arcade.services.sound import Sound
from arcade.storage.recording import Setup
from arcade.storage.rows import Score
from arcade.text.language import phrase

log = logging.getLogger(__name__)

NO_TURN = phrase("You had no turn, so there is no score.")
UNRANKED = phrase("This score does not count for the high scores.")


class Playing:
    """What the cabinet knows of the game in play. It never asks the game, which may have changed its copy."""

    def __init__(self, setup: Setup, party: Party, is_resumed: bool, writes_before: int) -> None:
        self.setup = setup
        self.party = party
        self.is_resumed = is_resumed
        self.is_saved = is_resumed  # whether it has a checkpoint
        self.writes_before = writes_before  # how often the disk had been written as it began
        self.scene: Game | None = None
        self.has_new_trials = False  # in its checkpoint, which its recording has yet to note


class Plays:
    def __init__(
        self,
        games: list[type[Game]],
        options: GameOptions,
        scores: Scores,
        saved_games: SavedGames,
        sound: Sound,
        news: Announcer,
        seeds: Random,
        seating: Seating,
        roles: Roles,
        pixels: int,
        fire: Callable[[str], None],
    ) -> None:
        self.games = games  # those that this cabinet can play, in the menu's order
        self.drafts: set[str] = set()  # the names of games being written, which store no score or checkpoint
        self.playing: Playing | None = None
        self.unstarted: type[Game] | None = None  # the game that is being made, and may fail at that
        self._next: Playing | None = None  # made by `new_game`, and not yet begun
        self.options = options
        self._scores = scores
        self._saved_games = saved_games
        self._sound = sound
        self._news = news
        self._seeds = seeds
        self._seating = seating
        self.roles = roles
        self._fire = fire
        self._pixels = pixels  # of the strip
        for game in games:  # a file may have been renamed
            scores.learn_titles(game, options.values(game))
        self._newest: Playing | None = None  # in play, or over with its result on the screens
        news.listeners.append(self._refresh_names)

    def launched_by(self, switch: str) -> type[Game] | None:
        """The game that an input starts from the menu. If two claim it, the later has it."""
        return {game.launcher: game for game in self.games}.get(switch)

    def new_game(
        self,
        game: type[Game],
        saved: SavedGame | None = None,
        resumed_by: str | None = None,
        call: Call | None = None,
    ) -> Game:
        """A saved game goes on with its own players. A new one is a match only if it answers a `call`."""
        self.unstarted = game
        party, options = self._party_and_options(game, saved, call)
        names = self._seating.names_of(party.people)
        facts = saved.facts if saved else "null"
        best = self._scores.best(table_key(game, options))
        setup = Setup(game, options, self._seeds.getrandbits(32), best, json.loads(facts), resumed_by)
        setup = setup._replace(names=names, people=party.people, roles=self.roles, pixels=self._pixels)
        self._next = playing = Playing(setup, party, bool(saved), self._saved_games.writes)

        has_trials = hasattr(game, "trial_rows")

        def save(facts: Any) -> None:
            if game.name in self.drafts:
                return
            if playing is self.playing or playing is self._next:  # a game that is over has nothing to resume
                self._saved_games.save(game, options, party, facts, is_first=not playing.is_saved)
                playing.is_saved, playing.has_new_trials = True, has_trials

        def fire(name: str) -> None:
            if playing is self.playing or playing is self._next:
                self._fire(name)

        host = Host(
            dict(options),
            setup.seed,
            best=best,
            saved=json.loads(facts),
            names=names,
            version=game.version,
            resumed_by=resumed_by,
            roles=self.roles,
            pixels=self._pixels,
            on_play=lambda notes: self._sound.play(notes, bool(game.buzzer)),
            on_effect=lambda notes: self._sound.effect(notes, bool(game.buzzer)),
            on_music=self._sound.music,
            on_save=save,
            on_fire=fire,
        )
        playing.scene = play = game(host)
        if getattr(play, "host", None) is not host:
            raise Slip(
                "__init__ must call super().__init__(host)", "make that its first line", game, "__init__"
            )
        self.unstarted = None
        return play

    def standings(self, saved: SavedGame) -> list[tuple[str, str, int]]:
        """Each player's colour, name and score, as a silent copy of the saved game shows them."""
        party, options = self._party_and_options(saved.game, saved, None)
        names, facts = self._seating.names_of(party.people), json.loads(saved.facts)
        host = Host(options, 0, saved=facts, names=names, version=saved.game.version, roles=self.roles)
        with suppress(Exception, SystemExit):  # a game that cannot go on says so when it is chosen
            play = Play(game := saved.game(host), 0)
            play.handle(Start(), 0)
            scores = play.view(0).scores
            if teams := [("white", *team) for team in zip(teams_of(game), scores, strict=False)]:
                return sorted(teams, key=lambda team: -team[2])[: len(COLOURS)]
            return [(c, host.name_of(c), n) for c, n in zip(COLOURS, scores, strict=False)]
        return []

    def _party_and_options(
        self, game: type[Game], saved: SavedGame | None, call: Call | None
    ) -> tuple[Party, dict[str, Any]]:
        if saved:
            return saved.party, self.options.values(game) | saved.options
        if call:
            options = self.options.values_as_kept(game, call.stage.options | {"players": len(call.colours)})
            return Party(game.name, call.people, call.night, call.attempt), options
        options = self.options.values(game)
        return self._seating.seated_for(game, options), options

    def began(self) -> Setup:
        """The game that was made last has the cabinet."""
        assert self._next
        self.playing, self._newest, self._next = self._next, self._next, None
        self._seating.began(self.playing.party, self.playing.setup.options, self.playing.is_resumed)
        self._news.tell(Started(self.playing.setup.game))
        return self.playing.setup

    def ended(self, how: str, over: Over | None) -> list[Score]:
        """Returns the scores that were stored."""
        assert self.playing
        people = self._seating.ended(self.playing.scene, how, over)
        setup, is_saved, self.playing = self.playing.setup, self.playing.is_saved, None
        game, rows = setup.game, []
        if over:
            log.info("%s ended with %s", game.name, list(over.scores))
            if game.name not in self.drafts:
                rows = self._scores.keep(game, table_key(game, setup.options), over, people)
                self._scores.learn_titles(game, setup.options)
        else:
            self._sound.play((), bool(game.buzzer))
        if is_saved and how in ("over", "left"):
            self._saved_games.forget(game)
        best = min(rows, key=lambda row: row.order, default=None)
        record = bool(best and is_an_achievement(game, best.score) and self._scores.place(best) == 1)
        scores, winners = (tuple(over.scores), _winners(over, rows, best)) if over else ((), ())
        unranked, score = _why_unranked(game, over), best.score if best else None
        self._news.tell(Ended(game, scores, score, record, winners, unranked, tuple(rows), people))
        return rows

    def _refresh_names(self, news: News) -> None:
        """A name that the owner hides leaves the screens at once."""
        if isinstance(news, Changed) and self._newest and self._newest.scene:
            self._newest.scene.host.names = self._seating.names_of(self._newest.party.people)


def _why_unranked(game: type[Game], over: Over | None) -> dict[str, str]:
    if not (over and game.ranking):
        return {}
    return {COLOURS[n]: NO_TURN if n in over.absent else over.why_unranked or UNRANKED for n in over.unranked}


def _winners(over: Over, ranked: list[Score], best: Score | None) -> tuple[int, ...]:
    """Those whom the game names, or else whoever has the best of the ranked scores."""
    return tuple(over.winners or (COLOURS.index(r.player) for r in ranked if best and r.score == best.score))
