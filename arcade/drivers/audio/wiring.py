"""Sound takes no pin."""

from collections.abc import Iterator

from arcade.drivers.audio import AudioKeys
from arcade.kit.circuit import Circuit


def circuits(keys: AudioKeys) -> Iterator[Circuit]:
    yield Circuit("Sound", notes=["A powered speaker on the jack, HDMI or a USB sound card."])
