"""Seven-segment digits."""

from typing import Any, Self

from arcade.api.settings import Setting
from arcade.config.kinds import Part
from arcade.config.parts import LEVELS
from arcade.config.pins import Wire
from arcade.config.tables import false_unless_given, lowered
from arcade.names import UserError
from arcade.text.language import phrase


class SegmentOrder(Setting[str]):
    def read(self, raw: Any, where: str) -> str:
        order = super().read(raw, where).lower().split()
        if sorted(order) != sorted(self.default.split()):
            raise UserError(f'{where} must name each segment once, from bit 7 to bit 0: "{self.default}"')
        return " ".join(order)


class DigitKeys(Part):
    label = phrase("Four digits")
    spare_pins = ("enable",)

    data = Wire(10, active="high", required=True, label=phrase("Data pin"))
    clock = Wire(11, active="high", required=True, label=phrase("Clock pin"))
    latch = Wire(9, active="high", label=phrase("Latch pin"))
    enable = Wire(4, active="low", label=phrase("Enable pin"))
    segments = SegmentOrder(
        "g f a b dp c d e",
        label=phrase("Order of the segments"),
        help=phrase("The segments on a 74HC595's outputs QA to QH."),
    )
    active = Setting(
        "low",
        choices=("low", "high"),
        label=phrase("Lit when the pin is"),
        words=LEVELS,
        help=phrase("Low for common anode, and high for common cathode."),
    )
    model = Setting(
        "74hc595",
        choices=("74hc595", "tm1637"),
        label=phrase("Chip"),
        help=phrase("A TM1637 has no latch pin and no enable pin."),
    )
    brightness = Setting(
        4, low=1, high=8, label=phrase("Brightness"), help=phrase("Only a TM1637 can be dimmed.")
    )

    @classmethod
    def read(cls, raw: Any, where: str) -> Self:
        """A TM1637 has no latch or enable, so their default pins stay free."""
        is_tm1637 = isinstance(raw, dict) and str(lowered(raw).get("model")).lower() == "tm1637"
        digits = super().read(false_unless_given(("latch", "enable"), raw) if is_tm1637 else raw, where)
        if is_tm1637 and (digits.latch or digits.enable):
            raise UserError(f"{where}: a TM1637 has only data and clock", "remove latch and enable")
        if not is_tm1637 and not digits.latch:
            raise UserError(f"{where}.latch: the 74HC595s need a latch", "give it a pin")
        return digits
