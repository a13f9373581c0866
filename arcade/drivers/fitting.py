"""What a part's driver is given, and what it hands back to the cabinet."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from arcade.api.frame import Frame
from arcade.drivers.factory import Pins
from arcade.drivers.i2c import OpenBus
from arcade.names import Clock, UserError
from arcade.sounds.notes import Cue
from arcade.sounds.programme import Programme

T = TypeVar("T")
State = TypeVar("State", contravariant=True)


class Hardware(NamedTuple):
    """What the drivers run on: a Pi, or the virtual board."""

    pins: Pins
    open_bus: OpenBus
    clock: Clock
    models: Mapping[str, Any] = {}  # the board's, by part. One may stand in for a device of the kernel's


class Direct(NamedTuple):
    """A part that is so quick and sure that the game's thread writes it, straight after the lamps."""

    show: Callable[[Frame], None]
    close: Callable[[], None]
    signal: Callable[[str], int] | None = None  # lights a frame's `rgb` ahead of all else, and returns when


class Occasion(NamedTuple):
    """A reason for a show of the cabinet's own."""

    kind: Literal["attract", "score", "record"]
    began: int  # it may lie ahead, if another flash has only just been


class Scorer(NamedTuple):
    name: str
    colour: str = ""


class Invitation(NamedTuple):
    """A QR code for a phone."""

    caption: str
    code: str
    spelt_out: str  # for whoever types it in


class Surround(NamedTuple):
    """What a large screen shows around the frame."""

    title: str = ""  # of the game that has the cabinet
    players: tuple[Scorer, ...] = ()  # one for each of the frame's scores, or none
    invitations: tuple[Invitation, ...] = ()  # one or two, between games


class Showing(NamedTuple):
    """All that the cabinet puts out at one moment."""

    frame: Frame = Frame()
    words: Frame = Frame()  # only what the screens show, so that a lamp wakes no screen
    programme: Programme = Programme()  # for the speaker
    cue: Cue | None = None  # for the buzzer
    occasion: Occasion | None = None
    timed: int | None = None  # while a phase's clock waits for this frame: when that phase was entered
    surround: Callable[[], Surround] = Surround  # it is worked out only for a part that asks


class Device(Protocol[State]):
    """What the driver of a slow or failing part offers to the worker that runs it."""

    def update(self, state: State) -> int | None:
        """Makes the hardware show `state`, opening and initialising it first if need be.

        Returns how soon to be called again even if nothing changes, or None. Raises on any fault.
        """

    def close(self) -> None:
        """Lets go of the hardware and forgets what it shows. The next update starts afresh."""


class Latching(NamedTuple):
    """Lets a reaction be timed from a slow part's light."""

    carries: Callable[[Showing], bool]  # whether the frame lights anything on it
    latched: Callable[[int], int | None]  # when the frame of that `timed` shows, or None if not known yet


class Slow(NamedTuple):
    """A part that can be slow or missing, and so gets a worker. It touches no bus until it is updated."""

    device: Device[Any]
    state_of: Callable[[Showing], Any]
    plays: Literal["speaker", "buzzer"] | None = None
    gives_way: int = 0  # how long it leaves the processor and the bus to the others after news
    read_by: Callable[[], int] | None = None  # for a screen: when all of its frame will have been read
    latching: Latching | None = None
    takes_bell: Callable[[Callable[[], None]], None] | None = None  # with which any thread has it updated
    fire: Callable[[str], None] | None = None  # asks for one of the part's `entries` to be worked once


def claim(key: str, driver: Callable[..., T], *args: Any) -> T:
    """Makes a driver that takes pins, or says why it cannot have them."""
    try:
        return driver(*args)
    except Exception as error:  # each pin factory has errors of its own
        cure = (
            "if the arcade is already running, stop it; "
            "otherwise turn off SPI, 1-Wire and I2S, or choose another pin"
        )
        raise UserError(f"{key}: cannot claim the pin ({error})", cure, key=key) from None
