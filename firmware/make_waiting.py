"""Writes the sketch's waiting screen from the model's: python -m firmware.make_waiting

The header is committed, because the Arduino IDE runs no generator.
"""

import textwrap
from pathlib import Path

from arcade.drivers.arduino.model import INKS, waiting_screen

HEADER = Path(__file__).parent / "arcade_terminal" / "waiting.h"


def header() -> str:
    screen = [(row.shaded << 7 | list(INKS).index(row.ink), row.split, *row.bits) for row in waiting_screen()]
    rows = list(dict.fromkeys(screen))
    order = ", ".join(str(rows.index(row)) for row in screen)
    return "\n".join(
        [
            "// Written by `python -m firmware.make_waiting`.",
            "#pragma once",
            "#include <Arduino.h>",
            "",
            "// The different rows of the waiting screen: style, split and pixels, as in a Band message.",
            "const uint8_t WAITING_ROWS[][22] PROGMEM = {",
            *(f"    {{{', '.join(map(str, row))}}}," for row in rows),
            "};",
            "",
            "// Which of them each row of the screen is.",
            "const uint8_t WAITING[] PROGMEM = {",
            textwrap.indent(textwrap.fill(order, 100), "    "),
            "};\n",
        ]
    )


if __name__ == "__main__":
    HEADER.write_text(header())
