"""From a config to the boot partition, by way of `arcade wiring --boot`."""

import errno
import os
from pathlib import Path

import pytest

from arcade.appliance.card import boot_lines
from arcade.appliance.card.boot_lines import BEGIN, END, apply
from arcade.builder import expanders
from arcade.config.kinds import part_names
from arcade.names import UserError
from tests.builder.test_doctor import Pi

STOCK = b"# Caf\xe9\ndtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n"
CMDLINE = b"console=tty1 root=PARTUUID=1-02 rootwait\n"
SWITCH = 'inputs.tilt = { chip = "mcp23017", address = 0x21, pin = 0 }\n'
OVERLAY = "dtoverlay=mcp23017,addr=0x21,gpiopin=4"


class Card:
    def __init__(self, folder, cli):
        self.folder, self._cli, self.note = folder, cli, folder / "note"
        self.config, self.cmdline = folder / "config.txt", folder / "cmdline.txt"
        self.config.write_bytes(STOCK)
        self.cmdline.write_bytes(CMDLINE)

    def fit(self, parts):
        (path := self.folder / "arcade.toml").write_text(f"defaults = false\n{parts}")
        status, wanted, errors = self._cli("wiring", "--boot", "--config", str(path))
        assert status == 0, errors
        return apply(wanted, self.folder, self.note)

    def added(self):
        assert self.config.read_bytes().startswith(STOCK)
        return self.config.read_bytes()[len(STOCK) :].decode().splitlines()


@pytest.fixture
def card(tmp_path, cli, monkeypatch):
    monkeypatch.setattr(expanders, "BOOT_CONFIG", tmp_path / "config.txt")
    return Card(tmp_path, cli)


def test_a_cabinet_that_needs_no_line_changes_nothing(card):
    assert not card.fit("inputs.green = 6\n[oled]")
    assert (card.added(), card.note.exists()) == ([], False)


def test_the_lines_go_in_one_block_for_every_model_and_need_one_reboot(card):
    assert card.fit(SWITCH + 'lamps.red = { chip = "pcf8574a", pin = 0, active = "low" }')
    assert card.added() == [BEGIN, "[all]", OVERLAY, "dtoverlay=pcf857x,pcf8574a,addr=0x38", END]
    assert card.fit(SWITCH) and card.note.exists()

    card.note.unlink()  # as a reboot does

    assert not card.fit(SWITCH)
    assert (card.added(), card.note.exists()) == ([BEGIN, "[all]", OVERLAY, END], False)


def test_a_change_that_is_taken_back_leaves_no_trace_and_needs_no_reboot(card):
    card.fit(SWITCH)
    card.fit("")

    assert (card.config.read_bytes(), card.note.exists()) == (STOCK, False)


@pytest.mark.parametrize("part", part_names())
def test_root_takes_the_lines_of_every_kind_of_part(card, part):
    card.fit(f"[{part}]")

    assert card.note.exists() == bool(card.added())


@pytest.mark.parametrize(
    "entry",
    [
        "config.txt: kernel=other.img",
        "config.txt: dtoverlay=pwm-gpio,gpio=28",
        "config.txt: dtoverlay=pwm-gpio,gpio=4,more",
        "config.txt: dtoverlay=pwm-gpio,gpio=4\rinitramfs other",
        "config.txt: core_freq=900",
        "cmdline.txt: spidev.bufsiz=32768 init=/bin/sh",
        "cmdline.txt: core_freq=250",
        "other.txt: [all]",
    ],
)
def test_one_line_of_any_other_form_stops_them_all(card, entry):
    with pytest.raises(UserError, match="not a line that the arcade may write"):
        apply(f"config.txt: {OVERLAY}\n{entry}\n", card.folder, card.note)

    assert (card.config.read_bytes(), card.cmdline.read_bytes()) == (STOCK, CMDLINE)


