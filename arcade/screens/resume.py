"""The offer of an interrupted game: at start-up, and in the menu in place of a new one."""

from functools import cached_property

from arcade.api.frame import Frame, Row, spell
from arcade.api.game import Game
from arcade.api.roles import label_of
from arcade.api.scene import Hold, Press, Scene
from arcade.screens.resting import Resting
from arcade.screens.screen import ScreenContext
from arcade.services.plays import Plays
from arcade.services.saved_games import SavedGame, SavedGames
from arcade.services.scores import Scores
from arcade.services.seating import Seating
from arcade.text.language import say

DELETE = ("bcdeg", "adefg", "def")  # "dEL", for a board with no screen


class Resume(Resting):
    """Leaving it by a hold, or by a launch that does not carry on, keeps the saved game."""

    def __init__(
        self,
        context: ScreenContext,
        plays: Plays,
        scores: Scores,
        saved_games: SavedGames,
        seating: Seating,
        saved: SavedGame,
    ) -> None:
        super().__init__(context, plays, scores)
        self.saved_games = saved_games
        self.seating = seating
        self.saved = saved
        self.is_asking = False  # whether to forget the game
        # The answer is on another button than the question, so that tapping twice destroys nothing.
        roles = self.roles
        self.refuses = roles.previous or roles.back or (roles.choose and roles.next)
        self.forgets = roles.next if roles.next not in ("", self.refuses) else roles.choose

    @cached_property
    def standings(self) -> list[tuple[str, str, int]]:
        """It runs the game's code, so it waits for the first view, where the engine guards against a loop."""
        return self.plays.standings(self.saved)

    @property
    def launch_carries_on(self) -> bool:
        if self.saved.game.launcher is None:
            return False
        return self.roles.choose in ("", "black") or self.seating.is_match(self.saved.party)

    def launch(self, game: type[Game]) -> Scene:
        if game is self.saved.game and self.launch_carries_on:
            return self.plays.new_game(game, self.saved)
        return super().launch(game)

    def act(self, event: Press | Hold) -> Scene | None:
        was_asking, self.is_asking = self.is_asking, False
        chooses = self.context.chooses
        match event:
            case Hold() if len(self.plays.games) > 1:
                return self.context.home()
            case Hold():  # on a board alone, a hold is how its game starts
                return self.plays.new_game(self.saved.game, self.saved)
            case Press(button) if was_asking and button == self.forgets:
                self.saved_games.forget(self.saved.game)
                return self.context.home()
            case Press(self.refuses | self.roles.back) if self.forgets:
                self.is_asking = not was_asking
            case Press(button) if not was_asking and (chooses(button) or button == self.roles.next):
                return self.plays.new_game(self.saved.game, self.saved, resumed_by=button)
        return None

    def rest(self) -> None:
        self.is_asking = False

    def face(self) -> Frame:
        return self.question() if self.is_asking else self.offer()

    def question(self) -> Frame:
        yes = say("{button}: yes, forget it", button=label_of(self.forgets))
        text = [Row(say("Forget it?"), "red", role="title"), Row(say(self.saved.game.title), role="text")]
        hint = f"{yes}\n{say('{button}: no, keep it', button=label_of(self.refuses))}"
        return Frame(text, hint=hint, digits=DELETE, lamps=self.context.cue(self.forgets))

    def offer(self) -> Frame:
        hint = say("Launch a ball: yes") if self.launch_carries_on else self.roles.hint("{choose}: yes")
        if self.refuses and self.forgets:
            hint += "\n" + say("{button}: no, forget it", button=label_of(self.refuses))
        text = [Row(say("Carry on?"), "yellow", role="title"), Row(say(self.saved.game.title), role="text")]
        text += [Row(f"{name}  {score}", colour, role="table") for colour, name, score in self.standings]
        return Frame(text, hint=hint, digits=spell("----"), lamps=self.context.cue(self.roles.choose))
