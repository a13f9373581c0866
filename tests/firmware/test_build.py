"""The ways to build the sketch, its settings, and `make flash`."""

import os
import shutil
import subprocess
import threading
import tty
from contextlib import suppress

import pytest
from PIL import Image

from arcade.api.frame import Frame, Row
from arcade.names import MS
from firmware.make_waiting import HEADER, header
from tests import needs
from tests.firmware.simulator import Pi, SimulatedUno, virtual_picture

SKETCH = HEADER.parent
FRAME = Frame([Row("Red", "red"), Row("Blue", "blue")], hint="This way up")


def shown(rig, elf, **panel):
    pi = Pi(SimulatedUno(rig, elf, **panel))
    pi.uno.run(10 * MS)
    pi.show(FRAME)
    pi.wait(600 * MS)
    return pi


@pytest.fixture
def variant(make, elf, tmp_path):
    """Builds the sketch with some of its constants changed."""

    def build(**constants):
        sketch = shutil.copytree(SKETCH, tmp_path / "sketch") / "arcade_terminal.ino"
        source = sketch.read_text()
        for name, value in constants.items():
            before, _, after = source.partition(f" {name} = ")
            source = f"{before} {name} = {value}{after[after.index(';') :]}"
        sketch.write_text(source)
        out = shutil.copytree(elf.parent, tmp_path / "build")
        assert make("firmware", f"SKETCH={sketch.parent}", f"FIRMWARE={out}").returncode == 0
        return out / elf.name

    return build


def test_the_sketchs_waiting_screen_is_the_virtual_cabinets():
    assert HEADER.read_text() == header(), "run: python -m firmware.make_waiting"


@pytest.mark.slow
def test_the_settings_suit_a_green_tab_panel_fitted_upside_down(rig, variant):
    elf = variant(UPSIDE_DOWN="true", X_OFFSET=1, Y_OFFSET=2, BGR="true")

    picture = shown(rig, elf, green_tab=True).uno.picture()

    assert picture.transpose(Image.Transpose.ROTATE_180) == virtual_picture(FRAME)


@pytest.mark.slow
def test_another_protocol_is_reported_with_the_cure(rig, variant):
    assert "make flash" in shown(rig, variant(PROTOCOL_VERSION=99)).worker.fault


@pytest.mark.slow
def test_the_arduino_ides_builder_makes_a_working_image(rig, make, tmp_path):
    builder = needs.program("arduino-builder", "arduino-builder")
    places = ["-hardware", "/usr/share/arduino/hardware", "-hardware", "/usr/share/arduino-builder"]
    places += ["-tools", "/usr/bin", "-build-path", tmp_path]
    debian_12 = "-prefs=compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__"

    command = [builder, "-compile", *places, debian_12, "-fqbn", "arduino:avr:uno"]
    subprocess.run([*command, SKETCH / "arcade_terminal.ino"], check=True)

    assert shown(rig, tmp_path / "arcade_terminal.ino.elf").uno.picture() == virtual_picture(FRAME)


def bootloader(port, flash):
    """Answers STK500 version 1 as Optiboot does, until the port closes."""
    arguments = {0x41: 1, 0x42: 20, 0x45: 5, 0x55: 2, 0x56: 4, 0x64: 3, 0x74: 3}
    address = 0
    with suppress(OSError), open(port, "rb") as stream:
        while code := stream.read(1):
            fields, reply = stream.read(arguments.get(code[0], 0)), b""
            size = int.from_bytes(fields[:2])
            match code[0]:
                case 0x41 | 0x56:
                    reply = b"\x04"
                case 0x55:
                    address = 2 * int.from_bytes(fields, "little")
                case 0x64:
                    flash[address : address + size] = stream.read(size)
                case 0x74:
                    reply = flash[address : address + size]
                case 0x75:
                    reply = b"\x1e\x95\x0f"  # an ATmega328P
            stream.read(1)
            os.write(port, b"\x14" + reply + b"\x10")


@pytest.mark.slow
def test_make_flash_uploads_the_image(make, elf, tmp_path):
    needs.program("avrdude", "avrdude")
    subprocess.run(["avr-objcopy", "-O", "binary", elf, tmp_path / "image"], check=True)
    board, port = os.openpty()
    tty.setraw(port)
    flash = bytearray(b"\xff" * 32768)
    threading.Thread(target=bootloader, args=(board, flash), daemon=True).start()

    flashed = make("flash", f"PORT={os.ttyname(port)}")
    os.close(port)

    assert flashed.returncode == 0, flashed.stderr
    assert flash.startswith((tmp_path / "image").read_bytes())


@pytest.mark.slow
def test_make_flash_with_no_board_names_the_cure(make, elf, tmp_path):
    needs.program("avrdude", "avrdude")

    assert "connect the Uno by USB" in make("flash", f"PORT={tmp_path}/ttyACM0").stderr