def test_a_chips_label_never_reaches_the_card(card):
    assert not card.fit('inputs.tilt = { chip = "mcp23017,noints", pin = 0 }')


@pytest.mark.parametrize("own", ["dtoverlay=mcp23017,gpiopin=22,addr=33", f"{OVERLAY}  # mine"])
def test_the_owners_own_line_for_a_chip_stands(card, own):
    card.config.write_text(f"{own}\n")

    assert not card.fit(SWITCH)


def test_a_line_that_is_commented_out_or_for_another_model_does_not_count(card):
    card.config.write_text(f"#{OVERLAY}\n[cm4]\n{OVERLAY}")

    card.fit(SWITCH)

    assert card.config.read_text().endswith(f"[cm4]\n{OVERLAY}\n{BEGIN}\n[all]\n{OVERLAY}\n{END}\n")


@pytest.mark.parametrize("edited", [f"{END}\nhdmi_drive=2\n", f"hdmi_drive=2\n{END}\n", "hdmi_drive=2\n"])
def test_a_line_that_the_owner_adds_in_or_after_the_block_stays_for_every_model(card, edited):
    card.config.write_bytes(STOCK + f"{BEGIN}\n[all]\n{OVERLAY}\n{edited}".encode())

    card.fit(SWITCH)
    assert card.added() == [BEGIN, "[all]", OVERLAY, END, "hdmi_drive=2"]
    card.fit("")
    assert card.added() == ["[all]", "hdmi_drive=2"]


def test_a_file_from_notepad_keeps_its_line_ends(card):
    card.config.write_bytes(b"dtparam=audio=on\r\narm_boost=1")

    card.fit(SWITCH)

    lines = ["dtparam=audio=on", "arm_boost=1", BEGIN, "[all]", OVERLAY, END, ""]
    assert card.config.read_bytes().decode() == "\r\n".join(lines)


def test_an_interrupt_stays_on_its_wire_until_that_pin_is_taken(card):
    card.fit(SWITCH + "inputs.red = 4")
    assert "dtoverlay=mcp23017,addr=0x21,gpiopin=5" in card.added()

    assert not card.fit(SWITCH)
    card.fit(SWITCH + "inputs.red = 5")
    assert OVERLAY in card.added()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("rootwait\r\n\r\n", "rootwait spidev.bufsiz=32768\r\n\r\n"),
        ("rootwait", "rootwait spidev.bufsiz=32768"),
        ("spidev.bufsiz=8192 rootwait\n", "spidev.bufsiz=32768 rootwait\n"),
        ("spidev.bufsiz=65536 rootwait\n", "spidev.bufsiz=65536 rootwait\n"),
    ],
)
def test_a_long_strip_gets_its_buffer_on_the_kernels_one_line(card, before, after):
    card.cmdline.write_bytes(before.encode())

    card.fit("pixels.count = 300")

    assert card.cmdline.read_bytes().decode() == after


def test_the_old_file_stands_until_the_new_one_is_on_the_card(card, monkeypatch):
    def full(descriptor):
        assert card.config.read_bytes() == STOCK
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)

    with pytest.raises(OSError, match="No space"):
        card.fit(SWITCH)

    assert sorted(path.name for path in card.folder.glob("*.txt*")) == ["cmdline.txt", "config.txt"]
    assert (card.config.read_bytes(), card.note.exists()) == (STOCK, False)


def test_the_doctor_asks_for_the_reboot(tmp_path, cli, monkeypatch):
    pi = Pi(tmp_path, cli, monkeypatch)
    pi.file("run/arcade-boot/reboot", "digest")

    pi.passes("switch the Pi off and on")


def test_the_unit_leaves_its_note_where_the_arcade_looks():
    unit = Path(__file__).parents[2] / "deploy/systemd/arcade-boot-lines.service"

    assert f"RuntimeDirectory={boot_lines.REBOOT_NOTE.parent.relative_to('/run')}\n" in unit.read_text()
