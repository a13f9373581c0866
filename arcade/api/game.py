"""What a game is, and the host that is its only way to the world."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping
from random import Random
from typing import Any, ClassVar, Literal

from arcade.api.frame import Frame
from arcade.api.roles import COLOUR_NAMES, Roles
from arcade.api.scene import Event, Now, Over, Phase, Scene
from arcade.api.settings import Configurable
from arcade.sounds.clip import checked
from arcade.sounds.notes import Note, Tune
from arcade.text.language import say

MAX_FACTS_BYTES = 2 * 1024 * 1024  # half of a recording, whose header holds them
MAX_FACTS_DEPTH = 200  # well within what Python can read back from anywhere in the daemon


class Host:
    """All that one play of a game may know or do. A recording's header rebuilds it."""

    def __init__(
        self,
        options: Mapping[str, Any],
        seed: int,
        *,
        best: int | None = None,
        saved: Any = None,
        names: Mapping[str, str] | None = None,
        version: int | None = None,
        resumed_by: str | None = None,
        roles: Roles | None = None,
        pixels: int = 0,
        on_play: Callable[[Tune], None] = lambda notes: None,
        on_effect: Callable[[Tune], None] = lambda notes: None,
        on_music: Callable[[Tune], None] = lambda notes: None,
        on_save: Callable[[Any], None] = lambda facts: None,
        on_fire: Callable[[str], None] = lambda name: None,
    ) -> None:
        self.options = options
        self.seed = seed
        self.random = Random(seed)
        self.best = best  # the record for these options as the game began
        self.saved = saved  # the checkpoint of an interrupted game that is being resumed
        self.names = dict(names or {})  # of the players who have taken a seat, by colour
        self.version = version  # of the rules to play by: an older one's only in a replay
        self.resumed_by = resumed_by  # the button that chose to carry on, whose double tap is dropped
        self.roles = roles or Roles()  # the cabinet's, or in a replay those that it was played with
        self.pixels = pixels  # how many the strip has, for `Frame(pixels=)`
        self._on_play = on_play
        self._on_effect = on_effect
        self._on_music = on_music
        self._on_save = on_save
        self._on_fire = on_fire

    def name_of(self, colour: str) -> str:
        """What the screens call a player: their own name, or else their colour."""
        return self.names.get(colour) or say(COLOUR_NAMES[colour])

    def play(self, notes: Iterable[Note]) -> None:
        """Plays a tune or a clip in place of the last. No notes at all silence the effects too."""
        self._on_play(checked(notes))

    def effect(self, notes: Iterable[Note]) -> None:
        """Plays a tune or a clip over whatever is playing."""
        self._on_effect(checked(notes))

    def music(self, notes: Iterable[Note]) -> None:
        """Loops a tune or a clip beneath the other sounds, until the game ends or gives no notes."""
        self._on_music(checked(notes))

    def fire(self, name: str) -> None:
        """Works a servo or a coil once."""
        self._on_fire(name)

    def save(self, facts: Any) -> None:
        """Keeps a checkpoint, of anything that JSON can hold, to come back as `saved` after a power cut."""
        text = json.dumps(facts)
        if len(text) > MAX_FACTS_BYTES or _depth(copy := json.loads(text)) > MAX_FACTS_DEPTH:
            raise ValueError(f"a checkpoint holds up to 2 MiB, nested at most {MAX_FACTS_DEPTH} deep")
        self._on_save(copy)


class Game(Scene, Configurable):
    """A state machine that does no I/O and reads no clock, so the same seed and presses play the same game.

    Give it a `name` and a `title`, and write `handle` and `view`. The rest is optional. Each play is a new
    instance, and its Options and Settings are class attributes.
    """

    name: ClassVar[str]  # in the config, recordings and scores
    title: ClassVar[str]  # on the screens
    version: ClassVar[int] = 1  # goes up when the same seed and presses would play differently
    # The older versions whose recordings and saved games it still plays. Each comes with the values of the
    # options that were added since, as in {1: {"level": "hard"}}.
    kept_versions: ClassVar[Mapping[int, Mapping[str, Any]]] = {}
    needs: ClassVar[Collection[str]] = ()  # inputs, "lamps.NAME", or parts such as "lamps" and "screen"
    ranking: ClassVar[Literal["highest", "lowest"] | None] = "highest"  # which score is best
    buzzer: ClassVar[bool] = False  # its tunes go to the Arduino rather than the speaker
    waiting: ClassVar[Frame | None] = None  # replaces the menu on a cabinet that can play nothing else

    def __init__(self, host: Host) -> None:
        super().__init__(host.options)
        self.host = host

    @classmethod
    def parts_needed(cls, options: Mapping[str, Any]) -> Collection[str]:
        """What must be fitted to play with these options, in the words of `needs`, or as "rgb or lamps"."""
        return cls.needs

    @classmethod
    def parts_used(cls, options: Mapping[str, Any]) -> Collection[str]:
        """Further inputs and lamps that it uses where they are fitted."""
        return ()

    @classmethod
    def parts_opening(cls, options: Mapping[str, Any]) -> Collection[str]:
        """Inputs that a ball rests on. All over the cabinet, they are pressed as they open."""
        return ()

    @classmethod
    def waiting_frame_for(cls, options: Mapping[str, Any]) -> Frame | None:
        """`waiting`, for a game whose options change it."""
        return cls.waiting

    @classmethod
    def attract_lamps_for(cls, options: Mapping[str, Any], now: Now) -> Collection[str]:
        """The lamps that it adds to the attract show at this instant."""
        return ()

    def scoreboard_extras(self) -> Mapping[str, Any]:
        """What the room may see beside the scores, such as a board. It is asked after each frame."""
        return {}

    def handle(self, event: Event, now: Now) -> Phase | Over | None:
        """Answers with the next phase, the end of the game, or None to stay as it is."""
        return None


def _depth(facts: Any) -> int:
    """How deeply lists and dictionaries are nested. It goes level by level, as recursion could overflow."""
    depth, level = 0, [facts]
    while containers := [item for item in level if isinstance(item, list | dict)]:
        depth, level = depth + 1, []
        for container in containers:
            level += container.values() if isinstance(container, dict) else container
    return depth
