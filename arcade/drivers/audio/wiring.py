"""Sound takes no pin."""

from arcade.drivers.audio import AudioKeys
from arcade.kit.circuit import Circuit


def circuits(keys: AudioKeys) -> list[Circuit]:
    return [Circuit("Sound", notes=["A powered speaker on the jack, HDMI or a USB sound card."])]
