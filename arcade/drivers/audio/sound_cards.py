"""The sound cards that the kernel has, and which of them to play on."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from arcade.sounds.programme import AUTO

T = TypeVar("T")
KINDS = ("USB", "I2S", "TV", "jack", "HDMI")  # the best first. A TV is HDMI with speakers at its end
_PORTS = "sys/class/drm/card*-HDMI-A-{}"
BUSY = "another program is using the sound card", "stop it: sudo fuser -v /dev/snd/* shows which"
INSTALL = 'sudo apt install libasound2-dev, then pip install ".[pi]"; or set audio = false'
_CARD = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*?) - (.*)$", re.MULTILINE)
_SETS_DEFAULT = re.compile(r"^[^#\n]*(pcm\.!?default\b|defaults\.pcm\.!?card\b)", re.MULTILINE)


class SpeakerError(Exception):
    """It has no subclass, since the worker would log each as a new fault."""

    def __init__(self, words: str, cure: str = "") -> None:
        super().__init__(words)
        self.cure = cure  # given only where another card would not help


class Card(NamedTuple):
    id: str  # what ALSA and audio.card call it
    name: str
    kind: str


class Outlet(NamedTuple):
    """Somewhere to play: a card, or ALSA's default device."""

    card: Card | None = None

    @property
    def device(self) -> str:
        """Each of these converts to the rate and the channels that the card takes."""
        if not self.card:
            return "plug:default"
        # A Pi's HDMI takes only framed samples, which its own default makes. For any other card that
        # default is dmix, whose periods alone are 21 ms.
        return f"{'sysdefault' if self.card.kind == 'HDMI' else 'plughw'}:CARD={self.card.id}"

    @property
    def may_be_tv(self) -> bool:
        return not self.card or self.card.kind == "HDMI"

    def __str__(self) -> str:
        return f"the card {self.card.id}" if self.card else "ALSA's default device"


def cards(root: Path = Path("/")) -> list[Card]:
    """Those that can play, the best first. A webcam's microphone is a card too, and is left out."""
    playing = {
        int(n) for n in re.findall(r"^(\d+)-.*: playback", _read(root / "proc/asound/pcm"), re.MULTILINE)
    }
    found = [
        Card(id_, name.strip(), _kind(driver, f"{id_} {name}"))
        for number, id_, driver, name in _CARD.findall(_read(root / "proc/asound/cards"))
        if int(number) in playing
    ]
    return sorted(found, key=lambda card: KINDS.index("TV" if _has_tv(card, root) else card.kind))


def _has_tv(card: Card, root: Path) -> bool:
    """The jack opens with nothing in it, so only the display can say that it is the better place.

    Its EDID is empty while it is unplugged. A CTA-861 block in it has the tag 2, and a bit for "basic audio".
    """
    if card.kind != "HDMI":
        return False
    for port in root.glob(_PORTS.format(2 if card.id.endswith("1") else 1)):
        with suppress(OSError):
            edid = (port / "edid").read_bytes()
            return any(edid[at] == 2 and edid[at + 3] & 0x40 for at in range(128, len(edid) - 3, 128))
    return False


def outlets(wanted: str, root: Path = Path("/")) -> list[Outlet]:
    """Where to try for `audio.card`, in order."""
    present = cards(root)
    if wanted.lower() == AUTO:
        return [Outlet()] if not present or has_own_default(root) else [Outlet(card) for card in present]
    if named := [Outlet(card) for card in present if card.id.lower() == wanted.lower()]:
        return named
    raise SpeakerError(f"there is no sound card with the id {wanted!r:.40}")


def open_first(choices: list[Outlet], opened: Callable[[Outlet], T]) -> T:
    """An HDMI port with no TV does not open, so the next is tried. A busy card is only reported."""
    errors = []
    for outlet in choices:
        try:
            return opened(outlet)
        except SpeakerError as error:
            if error.cure:
                raise
            errors.append(error)
    raise errors[0]


def has_own_default(root: Path = Path("/")) -> bool:
    """Whether the owner has chosen ALSA's default. What packages put in conf.d is for a desktop's session."""
    by_variable = any(os.environ.get(name) for name in ("ALSA_CARD", "ALSA_PCM_CARD"))
    return by_variable or any(_SETS_DEFAULT.search(_read(path)) for path in _settings(root))


def setup(root: Path = Path("/")) -> dict[Path, int]:
    """Changes when a card or a TV comes or goes, udev sets permissions, or ALSA's settings are edited."""
    stamps = {}
    for path in [*root.glob("dev/snd/controlC*"), *_settings(root)]:
        with suppress(OSError):
            stamps[path] = path.stat().st_ctime_ns
    ports = root.glob(f"{_PORTS.format('*')}/status")
    return stamps | {path: int(_read(path).startswith("connected")) for path in ports}


def _settings(root: Path) -> list[Path]:
    home = root / os.path.expanduser("~").lstrip("/")
    return [root / "etc/asound.conf", home / ".asoundrc", home / ".config/alsa/asoundrc"]


def _kind(driver: str, name: str) -> str:
    words = f"{driver} {name}".lower()
    if driver == "USB-Audio":
        return "USB"
    if "hdmi" in words:
        return "HDMI"
    return "jack" if "bcm2835" in words else "I2S"  # each HAT has a driver of its own name


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""
