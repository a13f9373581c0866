"""The kernel makes the framebuffer once it has seen a screen."""

from arcade.drivers.hdmi import HdmiKeys
from arcade.kit.probe import Checkup, Findings, Probe, fail, ok


def check(keys: HdmiKeys, checkup: Checkup) -> Findings:
    if (checkup.root / keys.device.lstrip("/")).exists():
        yield ok("hdmi", f"there is a screen at {keys.device}")
    else:
        cure = "plug in the TV and switch it on, or set hdmi = false"
        yield fail("hdmi", f"there is no screen at {keys.device}", cure, key="hdmi")


def can_show(character: str) -> bool:
    from arcade.drivers.hdmi.fonts import face_for

    return face_for(character) is not None


PROBE = Probe(check, devices={"video": "dev/fb*"}, can_show=can_show)
