"""Hobby servos on pins of the Pi, timed by the kernel."""

from arcade.api.settings import Configurable, Setting
from arcade.config.movers import Movers
from arcade.config.pins import Pin, PinSetting
from arcade.text.language import phrase

TRAVEL_MS = 800  # for a slow servo's whole swing. A worker is given a second to stop


class Servo(Configurable):
    pin = PinSetting(None, active="high", required=True, label=phrase("Signal pin"))
    rest_deg = Setting(0, high=180, label=phrase("Angle at rest"), unit="°")
    active_deg = Setting(90, high=180, label=phrase("Angle when fired"), unit="°")
    hold_ms = Setting(1000, low=100, high=60_000, label=phrase("Goes back after"), unit=phrase("{n} ms"))

    @property
    def busy_ms(self) -> int:
        return self.hold_ms + TRAVEL_MS


class ServoKeys(Movers):
    label = phrase("Servos")
    entry = Servo

    @property
    def kernel_pins(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(self.entries)

    def pins(self) -> dict[str, Pin]:
        return {name: servo.pin for name, servo in self.entries.items()}
