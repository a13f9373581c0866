"""Latin beyond ASCII: signs and letters that are drawn whole, and accents that are set on a letter."""

# ruff: noqa: RUF001 (look-alike letters are the subject)

import unicodedata

from arcade.text.ascii import GLYPHS
from arcade.text.sheets import LATIN_TOP, Glyph, read_sheets

_DRAWN = read_sheets("""
ß    æ       Æ       œ       Œ       ø     Ø     ð    þ    Þ    đ     Đ      ł   Ł      ı
.##. ....... .###### ....... .###### ..... .#### .##. #... #... ...#. .####. .#. .#.... .
#..# ....... #..#... ....... #..#... ..... #..## ..## #... ###. ..### .#...# .#. .#.... .
#.#. .##.##. #..#... .##.##. #..#... .#### #.#.# ...# ###. #..# ...#. .#...# .## .#.#.. #
#..# ...#..# ######. #..#..# #..###. #..## #.#.# .### #..# #..# .###. ###..# .#. .##... #
#..# .###### #..#... #..#### #..#... #.#.# #.#.# #..# #..# ###. #..#. .#...# ##. ##.... #
#..# #..#... #..#... #..#... #..#... ##..# ##..# #..# ###. #... #..#. .#...# .#. .#.... #
#.#. .##.### #..#### .##.### .###### ####. ####. .##. #... #... .###. .####. .#. .##### #
.... ....... ....... ....... ....... ..... ..... .... #... .... ..... ...... ... ...... .

×     ÷     ±     ≠     ≤    ≥    √      π     °   ²   ³   ½       ¼       µ    ·  §    ¡ ¿
..... ..... ..#.. ....# ..## ##.. ...### ..... .#. ##. ### #...... #...... .... .. .### . .....
#...# ..#.. ..#.. ...#. ##.. ..## ...#.. ..... #.# ..# .## #...#.. #...#.. .... .. #... # ..#..
.#.#. ..... ##### ##### ..## ##.. ...#.. ##### .#. .#. ..# #..#... #..#... #..# .. .##. . .....
..#.. ##### ..#.. ..#.. .... .... ...#.. .#.#. ... ### ##. ..#.##. ..#.#.# #..# ## #..# # ..#..
.#.#. ..... ..#.. ##### #### #### #..#.. .#.#. ... ... ... .#....# .#..#.# #..# ## .##. # .##..
#...# ..#.. ..... .#... .... .... .#.#.. .#.#. ... ... ... #....#. #...### ###. .. ...# # #....
..... ..... ##### #.... .... .... ..#... .#..# ... ... ... ....### ......# #... .. ###. # #....
..... ..... ..... ..... .... .... ...... ..... ... ... ... ....... ....... #... .. .... # .####

€     £     ¥     ¢    ₩       «     »     ←     →     ↑     ↓     ♥       ★       ✓      ¾
..### ..##. #...# ..#. #..#..# ..... ..... ..... ..... ..#.. ..#.. ....... ...#... ...... ###.....
.#... .#..# .#.#. .### #..#..# ..... ..... ..#.. ..#.. .###. ..#.. .##.##. ...#... .....# .##..#..
####. .#... ##### #.#. ####### ..#.# #.#.. .#... ...#. #.#.# ..#.. ####### ####### ....#. ..#.#...
.#... ###.. ..#.. #.#. #.#.#.# .#.#. .#.#. ##### ##### ..#.. ..#.. ####### .#####. #..#.. ##.#.#.#
####. .#... ##### #.#. #.#.#.# #.#.. ..#.# .#... ...#. ..#.. #.#.# .#####. ..###.. .##... ..#..#.#
.#... .#... ..#.. .### .#...#. .#.#. .#.#. ..#.. ..#.. ..#.. .###. ..###.. .##.##. .#.... .#...###
..### ##### ..#.. ..#. .#...#. ..#.# #.#.. ..... ..... ..#.. ..#.. ...#... .#...#. ...... .......#
..... ..... ..... .... ....... ..... ..... ..... ..... ..... ..... ....... ....... ...... ........
""")

