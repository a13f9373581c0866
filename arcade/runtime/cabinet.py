"""The parts that the config says are fitted, behind one `show` and one `play`."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from arcade.api.frame import Frame
from arcade.config.keys import Config, pins_of
from arcade.drivers.arduino import Arduino, ArduinoState
from arcade.drivers.buttons import OnEdge, Switch
from arcade.drivers.device import Device
from arcade.drivers.digits import Digits
from arcade.drivers.factory import Pins
from arcade.drivers.i2c import OpenBus
from arcade.drivers.lamps import Lamps, mix
from arcade.drivers.oled import Oled
from arcade.names import Clock, UserError
from arcade.runtime.worker import Worker
from arcade.sounds.notes import Cue, Tune

T = TypeVar("T")


class Hardware(NamedTuple):
    """What the drivers run on: a Pi, or the virtual board."""

    pins: Pins
    open_bus: OpenBus
    speaker: Device[Cue | None]
    clock: Clock


class Cabinet:
    def __init__(self, config: Config, hardware: Hardware, on_edge: OnEdge) -> None:
        factory, open_bus, clock = hardware.pins.factory, hardware.open_bus, hardware.clock
        self._clock = clock
        self.switches = {
            name: claim(f"inputs.{name}", Switch, name, pin, factory, clock, on_edge)
            for name, pin in pins_of(config.inputs).items()
        }
        self._lamps = claim("lamps", Lamps, pins_of(config.lamps), factory)
        self._rgb = claim("rgb", Lamps, pins_of(config.rgb), factory)
        self._digits = None
        self._speaker: Worker[Cue | None] | None = None
        if digits := config.digits:
            high = digits.active == "high"
            self._digits = claim("digits", Digits, pins_of(digits), digits.segments, high, factory)
        panel, uno = screens_of(config, open_bus, clock)
        self._oled = Worker("oled", panel, Frame(), clock) if panel else None
        self._arduino = Worker("arduino", uno, ArduinoState(Frame(), None), clock) if uno else None
        if config.audio:
            self._speaker = Worker("audio", hardware.speaker, None, clock)
        self.workers: list[Worker[Any]] = [w for w in (self._oled, self._arduino, self._speaker) if w]
        self._speaker_cue: Cue | None = None
        self._buzzer_cue: Cue | None = None

    def is_closed(self, name: str) -> bool:
        return bool(self.switches[name].is_active)

    def play(self, notes: Tune, volume: int, buzzer: bool) -> None:
        """Sends a tune with the next frame: to the part that is asked for, or else to the one that works."""
        cue = Cue(notes, self._clock(), volume)
        if _works(self._arduino) and (buzzer or not _works(self._speaker)):
            self._buzzer_cue = cue
        else:
            self._speaker_cue = cue

    def show(self, frame: Frame) -> int:
        """Returns when the RGB LED was written. Nothing here waits for a slow device."""
        lit = self._rgb.show_timed(mix(frame.rgb), self._clock)
        self._lamps.show(frame.lamps)
        if self._digits:
            self._digits.show(frame.digits)
        if self._speaker:
            self._speaker.put(self._speaker_cue)
        if self._oled:
            self._oled.put(Frame(frame.text, hint=frame.hint, picture=frame.picture))
        if self._arduino:
            self._arduino.put(ArduinoState(Frame(frame.text, hint=frame.hint), self._buzzer_cue))
        return lit

    def close(self) -> None:
        """Leaves every output dark and silent."""
        self._speaker_cue = self._buzzer_cue = Cue((), self._clock())
        self.show(Frame())
        for worker in self.workers:
            worker.stop()
        for part in (*self.switches.values(), self._lamps, self._rgb, self._digits):
            if part:
                part.close()


def screens_of(config: Config, open_bus: OpenBus, clock: Clock) -> tuple[Oled | None, Arduino | None]:
    """The drivers of the screens that are fitted. Neither touches the bus until it is updated."""
    panel = uno = None
    if oled := config.oled:
        panel = Oled(
            open_bus,
            clock,
            bus=oled.bus,
            address=oled.address,
            model=oled.model,
            upside_down=oled.upside_down,
        )
    if arduino := config.arduino:
        uno = Arduino(open_bus, clock, bus=arduino.bus, address=arduino.address)
    return panel, uno


def _works(worker: Worker[Any] | None) -> bool:
    return worker is not None and not worker.fault


def claim(key: str, driver: Callable[..., T], *args: Any) -> T:
    try:
        return driver(*args)
    except Exception as error:  # each pin factory has errors of its own
        raise UserError(
            f"{key}: cannot claim the pin ({error}). If the arcade is already running, stop it; "
            "otherwise turn off SPI, 1-Wire and I2S, or choose another pin"
        ) from None
