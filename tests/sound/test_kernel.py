"""The choice of card on a real kernel, heard outside the guest at QEMU's USB card."""

import re
from array import array

import pytest

from tests import needs
from tests.rig.test_kernel import PROGRAMS
from tests.sound.listening import bursts, level


@pytest.mark.slow
def test_the_usb_card_plays_beside_hdmi_and_is_followed_out_and_in_again(tmp_path):
    for program, package in PROGRAMS.items():
        needs.program(program, package)
    pytest.importorskip("alsaaudio", reason="needs the Debian package libasound2-dev")
    from rig import qemu
    from tests.sound.in_guest import everything

    recording = tmp_path / "usb.wav"
    cards, log = qemu.run(
        everything,
        modules={"snd-dummy": "id=vc4hdmi0 pcm_substreams=1", "uhci-hcd": "", "snd-usb-audio": ""},
        devices=[
            *("-audiodev", f"wav,id=out,path={recording},out.frequency=48000"),
            *("-device", "piix3-usb-uhci", "-device", "usb-audio,audiodev=out"),
        ],
    )
    heard = array("h", recording.read_bytes()[44:])[::2]
    first = next(n for n, sample in enumerate(heard) if sample)
    beep = heard[first : first + 1200]

    assert re.findall(r"(\d) \[(\w+)", cards) == [("0", "vc4hdmi0"), ("1", "Audio")]
    assert re.findall(r"sound goes to the card (\w+)", log) == ["Audio", "vc4hdmi0", "Audio"]
    assert bursts(heard) == pytest.approx([25] * 3, abs=2)
    assert level(beep, 880) > 10 * level(beep, 660)
