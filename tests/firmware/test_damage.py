"""A bad bus never leaves the firmware deaf, or showing rubbish."""

import binascii
import random
import struct
from contextlib import suppress

import pytest

from arcade.api.frame import INKS, Frame, Row
from arcade.drivers.arduino.model import Uno
from arcade.names import MS, SECOND
from arcade.sounds.notes import Note
from tests.firmware.simulator import DRAWN_IN, Pi, assert_played, virtual_picture

pytestmark = pytest.mark.slow

SCORE = Frame([Row("Green", "green"), "4321"], hint="Black: play again")


def sealed(body):
    return body + (binascii.crc_hqx(body, 0xFFFF) ^ 0xFFFF).to_bytes(2)


def dropped(uno):
    uno.run(5 * MS)
    return int.from_bytes(uno.read(15)[11:13])


def damage(chance, data):
    at = chance.randrange(len(data))
    return chance.choice(
        [
            data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1 :],
            data[:at],
            data[:at] + data[at + 1 :],
            data + bytes(chance.randrange(1, 12)),
            (int.from_bytes(data) >> 1).to_bytes(len(data)),  # a clock pulse lost to stretching
            chance.randbytes(chance.randrange(1, 48)),
        ]
    )


def any_frame(chance):
    rows = [Row(str(chance.getrandbits(chance.randrange(1, 60))), chance.choice(INKS)) for _ in range(6)]
    return Frame(rows[: chance.randrange(1, 7)], hint=chance.choice(["", "One", "One\nTwo"]))


def test_the_crc_is_genibus():
    assert sealed(b"123456789")[-2:] == b"\xd6\x4e"  # the catalogue's check value


@pytest.mark.parametrize(
    "message",
    [
        pytest.param(b"\x41", id="one byte"),
        pytest.param(sealed(b""), id="only a CRC"),
        pytest.param(sealed(b"\x41\x00\x00\x80") + b"\0", id="a zero added"),
        pytest.param(sealed(b"\x7f"), id="unknown command"),
        pytest.param(sealed(b"\x40\x00\x00\x16\x00" + bytes(20)), id="a seventh ink"),
        pytest.param(sealed(b"\x41\x01\x00\x80"), id="not the next"),
        pytest.param(sealed(b"\x41\x00\x01\x80"), id="blank below the screen"),
        pytest.param(sealed(b"\x40\x00\x00\x10\x00" + bytes(19)), id="a short band"),
        pytest.param(sealed(struct.pack(">BBHHHH", 0x30, 1, 1, 0, 30, 100)), id="too low"),
        pytest.param(sealed(struct.pack(">BBHHHH", 0x30, 1, 2, 1, 440, 100)), id="no first note"),
        pytest.param(sealed(struct.pack(">BBHHHH", 0x30, 1, 0, 0, 440, 100)), id="past the end"),
    ],
)
def test_a_bad_message_is_counted_and_changes_nothing(uno, message):
    model = Uno()

    uno.write(message)
    model.write(message)

    assert dropped(uno) == 1
    assert uno.read(15) == model.read(15)
    assert (uno.picture(), uno.edges) == (model.picture(), [])


def test_writes_and_reads_of_any_length_leave_it_listening(pi):
    for length in [*range(40), 100, 255]:
        with suppress(OSError):
            pi.uno.write(b"\x55" * length)
        pi.uno.run(2 * MS)
        pi.uno.read(length + 1)

    pi.show(SCORE)
    pi.wait(DRAWN_IN)

    assert pi.uno.picture() == virtual_picture(SCORE)


def test_more_notes_than_it_holds_are_refused(uno):
    for first in range(0, 120, 6):
        uno.write(sealed(struct.pack(">BBHH", 0x30, 1, 120, first) + struct.pack(">HH", 440, 9000) * 6))

    assert dropped(uno) == 10


@pytest.mark.parametrize("bus_hz", [100_000, 400_000])
def test_a_burst_while_it_draws_ends_with_the_last_screen(new_uno, bus_hz):
    pi, chance = Pi(new_uno(bus_hz=bus_hz)), random.Random(1)
    pi.uno.run(250 * MS)

    for _ in range(100):
        pi.show(any_frame(chance))
    pi.wait(100 * MS + DRAWN_IN)

    assert (pi.worker.fault, pi.uno.picture()) == (None, virtual_picture(pi.state.frame))


def test_a_tune_keeps_its_rhythm_when_messages_are_lost(pi):
    chance = random.Random(3)
    pi.bus.tamper = lambda address, data: damage(chance, data) if chance.random() < 0.15 else data
    notes = tuple(Note(1000 + 10 * n, 30) for n in range(150))

    pi.play(notes)
    pi.wait(6 * SECOND)

    assert_played(pi.uno, notes, 0)


def test_the_model_takes_and_draws_odd_bands_as_the_firmware_does(uno):
    chance, model = random.Random(4), Uno()
    messages = [b"\x41\x00\x80"]
    for _ in range(400):
        top, style = chance.randrange(132), chance.getrandbits(8) & 0xB7 | chance.choice([0, 0, 0, 0x48])
        band = bytes([0x40, top, style, chance.randrange(170)]) + chance.randbytes(20)
        messages.append(band if chance.random() < 0.9 else bytes([0x41, top, chance.randrange(12)]))

    for message in messages:
        ticket = model.read(15)[5] ^ (message is not messages[0] and chance.random() < 0.1)
        for chip in (uno, model):
            chip.write(sealed(bytes([message[0], ticket]) + message[1:]))
        uno.run(2 * MS)
    uno.run(200 * MS)

    assert 100 < model.rejected < 300
    assert (uno.read(15), uno.picture()) == (model.read(15), model.picture())


def test_damaged_bands_are_sent_again_until_the_picture_is_right(pi):
    chance = random.Random(1)
    pi.bus.tamper = lambda address, data: damage(chance, data) if chance.random() < 0.2 else data

    for _ in range(4):
        pi.show(frame := any_frame(chance))
        pi.wait(1500 * MS)
        assert (pi.worker.fault, pi.uno.picture()) == (None, virtual_picture(frame))

    assert dropped(pi.uno) > 100
    assert pi.uno.free_ram >= 2048 // 4