# Each accent, by its name in Unicode: for a letter of an odd width, and for one of an even width.
_ACCENTS = {
    "GRAVE ACCENT": ("#.. .#.", "#. .#"),
    "ACUTE ACCENT": ("..# .#.", ".# #."),
    "CIRCUMFLEX ACCENT": (".#. #.#", ".##. #..#"),
    "TILDE": (".##.# #.##.", ".#.# #.#."),
    "MACRON": ("###", "####"),
    "BREVE": ("#...# .###.", "#..# ####"),
    "DOT ABOVE": ("#", "##"),
    "DIAERESIS": ("#.#", "#..#"),
    "HOOK ABOVE": (".## ..#", "## .#"),
    "RING ABOVE": (".#. #.# .#.", ".##. #..# .##."),
    "DOUBLE ACUTE ACCENT": ("..#.# .#.#.", ".#.# .#.#"),
    "CARON": ("#.# .#.", "#..# .##."),
    "DOT BELOW": (". #", ".. #."),
    "COMMA BELOW": (".#. #..", ".# #."),
    "CEDILLA": (".#. ##.", "..#. .##."),
    "OGONEK": (".#. .##", "..#. ..##"),
}
_BELOW = ("DOT BELOW", "COMMA BELOW", "CEDILLA", "OGONEK")
_UNDER_THE_BASELINE = LATIN_TOP + 7

_PLAIN = {
    "'": "‘’‚‛′ʼ´", '"': "“”„″«»", "-": "‐‑‒–—−", ".": "·•", "x": "×", "/": "÷⁄", "": "\u00ad\u200b\ufe0f",
    "ss": "ß", "SS": "ẞ", "ae": "æ", "AE": "Æ", "Ae": "Ä", "Oe": "Ö", "Ue": "Ü", "oe": "œ", "OE": "Œ",
    "o": "øơ°", "O": "ØƠ", "u": "ưµ", "U": "Ư", "d": "đð", "D": "ĐÐ", "l": "ł", "L": "Ł", "i": "ı",
    "th": "þ", "Th": "Þ", "+-": "±", "!=": "≠", "<=": "≤", ">=": "≥", "<-": "←", "->": "→", "^": "↑",
    "v": "↓", "^2": "²", "^3": "³", "*": "★♥", "EUR": "€", "GBP": "£", "pi": "π", "!": "¡",
}  # fmt: skip
_STAND_INS = {character: plain for plain, characters in _PLAIN.items() for character in characters}


def letter(character: str) -> Glyph:
    """Its columns, or none if it is neither drawn here nor a Latin letter with accents."""
    if character in _DRAWN:
        return tuple(column << LATIN_TOP for column in _DRAWN[character])
    base, *marks = list(unicodedata.normalize("NFD", character))
    names = [unicodedata.name(mark).removeprefix("COMBINING ") for mark in marks]
    if not (base in GLYPHS and base.isalpha() and names and all(name in _ACCENTS for name in names)):
        return ()
    loses_its_dot = base == "i" and names[-1] not in _BELOW
    shape = _DRAWN["ı"] if loses_its_dot else GLYPHS[base].strip(b"\0")
    columns = [column << LATIN_TOP for column in shape]
    for name in names:
        columns = _with_accent(columns, _ACCENTS[name][len(columns) % 2 == 0].split(), name in _BELOW)
    return tuple(filter(None, columns))


def _with_accent(columns: list[int], accent: list[str], below: bool) -> list[int]:
    margin = [0] * ((len(accent[0]) - len(columns)) // 2)
    columns = margin + columns + margin
    highest = min((column & -column).bit_length() - 1 for column in columns if column)
    top = _UNDER_THE_BASELINE if below else max(0, highest - 1 - len(accent))
    for y, row in enumerate(accent, top):
        for x, pixel in enumerate(row, (len(columns) - len(row)) // 2):
            columns[x] |= (pixel == "#") << y
    return columns


def stand_in(character: str) -> str:
    """The nearest that ASCII comes to a character. What has no likeness is `?`."""
    if character in _STAND_INS:
        return _STAND_INS[character]
    parts = unicodedata.normalize("NFKD", character)
    plain = "".join(_STAND_INS.get(part, part) for part in parts if not unicodedata.combining(part))
    return plain if plain.isascii() and plain.isprintable() else "?"
