"""Seven-segment digits."""

from typing import Any, Self

from arcade.api.settings import Setting
from arcade.config.kinds import OnI2c, Part
from arcade.config.parts import LEVELS
from arcade.config.pins import I2cAddress, PinSetting
from arcade.config.tables import false_unless_given, lowered
from arcade.names import UserError
from arcade.text.language import phrase

# For each chip: the pins that it does without, and its outputs, if it has more than are in use.
NO_PINS = {
    "74hc595": (),
    "tm1637": ("latch", "enable"),
    "max7219": ("enable",),
    "ht16k33": ("data", "clock", "latch", "enable"),
}
OUTPUTS = {"tm1637": 6, "ht16k33": 8}
AROUND_A_COLON = (1, 2, 4, 5)  # the usual HT16K33 module of four digits has its colon on the third output


class SegmentOrder(Setting[str]):
    def read(self, raw: Any, where: str) -> str:
        order = super().read(raw, where).lower().split()
        if sorted(order) != sorted(self.default.split()):
            raise UserError(f'{where} must name each segment once, from bit 7 to bit 0: "{self.default}"')
        return " ".join(order)


class DigitKeys(Part):
    label = phrase("Digits")
    spare_pins = ("enable",)

    model = Setting(
        "74hc595",
        choices=NO_PINS,
        label=phrase("Chip"),
        help=phrase("A MAX7219 has no enable pin, a TM1637 no latch pin either, and an HT16K33 is on I2C."),
    )
    count = Setting(4, low=4, high=8, label=phrase("Number of digits"))
    order = Setting[tuple[int, ...]](
        (),
        choices=range(1, 9),
        most=8,
        label=phrase("Order of the digits"),
        help=phrase("If the test shows 1 2 3 4 out of turn, write what you read, from the left."),
    )
    data = PinSetting(10, active="high", label=phrase("Data pin"))
    clock = PinSetting(11, active="high", label=phrase("Clock pin"))
    latch = PinSetting(9, active="high", label=phrase("Latch pin"))
    enable = PinSetting(4, active="low", label=phrase("Enable pin"))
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
    brightness = Setting(
        4, low=1, high=8, label=phrase("Brightness"), help=phrase("74HC595s cannot be dimmed.")
    )
    bus = OnI2c.bus
    address = I2cAddress(0x70, help=phrase("Only an HT16K33 has one."))

    @classmethod
    def read(cls, raw: Any, where: str) -> Self:
        """The default pins that its chip does without stay free."""
        model = str(lowered(raw).get("model")).lower() if isinstance(raw, dict) else ""
        keys = super().read(false_unless_given(NO_PINS[model], raw) if model in NO_PINS else raw, where)
        chip, pins, outputs = keys.model.upper(), keys.pins(), OUTPUTS.get(keys.model, keys.count)
        if spare := [key for key in NO_PINS[keys.model] if key in pins]:
            words = f"{where}: the {chip} has no {' or '.join(spare)} pin"
            raise UserError(words, f"remove {' and '.join(spare)}", key=f"{where}.{spare[0]}")
        for key in ("data", "clock", "latch"):
            if key not in (*pins, *NO_PINS[keys.model]):
                raise UserError(f"{where}.{key}: the {chip} needs a {key} pin", "give it one")
        if keys.count > outputs:
            words = f"{where}.count: the {chip} drives up to {outputs} digits"
            raise UserError(words, "use a MAX7219 for more", key=f"{where}.count")
        if keys.order and not (len(keys.order) == len({*keys.order} & {*range(outputs + 1)}) == keys.count):
            words = f"{where}.order must have {keys.count} different numbers from 1 to {outputs}"
            raise UserError(words, "give one for each digit, from the left", key=f"{where}.order")
        return keys

    def places(self) -> list[int]:
        """For each digit from the left, which of the chip's it is, counted from 0."""
        has_colon = self.model == "ht16k33" and self.count == 4
        return [n - 1 for n in self.order or (AROUND_A_COLON if has_colon else range(1, self.count + 1))]

    def i2c(self) -> tuple[int, int] | None:
        return (self.bus, self.address) if self.model == "ht16k33" else None
