"""A bad bus never leaves the firmware deaf, or showing rubbish."""

import binascii
import random
import struct
import zlib
from contextlib import suppress

import pytest

from arcade.api.frame import INKS, Frame, Row
from arcade.names import MS, SECOND
from arcade.sounds.notes import Note
from tests.firmware.simulator import DRAWN_IN, Pi, assert_played, only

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
        pytest.param(b"\x10", id="one byte"),
        pytest.param(sealed(b""), id="only a CRC"),
        pytest.param(sealed(b"\x10") + b"\0", id="a zero added"),
        pytest.param(sealed(b"\x7f"), id="unknown command"),
        pytest.param(sealed(b"\x18"), id="a ninth line"),
        pytest.param(sealed(b"\x10\x79\x08\x10A"), id="below the screen"),
        pytest.param(sealed(b"\x10\x00\x10\x20" + b"A" * 14), id="too wide"),
        pytest.param(sealed(b"\x10\x00\x08\x00A"), id="scale 0"),
        pytest.param(sealed(b"\x10\x00\x08\x16A"), id="a seventh ink"),
        pytest.param(sealed(b"\x10\x00\x08\x10\x80"), id="not ASCII"),
        pytest.param(sealed(b"\x20\x00\x00\x00\x00"), id="another screen's checksum"),
        pytest.param(sealed(b"\x41\x01\x00\x80"), id="not the next"),
        pytest.param(sealed(b"\x41\x00\x01\x80"), id="blank below the screen"),
        pytest.param(sealed(b"\x40\x00\x00\x10\x00" + bytes(19)), id="a short band"),
        pytest.param(sealed(struct.pack(">BBHHHH", 0x30, 1, 1, 0, 30, 100)), id="too low"),
        pytest.param(sealed(struct.pack(">BBHHHH", 0x30, 1, 2, 1, 440, 100)), id="no first note"),
        pytest.param(sealed(struct.pack(">BBHHHH", 0x30, 1, 0, 0, 440, 100)), id="past the end"),
    ],
)
def test_a_bad_message_is_counted_and_changes_nothing(uno, message):
    model = uno.model()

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
    pi.wait(DRAWN_IN[pi.uno.model.version])

    assert pi.uno.picture() == pi.virtual_picture(SCORE)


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
    pi.wait(100 * MS + DRAWN_IN[pi.uno.model.version])

    assert (pi.worker.fault, pi.uno.picture()) == (None, pi.virtual_picture(pi.state.frame))


@only(1)
def test_a_flood_that_overflows_the_inbox_is_survived(new_uno):
    pi = Pi(new_uno(bus_hz=400_000))
    pi.uno.run(250 * MS)

    for _ in range(100):
        pi.uno.write(sealed(b"\x20" + zlib.crc32(bytes(8 * 29)).to_bytes(4)))
    pi.show(SCORE)
    pi.wait(300 * MS)

    assert dropped(pi.uno) > 0
    assert pi.uno.picture() == pi.virtual_picture(SCORE)


@only(1)
@pytest.mark.parametrize("seed", [1, 2])
def test_thousands_of_damaged_messages_end_with_the_right_screen(pi, seed):
    chance, damaged = random.Random(seed), []

    def noise(address, data):
        """Spoils writes and status reads alike, and fails some as the Pi's kernel would."""
        roll = chance.random()
        if roll < 0.05:
            raise OSError(chance.choice([5, 110, 121]), "injected")
        if roll > 0.3:
            return data
        for _ in range(4 * (data[0] >= 0x10)):
            damaged.append(damage(chance, data))
            with suppress(OSError):
                pi.uno.write(damaged[-1])
        damaged.append(damage(chance, data))
        return damaged[-1]

    pi.bus.tamper = noise
    before = pi.uno.model().picture()
    while len(damaged) < 2500:
        frame = any_frame(chance)
        pi.show(frame)
        for _ in range(20):
            pi.wait(200 * MS)
            if pi.uno.now - pi.uno.tft.drawn_at < 20 * MS:
                continue
            if pi.uno.picture() != before:
                break
        before = pi.virtual_picture(frame)
        assert pi.uno.picture() == before

    assert dropped(pi.uno) > 1500
    assert pi.uno.free_ram >= 2048 // 4


def test_a_tune_keeps_its_rhythm_when_messages_are_lost(pi):
    chance = random.Random(3)
    pi.bus.tamper = lambda address, data: damage(chance, data) if chance.random() < 0.15 else data
    notes = tuple(Note(1000 + 10 * n, 30) for n in range(150))

    pi.play(notes)
    pi.wait(6 * SECOND)

    assert_played(pi.uno, notes, 0)


@only(1)
def test_the_model_takes_and_draws_odd_lines_as_the_firmware_does(uno):
    chance, model, staged = random.Random(4), uno.model(), [bytes(29)] * 8
    for _ in range(12):
        for _ in range(60):
            style = chance.getrandbits(4) << 4 | chance.randrange(7)
            text = bytes(chance.randrange(31, 128) for _ in range(chance.choice([0, 1, 3, 4, 9, 13, 26])))
            slot, fields = (
                chance.randrange(8),
                bytes([chance.randrange(130), chance.randrange(70), style]) + text,
            )
            before = model.rejected
            for chip in (uno, model):
                chip.write(sealed(bytes([0x10 + slot]) + fields))
            if model.rejected == before:
                staged[slot] = fields.ljust(29, b"\0")
        for chip in (uno, model):
            chip.write(sealed(b"\x20" + zlib.crc32(b"".join(staged)).to_bytes(4)))
        uno.run(200 * MS)

        assert (uno.read(15), uno.picture()) == (model.read(15), model.picture())


@only(2)
def test_the_model_takes_and_draws_odd_bands_as_the_firmware_does(uno):
    chance, model = random.Random(4), uno.model()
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


@only(2)
def test_damaged_bands_are_sent_again_until_the_picture_is_right(pi):
    chance = random.Random(1)
    pi.bus.tamper = lambda address, data: damage(chance, data) if chance.random() < 0.2 else data

    for _ in range(4):
        pi.show(frame := any_frame(chance))
        pi.wait(1500 * MS)
        assert (pi.worker.fault, pi.uno.picture()) == (None, pi.virtual_picture(frame))

    assert dropped(pi.uno) > 100
    assert pi.uno.free_ram >= 2048 // 4
