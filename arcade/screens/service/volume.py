"""The volume."""

from arcade.api.frame import Row
from arcade.screens.service.menu import Item
from arcade.services.sound import Sound
from arcade.sounds import tunes


def items(sound: Sound) -> list[Item]:
    volume = "muted" if sound.muted else f"{sound.volume}%"
    return [Item(["Volume", Row(volume, "yellow")], "set", lambda parent: _turn_up(sound))]


def _turn_up(sound: Sound) -> None:
    if sound.muted:
        sound.mute(False)
    else:
        sound.volume = (sound.volume // 10 + 1) % 11 * 10
    sound.play(tunes.CHOOSE)
