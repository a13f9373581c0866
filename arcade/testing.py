"""A whole cabinet on virtual time, for our tests and for yours. It presses pins and reads chips."""

import warnings
from collections.abc import Callable, Collection
from contextlib import ExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Self, TypeGuard, cast

from arcade.api.game import Game
from arcade.api.picture import Picture
from arcade.api.settings import read_name, read_settings
from arcade.api.slip import Slip
from arcade.authoring.advice import advice_on
from arcade.authoring.explain import explain
from arcade.authoring.rules import slips_of
from arcade.config.file import parse_config
from arcade.config.prizes import Prizes, table_of
from arcade.engine.engine import earliest
from arcade.games import FAIR, GAMES, fair_games, is_fair
from arcade.names import MS, SECOND
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.machine import Machine
from arcade.runtime.needs import missing
from arcade.services.news import Ended, Failed, News
from arcade.sounds.notes import Tune
from arcade.text.language import Language
from arcade.virtual.board import Board

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["Bench"]


class Bench:
    """Starts in `game`, a class or a name, with `options` set; or with no game, as the cabinet does.

    `config` is the text of a config file. A game that raises fails the test, unless `strict` is off.
    """

    def __init__(
        self,
        game: type[Game] | str | None = None,
        *,
        config: str = "",
        seed: int = 1,
        state_dir: Path | None = None,
        strict: bool = True,
        **options: Any,
    ) -> None:
        self.now = 0  # nanoseconds
        self.scores: list[int] | None = None  # of the last game to end
        self.sounds: list[tuple[str, Tune]] = []  # "speaker" or "buzzer", and the notes
        self.fired: list[str] = []  # the servos and the coils, in the order that they moved
        self._strict = strict
        self._failures: list[BaseException] = []

        settings = parse_config(config)
        if isinstance(game, str) and game in FAIR and not settings.games_folder:
            [game] = fair_games([game])
        catalogue = Catalogue(settings, also=[game] if _is_a_game(game) else [])
        if isinstance(game, str):
            games = {known.name: known for known in catalogue.settings}
            game = games[
                read_name(game, games, "; ".join([*map(str, catalogue.broken), f"{game!r} is not a game"]))
            ]
        if game:
            _look_over(game, settings.fitted())
            if "prizes" in options and isinstance(prizes := table_of(game).get("prizes"), Prizes):
                catalogue.prizes[game.name] = prizes.read(options.pop("prizes"), "prizes")
            configured = catalogue.settings.get(game) or {}
            catalogue.settings[game] = values = read_settings(game, configured | options, game.name)
            _warn_of_missing_parts(game, values, settings.fitted())
        self.board = board = Board(settings, self._clock)
        board.on_sound = lambda source, notes, volume: self.sounds.append((source, notes))
        board.on_fire = self.fired.append
        with ExitStack() as opened:  # a bench that fails to start is handed to nobody who could close it
            self.state_dir = state_dir or Path(opened.enter_context(TemporaryDirectory(prefix="arcade-")))
            self.machine = Machine(settings, catalogue, board.hardware(MS // 2), self.state_dir, Random(seed))
            opened.callback(self._stop)
            self._start(game)
            self._opened = opened.pop_all()

    @property
    def lamps(self) -> list[str]:
        return list(self.board.lamps)

    @property
    def music(self) -> Tune:
        """What the speaker is looping, or no notes."""
        music = self.board.speaker and self.board.speaker.programme.music
        return music.notes if music else ()

    @property
    def rgb(self) -> str | None:
        return self.board.rgb

    @property
    def pixels(self) -> list[str]:
        """Every pixel as "#rrggbb", as the chips hold it: dimmed, and with the lamps' pixels among them."""
        return self.board.pixels

    @property
    def digits(self) -> list[str]:
        """Each digit's lit segments, to compare with `spell`."""
        return list(self.board.digits)

    @property
    def text(self) -> str:
        """The words on the first of the screens: hint and all, joined by single spaces."""
        return self.board.text

    @property
    def picture(self) -> Picture:
        """The game's picture, read from a screen's pixels. With none, it is the whole screen."""
        screen = self.board.model_with("pixels")
        pixels = screen.pixels() if screen else Picture()
        drawn = self.machine.frame.picture or pixels
        picture = Picture(max(1, *map(len, drawn)), min(len(drawn), len(pixels)))
        picture.sprite(0, -((len(pixels) - picture.height) // 2), pixels)  # the screen centres a short one
        return picture

    @property
    def hdmi(self) -> "Image":
        """The TV's picture, at 1280 by 720. The config must have `[hdmi]`."""
        if not (tv := self.board.model_with("image")):
            raise AssertionError('this cabinet has no TV: give the bench config="[hdmi]"')
        return cast("Image", tv.image())

    def down(self, name: str) -> None:
        self.board.set_input(self._input(name), True)

    def up(self, name: str) -> None:
        self.board.set_input(self._input(name), False)

    def hold(self, name: str, span: int) -> None:
        """Closes an input for `span`, and then leaves it open for 20 ms."""
        self.down(name)
        self.wait(span)
        self.up(name)
        self.wait(20 * MS)

    def tap(self, *names: str) -> None:
        """Presses each input in turn. A tap takes 50 ms, and waits first if it would be a double tap."""
        for name in names:
            tapped, until = self.machine.engine.single_tap
            if name == tapped and self.now < until:
                self.wait(until - self.now)
            self.hold(name, 30 * MS)

    def wait(self, span: int) -> None:
        self._run(self.now + span, lambda: False)

    def until(self, happened: Callable[[], object], limit: int = 60 * SECOND) -> int:
        """Waits until `happened()` is true, and returns how long that took."""
        if not callable(happened):
            raise TypeError("until takes a function: write bench.until(lambda: ...)")
        start = self.now
        if not self._run(start + limit, happened):
            raise AssertionError(f"it did not happen in {limit / SECOND} s; the screen says {self.text!r}")
        return self.now - start

    def close(self) -> None:
        """Stops as the daemon does on SIGTERM."""
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _start(self, game: type[Game] | None) -> None:
        self.machine.services.news.listeners.append(self._hear)
        if game:
            try:
                self.machine.go(self.machine.services.plays.new_game(game))
            except Exception as error:
                raise _with_its_cure(error) from None
        self.wait(0)

    def _stop(self) -> None:
        self.machine.running = False
        self.machine.close()
        Language().use()

    def _input(self, name: str) -> str:
        return read_name(name, self.board.inputs, f"{name!r} is not an input of this cabinet")

    def _clock(self) -> int:
        return self.now

    def _run(self, end: int, happened: Callable[[], object]) -> bool:
        machine = self.machine
        machine.services.languages.current.use()  # another bench may have a different one
        while True:
            machine.step()
            frame = machine.frame
            for worker in machine.workers:
                worker.step()
            due = earliest(machine.step(), *(worker.due for worker in machine.workers))
            if self._failures:
                raise _with_its_cure(self._failures.pop(0))
            if machine.frame is not frame or (due is not None and due <= self.now):
                continue
            if happened():
                return True
            if self.now >= end:
                return False
            self.now = end if due is None else min(due, end)

    def _hear(self, news: News) -> None:
        if isinstance(news, Ended) and news.scores:
            self.scores = list(news.scores)
        elif isinstance(news, Failed) and self._strict:
            self._failures.append(news.error)


def _is_a_game(game: object) -> TypeGuard[type[Game]]:
    return isinstance(game, type) and issubclass(game, Game)


def _look_over(game: type[Game], fitted: Collection[str]) -> None:
    """Warns of what a cabinet would refuse, and of what looks wrong."""
    if not _is_a_game(game):
        raise TypeError(f"a bench takes a class that is a Game, as in Bench(MyGame), not {game!r}")
    if game in GAMES or is_fair(game):
        return
    slips = list(slips_of(game))
    if not hasattr(game, "name"):
        raise _with_its_cure(slips[0])
    for slip in slips:
        warnings.warn(f"a cabinet would refuse this game: {explain(slip)}", stacklevel=3)
    for advice in advice_on(game, fitted):
        warnings.warn(str(advice), stacklevel=3)


def _warn_of_missing_parts(game: type[Game], options: dict[str, Any], fitted: Collection[str]) -> None:
    if game in GAMES or any(slips_of(game)):
        return
    if lacking := ", ".join(missing(game, options, fitted)):
        cure = "fit that in the bench's config, or take it out"
        slip = Slip(f"this cabinet has no {lacking}", cure, game, "needs")
        warnings.warn(f"the menu would not offer this game: {explain(slip)}", stacklevel=3)


def _with_its_cure(error: BaseException) -> BaseException:
    if (mistake := explain(error)).line:
        error.add_note(str(mistake))
    return error
