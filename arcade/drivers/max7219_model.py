"""A chain of MAX7219s, from their datasheet, for the models of the digits and of the matrix."""

DECODE_MODE, INTENSITY, SCAN_LIMIT, SHUTDOWN, DISPLAY_TEST = 0x9, 0xA, 0xB, 0xC, 0xF
CODE_B = b"\x7e\x30\x6d\x79\x33\x5b\x5f\x70\x7f\x7b\x01\x4f\x37\x0e\x67\x00"  # 0 to 9, -, E, H, L, P, blank


class Max7219Chip:
    def __init__(self) -> None:
        self.power_on()

    def power_on(self) -> None:
        """Shut down, and with anything in its digits."""
        self.registers = [0, *[0x5A] * 8, *[0] * 7]

    @property
    def lit(self) -> list[int]:
        """For each of DIG0 to DIG7: the point in bit 7, and then the segments A to G."""
        registers = self.registers
        if registers[DISPLAY_TEST] & 1:
            return [0xFF] * 8
        scanned = (registers[SCAN_LIMIT] & 7) + 1 if registers[SHUTDOWN] & 1 else 0
        lit = [
            byte & 0x80 | CODE_B[byte & 15] if registers[DECODE_MODE] >> n & 1 else byte
            for n, byte in enumerate(registers[1 : 1 + scanned])
        ]
        return lit + [0] * (8 - scanned)


class Max7219Chain:
    def __init__(self, length: int) -> None:
        self.chips = [Max7219Chip() for _ in range(length)]  # from the one that the Pi feeds
        self._shifted = 0

    def shift(self, bits: int, count: int) -> None:
        self._shifted = (self._shifted << count | bits) % (1 << 16 * len(self.chips))

    def load(self) -> None:
        """Each chip obeys the sixteen bits that it holds. Register 0 does nothing."""
        for n, chip in enumerate(self.chips):
            word = self._shifted >> 16 * n
            chip.registers[word >> 8 & 15] = word & 0xFF
