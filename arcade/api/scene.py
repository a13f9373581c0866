"""A scene is whatever has the cabinet: a game, the menu, a list. Events go in, and phases come out."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field

from arcade.api.frame import Frame
from arcade.api.slip import Slip
from arcade.names import MAX_DIGITS, MAX_SCORES, MS, SECOND, TOO_LARGE, is_name


# Events of one shape share a dataclass, since making one compiles six methods at every start.
@dataclass(frozen=True)
class _BareEvent:
    """An event with nothing more to say."""


@dataclass(frozen=True)
class _InputEvent:
    """An event of one input."""

    button: str


class Start(_BareEvent):
    """The first event."""


class Press(_InputEvent):
    """An input closed. Black sends this when it is let go, so that a tap can be told from a hold."""


class Release(_InputEvent):
    """An input opened again. Black never sends this."""


class Hold(_BareEvent):
    """Black was held. Unless the answer is a phase, the menu comes back."""


class Timeout(_BareEvent):
    """The phase has lasted its time."""


@dataclass(frozen=True)
class Timer:
    """A timer that `now.start_timer` set has run out."""

    name: str


Event = Start | Press | Release | Hold | Timeout | Timer
MAX_TIMERS = 256


@dataclass(frozen=True)
class Phase:
    """The next state. Entering a phase again starts its clock again."""

    name: str
    lasts: int | None = None  # nanoseconds until its Timeout
    from_lamp: bool = False  # the clock starts only when the phase's first frame is on the pins
    until_read: bool = False  # after `lasts` it goes on until the slowest screen has been read, or a press

    def __post_init__(self) -> None:
        if self.until_read and self.lasts is None:
            raise Slip("until_read makes a phase last longer", "give it a least time too, as in lasts=SECOND")
        if self.lasts is not None:
            _check_span(self.lasts)


@dataclass(frozen=True)
class Over:
    """The game has ended. It gets no more events, and its view is asked for in the phase "over"."""

    scores: Sequence[int]  # in player order
    unranked: Collection[int] = ()  # indexes of the scores that stay out of the high scores
    again: Collection[str] = ("green", "black")  # inputs that start a new game
    locked: int = 0  # nanoseconds before they do
    leave: bool = False  # straight to the menu, with no game-over screen
    winners: Collection[int] = ()  # indexes of those who won, where the scores alone do not say
    absent: Collection[int] = ()  # indexes of those who got no turn. They are unranked, and keep their turn
    why_unranked: str = ""  # a `phrase`, for the phones of the unranked who did play

    def __post_init__(self) -> None:
        if not (isinstance(self.scores, Collection) and 1 <= len(self.scores) <= MAX_SCORES):
            raise Slip(f"scores is a list of 1 to {MAX_SCORES}, as in Over([12]), not {self.scores!r:.60}")
        if any(type(score) is not int for score in self.scores):
            raise Slip(f"scores are whole numbers, not {self.scores!r:.60}", "round() makes one")
        if any(abs(score) >= TOO_LARGE for score in self.scores):
            raise Slip(f"a score has at most {MAX_DIGITS} digits")
        for name in ("unranked", "winners", "absent"):
            indexes = getattr(self, name)
            if not (isinstance(indexes, Iterable) and set(indexes) <= set(range(len(self.scores)))):
                raise Slip(f"{name} is a list of indexes into scores, not {indexes!r}")
        if not isinstance(self.why_unranked, str):
            raise Slip(f"why_unranked is a sentence, not {self.why_unranked!r:.60}")
        if not isinstance(self.locked, int):
            raise Slip(f"locked is a whole number of nanoseconds, not {self.locked!r}")
        if self.again and not (isinstance(self.again, Iterable) and all(map(is_name, self.again))):
            raise Slip(f'again is a list of inputs, such as ["green"], not {self.again!r}')
        if self.again and isinstance(self.again, str):
            raise Slip("again is a list", f'put it in brackets, as in again=["{self.again}"]')


@dataclass(frozen=True, init=False)
class Now:
    """The instant of an event or a view.

    A view that animates asks `within` or `steps`, and is called again just when the answer changes.
    """

    phase: str
    elapsed: int  # nanoseconds in this phase
    time: int  # nanoseconds in this game
    # For the engine: how soon each answer given will change, and the `time` at which each timer ends.
    _changes: list[int] = field(repr=False, compare=False)
    _timers: dict[str, int] = field(repr=False, compare=False)
    _in_view: bool = field(repr=False, compare=False)
    _pressed: Collection[str] = field(repr=False, compare=False)
    _drop_double_tap: Callable[[], None] = field(repr=False, compare=False)

    def __init__(
        self, phase: str, elapsed: int, time: int,
        _changes: list[int] | None = None, _timers: dict[str, int] | None = None, _in_view: bool = True,
        _pressed: Collection[str] = (), _drop_double_tap: Callable[[], None] = lambda: None,
    ) -> None:  # fmt: skip
        # Two are made between a press and its lamp, and a frozen class's own way takes thrice as long.
        fields = {
            "phase": phase, "elapsed": elapsed, "time": time,
            "_changes": [] if _changes is None else _changes, "_timers": {} if _timers is None else _timers,
            "_in_view": _in_view, "_pressed": _pressed, "_drop_double_tap": _drop_double_tap,
        }  # fmt: skip
        object.__setattr__(self, "__dict__", fields)

    def is_pressed(self, name: str) -> bool:
        """Whether an input is pressed now, even one that has been so since before the game."""
        return name in self._pressed

    def within(self, span: int, since: int | None = None) -> bool:
        """Whether less than `span` has passed in this phase, or since an earlier `now.time`."""
        left = span - self._passed(since)
        if left > 0:
            self._changes.append(left)
        return left > 0

    def steps(self, span: int, since: int | None = None) -> int:
        """How many whole `span`s have passed in this phase, or since an earlier `now.time`."""
        _check_span(span)
        steps, into = divmod(self._passed(since), span)
        self._changes.append(span - into)
        return steps

    def start_timer(self, name: str, lasts: int) -> None:
        """Asks for `Timer(name)` after so long, whatever the phase is by then. A running one begins again."""
        _check_span(lasts)
        self.stop_timer(name)
        if len(self._timers) >= MAX_TIMERS:
            raise Slip(f"{MAX_TIMERS} timers are running", "use the same names again")
        self._timers[name] = self.time + lasts

    def stop_timer(self, name: str) -> None:
        """Its `Timer` will not come. It need not be running."""
        if self._in_view:
            raise Slip("view() changes nothing", "start and stop timers in handle()")
        if not isinstance(name, str):
            raise Slip(f'a timer has a name in quotes, as in start_timer("fuse", SECOND), not {name!r}')
        self._timers.pop(name, None)

    def left(self, name: str, step: int = SECOND) -> int:
        """How many `step`s a timer has left, rounded up. It is 0 if the timer is not running."""
        _check_span(step)
        left = self._timers.get(name, self.time) - self.time
        if left <= 0:
            return 0
        whole_steps, rest = divmod(left, step)
        self._changes.append(rest or step)
        return whole_steps + 1 if rest else whole_steps

    def drop_double_tap(self) -> None:
        """This press has brought up something new, so the same button again within 300 ms is no press."""
        if self._in_view:
            raise Slip("view() changes nothing", "call drop_double_tap() in handle()")
        self._drop_double_tap()

    def _passed(self, since: int | None) -> int:
        return self.elapsed if since is None else self.time - since


class Scene:
    """What a game has in common with the cabinet's own screens."""

    launcher: str | None = None  # an input that starts this scene from the menu, and is its first press
    _hold: int | None = None  # how long black is held for a Hold, if not the cabinet's usual time

    def handle(self, event: Event, now: Now) -> "Phase | Over | Scene | None":
        """Answers with the next phase or scene, or with None to stay as it is."""
        return None

    def view(self, now: Now) -> Frame:
        """What to show. It changes nothing."""
        return Frame()


def _check_span(span: int) -> None:
    """A time in the wrong unit would keep the engine too busy to hear a button."""
    if isinstance(span, float) and span >= MS:
        raise Slip(f"a time is whole nanoseconds, not {span!r}", "write 500 * MS, or put round() around it")
    if not (isinstance(span, int) and span >= MS):
        raise Slip(f"a time is whole nanoseconds, 1 ms or more, not {span!r}", "multiply by MS or SECOND")
