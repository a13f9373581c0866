"""Which card is chosen from the kernel's lists, and what the doctor says of it."""

import tomllib

import pytest

from arcade.drivers.audio.sound_cards import BUSY, INSTALL, SpeakerError, outlets, setup
from tests.builder.test_doctor import Pi

KNOWN = {
    "vc4hdmi": ("vc4-hdmi - vc4-hdmi", "playback 1"),
    "vc4hdmi0": ("vc4-hdmi - vc4-hdmi-0", "playback 1"),
    "vc4hdmi1": ("vc4-hdmi - vc4-hdmi-1", "playback 1"),
    "Headphones": ("bcm2835_headpho - bcm2835 Headphones", "playback 8"),
    "sndrpihifiberry": ("RPi-simple - snd_rpi_hifiberry_dac", "playback 1"),
    "Device": ("USB-Audio - USB Audio Device", "playback 1 : capture 1"),
    "Webcam": ("USB-Audio - C270 HD WEBCAM", "capture 1"),
}


@pytest.fixture
def pi(tmp_path, cli, monkeypatch):
    return Pi(tmp_path, cli, monkeypatch)


def fit(pi, *ids):
    numbered = list(enumerate(ids))
    pi.file("proc/asound/cards", "".join(f"{n:2} [{i:15}]: {KNOWN[i][0]}\n{'':22}{i}\n" for n, i in numbered))
    pi.file("proc/asound/pcm", "".join(f"{n:02}-00: PCM : PCM : {KNOWN[i][1]}\n" for n, i in numbered))


def plug_in(pi, port, cta_flags):
    """A display, whose EDID has a CTA-861 block unless it is DVI."""
    folder = f"sys/class/drm/card1-HDMI-A-{port}"
    pi.file(f"{folder}/status", "connected\n")
    blocks = [b"\0" + b"\xff" * 6, *([] if cta_flags is None else [bytes([2, 3, 4, cta_flags])])]
    (pi.root / folder / "edid").write_bytes(b"".join(block.ljust(128, b"\0") for block in blocks))


def devices(pi, wanted="auto"):
    return [outlet.device for outlet in outlets(wanted, pi.root)]


@pytest.mark.parametrize(
    ("hdmi", "port", "cta_flags", "best"),
    [
        (["vc4hdmi0", "vc4hdmi1"], 1, 0xF0, "sysdefault:CARD=vc4hdmi0"),
        (["vc4hdmi0", "vc4hdmi1"], 2, 0x40, "sysdefault:CARD=vc4hdmi1"),
        (["vc4hdmi"], 1, 0x70, "sysdefault:CARD=vc4hdmi"),
        (["vc4hdmi0", "vc4hdmi1"], 1, 0xB0, "plughw:CARD=Headphones"),
        (["vc4hdmi0", "vc4hdmi1"], 1, None, "plughw:CARD=Headphones"),
    ],
)
def test_a_display_that_has_speakers_comes_before_the_jack_but_after_usb(pi, hdmi, port, cta_flags, best):
    fit(pi, "Headphones", *hdmi, "Device")
    pi.file(f"sys/class/drm/card1-HDMI-A-{port}/status", "disconnected\n")
    before = setup(pi.root)

    plug_in(pi, port, cta_flags)

    assert devices(pi)[:2] == ["plughw:CARD=Device", best]
    assert setup(pi.root) != before  # which makes the speaker choose again


def test_usb_comes_before_i2s_the_jack_and_hdmi_and_a_microphone_nowhere(pi):
    fit(pi, "vc4hdmi0", "vc4hdmi1", "Webcam", "Headphones", "sndrpihifiberry", "Device")

    assert devices(pi) == [
        "plughw:CARD=Device",
        "plughw:CARD=sndrpihifiberry",
        "plughw:CARD=Headphones",
        "sysdefault:CARD=vc4hdmi0",
        "sysdefault:CARD=vc4hdmi1",
    ]
    assert devices(pi, "headphones") == ["plughw:CARD=Headphones"]
    with pytest.raises(SpeakerError, match="Webcam"):
        devices(pi, "Webcam")


@pytest.mark.parametrize(
    "settings, is_kept",
    [
        ("pcm.!default { type hw card 0 }", True),
        ('defaults.pcm.!card "Headphones"', True),
        ("defaults.ctl.card 1\r\n  defaults.pcm.card 1\r\n", True),
        ("# pcm.!default { type hw card 0 }", False),
        ("pcm.other { type null }\nctl.!default { type hw card 0 }", False),
    ],
)
def test_the_owners_default_is_kept_unless_a_card_is_named(pi, settings, is_kept):
    pi.file("etc/asound.conf", settings)

    assert devices(pi) == ["plug:default" if is_kept else "plughw:CARD=Device"]
    assert devices(pi, "Device") == ["plughw:CARD=Device"]


def test_the_doctor_gives_ids_and_a_line_that_works_when_pasted(pi):
    fit(pi, "vc4hdmi0", "Device")
    pi.config.write_text('[audio]\ncard = "USB Audio Device"')
    pi.fails("no sound card with the id", "Device (USB, USB Audio Device), vc4hdmi0 (HDMI")
    line = next(line for line in pi.doctor()[1] if line.startswith("FAIL")).rpartition(": ")[2]
    pi.config.write_text(f"[audio]\n{line}")

    assert tomllib.loads(line) == {"card": "Device"}
    pi.passes("ok sound the card Device opens")


@pytest.mark.parametrize(
    "ids, fault, cure",
    [
        ([], SpeakerError("it cannot be opened"), "plug in a USB sound card"),
        (["vc4hdmi0"], SpeakerError("it cannot be opened"), "connect a TV"),
        (["Device"], SpeakerError("it cannot be opened"), "dmesg"),
        (["Device"], SpeakerError(*BUSY), "fuser"),
        (["Device"], SpeakerError("pyalsaaudio cannot be loaded", INSTALL), "libasound2-dev"),
    ],
)
def test_each_fault_has_its_cure(pi, ids, fault, cure):
    fit(pi, *ids)
    pi.sound_fault = fault
    pi.fails(str(fault), cure)


def test_the_doctor_believes_a_running_arcade_that_cannot_play(pi):
    pi.runs(faults=["oled", "audio"])
    status, lines = pi.doctor()

    assert (status, pi.card_opened) == (1, False)
    assert [line.split()[0] for line in lines if "sound" in line.split()[:2]] == ["FAIL"]


def test_the_doctor_knows_what_service_mode_chose(pi, bench):
    fit(pi, "vc4hdmi0", "Device")
    with bench(state_dir=pi.state) as cabinet:
        cabinet.machine.services.sound.card = "vc4hdmi0"
        cabinet.machine.services.sound.volume = 0

    pi.passes("service mode has chosen the card vc4hdmi0", "the card vc4hdmi0 opens", "the volume is 0")


def test_the_doctor_names_a_bad_file(pi):
    pi.file("etc/arcade/sounds/strike.wav", "words")
    pi.config.write_text('audio.folder = "sounds"')
    pi.fails("strike.wav: it is damaged")
