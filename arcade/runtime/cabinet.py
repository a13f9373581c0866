"""The parts that the config says are fitted, behind one `show` and one `audio`."""

from typing import Any, NamedTuple

from arcade.api.frame import Frame
from arcade.config.keys import Config
from arcade.drivers.arduino.driver import ArduinoState
from arcade.drivers.buttons import OnEdge
from arcade.drivers.device import Device
from arcade.drivers.factory import Pins
from arcade.drivers.i2c import OpenBus
from arcade.names import MS, Clock
from arcade.runtime.audio import Audio
from arcade.runtime.displays import arduino_of, panels_of
from arcade.runtime.fittings import Fittings
from arcade.runtime.worker import Worker
from arcade.services.after_lamps import AfterLamps
from arcade.sounds.programme import Programme


class Hardware(NamedTuple):
    """What the drivers run on: a Pi, or the virtual board."""

    pins: Pins
    open_bus: OpenBus
    speaker: Device[Programme]
    clock: Clock


class Cabinet:
    def __init__(self, config: Config, hardware: Hardware, on_edge: OnEdge) -> None:
        factory, open_bus, clock = hardware.pins.factory, hardware.open_bus, hardware.clock
        self.after_lamps = AfterLamps()
        self.fittings = Fittings(config, factory, clock, on_edge)
        self._speaker: Worker[Programme] | None = None
        panels, uno = panels_of(config, open_bus, clock), arduino_of(config, open_bus, clock)
        self._panels = [Worker(name, panel, Frame(), clock) for name, panel in panels.items()]
        self._arduino = Worker("arduino", uno, ArduinoState(Frame(), None), clock) if uno else None
        if self._arduino and config.oled:
            self._arduino.gives_way = 10 * MS  # a score reaches the OLED first
        if config.audio:
            self._speaker = Worker("audio", hardware.speaker, Programme(), clock)
        self.workers: list[Worker[Any]] = [w for w in (*self._panels, self._arduino, self._speaker) if w]
        self.workers += self.fittings.workers
        self.audio = Audio(self._speaker, self._arduino, clock)

    def show(self, frame: Frame) -> int:
        """Returns when the RGB LED was written. Nothing here waits for a slow device."""
        lit = self.fittings.show(frame)
        self.after_lamps.run()
        if self._speaker:
            self._speaker.put(self.audio.for_speaker())
        on_screen = Frame(frame.text, hint=frame.hint, picture=frame.picture)
        for panel in self._panels:
            panel.put(on_screen)
        if self._arduino:
            self._arduino.put(ArduinoState(on_screen, self.audio.for_buzzer()))
        return lit

    def close(self) -> None:
        """Leaves every output dark and silent."""
        self.after_lamps.run()
        self.audio.silence()
        self.show(Frame())
        for worker in self.workers:
            worker.stop()
        self.fittings.close()
