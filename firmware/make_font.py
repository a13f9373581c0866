"""Writes the sketch's font.h from arcade/font.py: python -m firmware.make_font

The header is committed, because the Arduino IDE runs no generator.
"""

from pathlib import Path

from arcade.text.font import GLYPHS

HEADER = Path(__file__).parent / "arcade_terminal" / "font.h"


def header() -> str:
    rows = [
        f"    {{{', '.join(f'0x{column:02X}' for column in GLYPHS[chr(code)])}}},  // '{chr(code)}'"
        for code in range(32, 127)
    ]
    return "\n".join(
        [
            "// Written from arcade/font.py by `python -m firmware.make_font`.",
            "#pragma once",
            "#include <Arduino.h>",
            "",
            "// ASCII 32 to 126: five columns each, with the least significant bit on top.",
            "const uint8_t FONT[][5] PROGMEM = {",
            *rows,
            "};\n",
        ]
    )


if __name__ == "__main__":
    HEADER.write_text(header())
