"""A passive buzzer on a pin of the Pi. It takes over from the Arduino's."""

from arcade.config.kinds import Part
from arcade.config.pins import PinSetting
from arcade.text.language import phrase


class BuzzerKeys(Part):
    label = phrase("Buzzer")
    role = "sound"
    kernel_pins = ("pin",)

    pin = PinSetting(
        13,
        active="high",
        required=True,
        label=phrase("Signal pin"),
        help=phrase("For a passive buzzer. An active one has only one note."),
    )
