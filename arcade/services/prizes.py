"""Gives the prizes that a game has won, and counts them.

A game that could still be resumed from the disk could win them again. So its prizes wait until the disk has
forgotten it, and a power cut can cost a prize but never double one.
"""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from functools import partial

from arcade.api.game import Game
from arcade.api.scene import Over
from arcade.config.keys import Config
from arcade.config.prizes import Prize, best_reached, words_for
from arcade.services.firing import Firing
from arcade.services.health import Health
from arcade.services.news import Announcer, Awarded, Changed, News, Started
from arcade.services.plays import Playing
from arcade.services.sound import Sound
from arcade.sounds import tunes
from arcade.storage.contents import Value
from arcade.storage.store import Store
from arcade.text.language import phrase

log = logging.getLogger(__name__)

WITHHELD = phrase("No prize: the card is failing")
STUCK = phrase("Ask the owner for it")


class PrizeGiver:
    def __init__(
        self,
        config: Config,
        offered: Mapping[str, Sequence[Prize]],
        store: Store,
        firing: Firing,
        sound: Sound,
        health: Health,
        news: Announcer,
    ) -> None:
        self._offered = offered  # by game
        self._has_moved_on = False  # whether another game has begun since the last one ended
        self._config = config
        self._store = store
        self._firing = firing
        self._sound = sound
        self._health = health
        self._news = news
        self._waiting: list[tuple[Future[None], Playing, Awarded]] = []
        news.listeners.append(self._hear)

    def ended(self, playing: Playing, over: Over) -> None:
        """It is called once the game's checkpoint has been forgotten."""
        assert playing.scene
        game, self._has_moved_on = playing.setup.game, False
        prizes = self._offered[game.name]
        counted = ((seat, score) for seat, score in enumerate(over.scores) if seat not in over.unranked)
        won = {seat: prize for seat, score in counted if (prize := best_reached(game, prizes, score))}
        if not won or over.leave or self._firing.waits_for_somebody:
            return
        awarded = Awarded(playing.scene, tuple(over.scores), won)
        if playing.is_saved:
            self._waiting.append((written := self._store.query(lambda file: None), playing, awarded))
            written.add_done_callback(lambda _: self._store.on_change())  # which comes back as `Changed`
        else:
            self._give(playing.setup.game, awarded)

    def counts(self) -> list[tuple[str, str, int]]:
        """Each game's name, a prize's words, and how many were given. One that is no longer offered stays."""
        counts = {(game, prize.says): 0 for game, prizes in self._offered.items() for prize in prizes}
        for game, given in self._store.recall_all("prizes").items():
            counts |= {(game, says): count for says, count in given.items()}
        return [(game, words_for(says), count) for (game, says), count in counts.items()]

    def count_from_zero(self) -> None:
        for game in self._store.recall_all("prizes"):
            self._store.remember(f"prizes.{game}", {})

    def _hear(self, news: News) -> None:
        self._has_moved_on |= isinstance(news, Started)
        while isinstance(news, Changed) and self._waiting and self._waiting[0][0].done():
            written, playing, awarded = self._waiting.pop(0)
            if self._could_come_back(playing, is_written=not written.exception()):
                log.warning("a prize is not given, since the disk may still hold its game as unfinished")
                self._news.tell(awarded._replace(won={}, trouble=WITHHELD))
            else:
                self._give(playing.setup.game, awarded)

    def _could_come_back(self, playing: Playing, is_written: bool) -> bool:
        """A disk that has taken nothing since the game began has no checkpoint of it to bring back."""
        if playing.is_resumed:
            return not is_written or self._health.disk_forgets
        return not is_written and self._store.writes != playing.writes_before

    def _give(self, game: type[Game], awarded: Awarded) -> None:
        won = awarded.won
        movers = [prize.fire for prize in won.values() if prize.fire]
        for mover in filter(self._works, movers):
            self._firing.owe(mover)
        words = [prize.says for prize in won.values()]
        self._store.change(f"prizes.{game.name}", partial(_with_more, words))
        log.info("prizes for %s: %s", game.name, [prize.says or prize.at for prize in won.values()])
        if not self._has_moved_on:
            self._sound.play(tunes.PRIZE, bool(game.buzzer))
        self._news.tell(awarded if all(map(self._works, movers)) else awarded._replace(trouble=STUCK))

    def _works(self, mover: str) -> bool:
        parts = self._config.parts.values()
        return any(mover in part.entries and part.name not in self._health.faults for part in parts)


def _with_more(words: list[str], counts: Value) -> Value:
    return dict(Counter(counts) + Counter(words))
