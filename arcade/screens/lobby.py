"""Starts games, keeps their results, and is what the screens between them share."""

import logging
from collections.abc import Callable, Collection
from copy import deepcopy
from datetime import datetime
from random import Random
from typing import Any

from arcade.api.game import Game, Host
from arcade.api.scene import Over, Scene
from arcade.config.keys import Config
from arcade.engine.engine import Director
from arcade.engine.inputs import Edge
from arcade.names import COLOURS
from arcade.screens.game_over import GameOver
from arcade.screens.high_scores import VenueScore
from arcade.screens.menu import Menu, Resume
from arcade.screens.news import Changed, Ended, News, Started
from arcade.screens.rules import Rules
from arcade.screens.screen import Screen
from arcade.screens.usage import Usage
from arcade.sounds.notes import Tune
from arcade.storage import recording
from arcade.storage.database import Score
from arcade.storage.recorder import Recorder
from arcade.storage.store import Store

log = logging.getLogger(__name__)


class Lobby(Director):
    def __init__(
        self,
        config: Config,
        store: Store,
        recorder: Recorder | None,
        play: Callable[[Tune, int, bool], None],
        seeds: Random,
    ) -> None:
        self.config = config
        self.store = store
        self.rules = Rules(config, store)
        self.usage = Usage(store)
        self.fitted = config.fitted()
        self.games = [
            g for g, rules in config.games.items() if rules is not None and self.fitted >= {*g.needs}
        ]
        self.selected = 0  # the menu's entry
        self.scene = Scene()  # the one that has the cabinet
        self.held: Collection[str] = ()  # the inputs that were closed as it began
        self.listeners: list[Callable[[News], None]] = []
        self.faults: dict[str, str] = {}  # what is wrong with each part that is not working
        self.venue: dict[tuple[str, str], list[VenueScore]] = {}  # all cabinets' best, by game and rules
        self.power_off: Callable[[], None] | None = None
        self._configured_volume = config.audio.volume if config.audio else 100
        self._recorder = recorder
        self._play = play
        self._seeds = seeds
        self._rows: list[Score] = []  # the scores of the last game to end
        for why in config.broken_games:
            log.error("an added game did not load: %s", why)

    @property
    def idle(self) -> bool:
        """Whether nobody is using the cabinet, so that something remote may take it."""
        return isinstance(self.scene, Menu) or (isinstance(self.scene, GameOver) and not self.scene.unsigned)

    @property
    def volume(self) -> int:
        return int(self.rules.chosen("volume", self._configured_volume))

    @volume.setter
    def volume(self, per_cent: int) -> None:
        self.rules.choose("volume", self._configured_volume, per_cent)

    @property
    def muted(self) -> bool:
        return bool(self.store.recall("sound").get("muted"))

    def mute(self, muted: bool) -> None:
        self.play(())
        self.store.remember("sound", {"muted": muted})
        self.tell(Changed())

    def tell(self, news: News) -> None:
        for listener in self.listeners:
            try:
                listener(news)
            except Exception:
                log.exception("a listener failed on %s", news)

    def play(self, notes: Tune, buzzer: bool = False) -> None:
        quiet = self.config.menu.quiet_hours.covers(datetime.now().time())
        if not notes or (self.volume and not self.muted and not quiet):
            self._play(notes, self.volume, buzzer)

    def new_game(self, game: type[Game], checkpoint: dict[str, Any] | None = None) -> Game:
        options = self.rules.values(game) | (checkpoint["options"] if checkpoint else {})
        top = self.store.top(game.name, self.rules.table(game, options))
        about = {"format": 1, "game": game.name, "options": options}
        if game in self.games:
            self.selected = self.games.index(game)
        host = Host(
            options,
            self._seeds.getrandbits(32),
            best=top[0].score if top else None,
            saved=checkpoint and deepcopy(checkpoint["facts"]),  # the game may change it
            on_play=lambda notes: self.play(notes, game.buzzer),
            on_save=lambda facts: self.store.remember("checkpoint", about | {"facts": facts}),
        )
        play = game(host)
        if getattr(play, "host", None) is not host:
            raise TypeError(f"{game.__name__}.__init__ must call super().__init__(host)")
        return play

    def first(self) -> Scene:
        """The scene at start-up: the offer of an interrupted game, or the menu."""
        checkpoint = self.store.recall("checkpoint")
        for game in self.games:
            if game.name == checkpoint.get("game"):
                return Resume(self, game, checkpoint)
        return self.home()

    def home(self) -> Scene:
        return Menu(self)

    def after(self, scene: Scene, over: Over, time: int) -> Scene:
        assert isinstance(scene, Game)
        return GameOver(self, scene, over, time, self._rows)

    def began(self, scene: Scene, held: Collection[str]) -> None:
        self.scene, self.held = scene, held
        if not isinstance(scene, Game):
            return
        self.tell(Started(type(scene)))
        if self._recorder:
            self._recorder.begin(
                scene.name, recording.header_line(scene, self.config.timing.debounce(), held)
            )

    def saw(self, edge: Edge) -> None:
        if edge.closed:
            self.usage.closed.add(edge.name)
        if isinstance(self.scene, Screen):
            self.scene.sense(edge)
        self._record(recording.edge_line(edge))

    def lit(self, asked: int, time: int) -> None:
        self._record(recording.lit_line(asked, time))

    def ended(self, scene: Scene, time: int, how: str, over: Over | None) -> None:
        if not isinstance(scene, Game):
            return
        self._record(recording.end_line(time, how, over.scores if over else None))
        self._rows = []
        if over:
            log.info("%s ended with %s", scene.name, list(over.scores))
            self._keep(scene, over)
        else:
            self.play((), scene.buzzer)
        if how == "failed" and self._recorder:
            log.error("its recording is the newest of %s/*-%s.jsonl", self._recorder.folder, scene.name)
        if how in ("over", "left") and self.store.recall("checkpoint").get("game") == scene.name:
            self.store.remember("checkpoint", {})
        best = min(self._rows, key=lambda row: row.rank_key, default=None)
        record = bool(best and best.score and self.store.top(best.game, best.rules)[0] == best)
        self.tell(
            Ended(type(scene), tuple(over.scores if over else ()), best.score if best else None, record)
        )

    def _keep(self, game: Game, over: Over) -> None:
        table = self.rules.table(type(game), game.host.options)
        self._rows = [
            self.store.add(game.name, table, COLOURS[seat], score, game.ranking == "lowest")
            for seat, score in enumerate(over.scores)
            if game.ranking and seat not in over.unranked
        ]
        self.usage.count(game)

    def _record(self, line: dict[str, Any]) -> None:
        if self._recorder:
            self._recorder.add(line)
