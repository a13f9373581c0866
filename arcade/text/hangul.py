"""All 11,172 Hangul syllables in 10 by 11 pixels, each put together from its consonants and its vowel.

A vowel has a stem at the right, a bar underneath, or both. The first consonant takes the room that is left.
"""

# ruff: noqa: E501 (the sheets are wide)

from arcade.text.sheets import Glyph, read_sheets

# In the order of Unicode, which numbers the syllables by these three.
INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
VOWELS = [
    "ㅏ", "ㅐ", "ㅑ", "ㅒ", "ㅓ", "ㅔ", "ㅕ", "ㅖ", "ㅗ", "ㅗㅏ", "ㅗㅐ", "ㅗㅣ", "ㅛ",
    "ㅜ", "ㅜㅓ", "ㅜㅔ", "ㅜㅣ", "ㅠ", "ㅡ", "ㅡㅣ", "ㅣ",
]  # fmt: skip
FINALS = [
    "", "ㄱ", "ㄲ", "ㄱㅅ", "ㄴ", "ㄴㅈ", "ㄴㅎ", "ㄷ", "ㄹ", "ㄹㄱ", "ㄹㅁ", "ㄹㅂ", "ㄹㅅ", "ㄹㅌ",
    "ㄹㅍ", "ㄹㅎ", "ㅁ", "ㅂ", "ㅂㅅ", "ㅅ", "ㅆ", "ㅇ", "ㅈ", "ㅊ", "ㅋ", "ㅌ", "ㅍ", "ㅎ",
]  # fmt: skip

# The consonants, by their height: narrow beside a stem, wide without one, and halved to stand in pairs.
_NARROW = {
    7: read_sheets("""
ㄱ    ㄲ    ㄴ    ㄷ    ㄸ    ㄹ    ㅁ    ㅂ    ㅃ    ㅅ
##### ##.## #.... ##### ##.## ##### ##### #...# #.#.# ..#..
....# .#..# #.... #.... #..#. ....# #...# #...# #.#.# ..#..
....# .#..# #.... #.... #..#. ....# #...# #...# #.#.# ..#..
...#. .#..# #.... #.... #..#. ##### #...# ##### ##### ..#..
...#. .#..# #.... #.... #..#. #.... #...# #...# #.#.# .#.#.
..#.. .#..# #.... #.... #..#. #.... #...# #...# #.#.# .#.#.
##... #..#. ##### ##### ##.## ##### ##### ##### ##### #...#

ㅆ    ㅇ    ㅈ    ㅉ    ㅊ    ㅋ    ㅌ    ㅍ    ㅎ
.#.#. .###. ##### ##### ..#.. ##### ##### ##### .###.
.#.#. #...# ..#.. .#.#. ##### ....# #.... .#.#. .....
.#.#. #...# ..#.. .#.#. ..#.. ....# #.... .#.#. #####
.#.#. #...# ..#.. .#.#. ..#.. ##### ####. .#.#. .###.
.#.#. #...# .#.#. .#.#. .#.#. ...#. #.... .#.#. #...#
#.#.# #...# .#.#. #.#.# .#.#. ..#.. #.... .#.#. #...#
#.#.# .###. #...# #.#.# #...# ##... ##### ##### .###.
"""),
    5: read_sheets("""
ㄱ    ㄲ    ㄴ    ㄷ    ㄸ    ㄹ    ㅁ    ㅂ    ㅃ    ㅅ
##### ##.## #.... ##### ##.## ##### ##### #...# #.#.# ..#..
....# .#..# #.... #.... #..#. ....# #...# #...# #.#.# ..#..
...#. .#..# #.... #.... #..#. ##### #...# ##### ##### ..#..
..#.. .#..# #.... #.... #..#. #.... #...# #...# #.#.# .#.#.
##... #..#. ##### ##### ##.## ##### ##### ##### ##### #...#

ㅆ    ㅇ    ㅈ    ㅉ    ㅊ    ㅋ    ㅌ    ㅍ    ㅎ
.#.#. .###. ##### ##### ..#.. ##### ##### ##### ..#..
.#.#. #...# ..#.. .#.#. ##### ....# #.... .#.#. #####
.#.#. #...# ..#.. .#.#. ..#.. ##### ####. .#.#. .###.
#.#.# #...# .#.#. #.#.# .#.#. ...#. #.... .#.#. #...#
#.#.# .###. #...# #.#.# #...# ###.. ##### ##### .###.
"""),
    4: read_sheets("""
ㄱ    ㄲ    ㄴ    ㄷ    ㄸ    ㄹ    ㅁ    ㅂ    ㅃ    ㅅ
##### ##.## #.... ##### ##.## ##### ##### #...# #.#.# ..#..
....# .#..# #.... #.... #..#. ..### #...# ##### ##### ..#..
....# .#..# #.... #.... #..#. ##... #...# #...# #.#.# .#.#.
....# .#..# ##### ##### ##.## ##### ##### ##### ##### #...#

ㅆ    ㅇ    ㅈ    ㅉ    ㅊ    ㅋ    ㅌ    ㅍ    ㅎ
.#.#. .###. ##### ##### ..#.. ##### ##### ##### ..#..
.#.#. #...# ..#.. .#.#. ##### ....# ###.. .#.#. #####
#.#.# #...# .#.#. #.#.# .#.#. ##### #.... .#.#. .#.#.
#.#.# .###. #...# #.#.# #...# ....# ##### ##### .###.
"""),
    3: read_sheets("""
ㄱ    ㄴ    ㄷ    ㅁ    ㅅ    ㅇ
##### #.... ##### ##### ..#.. .###.
....# #.... #.... #...# .#.#. #...#
....# ##### ##### ##### #...# .###.
"""),
}
_WIDE = {
    5: read_sheets("""
ㄱ      ㄴ      ㄷ      ㄹ      ㅁ      ㅂ      ㅅ      ㅇ      ㅈ      ㅊ      ㅋ      ㅌ      ㅍ      ㅎ
####### #...... ####### ####### ####### #.....# ...#... .#####. ####### ...#... ####### ####### ####### ...#...
......# #...... #...... ......# #.....# #.....# ...#... #.....# ...#... ####### ......# #...... ..#.#.. #######
......# #...... #...... ####### #.....# ####### ..#.#.. #.....# ..#.#.. ...#... ####### ######. ..#.#.. ..###..
......# #...... #...... #...... #.....# #.....# .#...#. #.....# .#...#. ..#.#.. ......# #...... ..#.#.. .#...#.
......# ####### ####### ####### ####### ####### #.....# .#####. #.....# ##...## ......# ####### ####### ..###..
"""),
    4: read_sheets("""
ㄱ      ㄴ      ㄷ      ㄹ      ㅁ      ㅂ      ㅅ      ㅇ      ㅈ      ㅊ      ㅋ      ㅌ      ㅍ      ㅎ
####### #...... ####### ####### ####### #.....# ...#... .#####. ####### ...#... ####### ####### ####### ...#...
......# #...... #...... ...#### #.....# ####### ...#... #.....# ...#... ####### ......# #####.. ..#.#.. #######
......# #...... #...... ###.... #.....# #.....# ..#.#.. #.....# ..#.#.. ..#.#.. ####### #...... ..#.#.. .#...#.
......# ####### ####### ####### ####### ####### ##...## .#####. ##...## ##...## ......# ####### ####### ..###..
"""),
    3: read_sheets("""
ㄱ      ㄴ      ㄷ      ㅁ      ㅅ      ㅇ
####### #...... ####### ####### ...#... .#####.
......# #...... #...... #.....# ..#.#.. #.....#
......# ####### ####### ####### ##...## .#####.
"""),
}
_HALF = {
    5: read_sheets("""
ㄱ   ㄴ   ㄷ   ㄹ   ㅁ   ㅂ   ㅅ   ㅈ   ㅌ   ㅍ   ㅎ
#### #... #### #### #### #..# ..#. #### #### #### .##.
...# #... #... ...# #..# #..# ..#. ..#. #... .##. ####
...# #... #... #### #..# #### ..#. ..#. #### .##. .##.
...# #... #... #... #..# #..# .#.# .#.# #... .##. #..#
...# #### #### #### #### #### #..# #..# #### #### .##.
"""),
    4: read_sheets("""
ㄱ   ㄴ   ㄷ   ㄹ   ㅁ   ㅂ   ㅅ   ㅈ   ㅌ   ㅍ   ㅎ
#### #... #### #### #### #..# ..#. #### #### #### .##.
...# #... #... ..## #..# #### ..#. ..#. ###. .##. ####
...# #... #... ##.. #..# #..# .#.# .#.# #... .##. #..#
...# #### #### #### #### #### #..# #..# #### #### .##.
"""),
}
_DOUBLES = {"ㄲ": "ㄱㄱ", "ㄸ": "ㄷㄷ", "ㅃ": "ㅂㅂ", "ㅆ": "ㅅㅅ", "ㅉ": "ㅈㅈ"}
_WANT_FIVE_ROWS = frozenset("ㄹㅌㅎㅊ")

# The columns of a vowel's stems, the columns of the ticks on them, and how many ticks there are.
_STEMS = {
    "ㅏ": ((7,), (8, 9), 1), "ㅑ": ((7,), (8, 9), 2), "ㅐ": ((7, 9), (8,), 1), "ㅒ": ((7, 9), (8,), 2),
    "ㅓ": ((8,), (6, 7), 1), "ㅕ": ((8,), (6, 7), 2), "ㅔ": ((7, 9), (6,), 1), "ㅖ": ((7, 9), (6,), 2),
    "ㅣ": ((7,), (), 0),
}  # fmt: skip
# The columns of the ticks on a vowel's bar, and whether they point down.
_BARS = {
    "ㅗ": ((4,), False),
    "ㅛ": ((2, 6), False),
    "ㅜ": ((4,), True),
    "ㅠ": ((2, 6), True),
    "ㅡ": ((), False),
}
BOTTOM = 10


class _Cell:
    def __init__(self) -> None:
        self.columns = [0] * 10

    def put(self, shape: Glyph, left: int, top: int) -> None:
        for x, column in enumerate(shape, left):
            self.columns[x] |= column << top

    def fill(self, columns: range | tuple[int, ...], top: int, bottom: int) -> None:
        for x in columns:
            self.columns[x] |= (2 << bottom) - (1 << top)


def syllable(character: str) -> Glyph:
    number = ord(character) - ord("가")
    initial, vowel, final = INITIALS[number // 588], VOWELS[number // 28 % 21], FINALS[number % 28]
    bar = vowel[0] if vowel[0] in _BARS else ""
    stem = vowel[-1] if vowel[-1] in _STEMS else ""
    cell = _Cell()
    if bar:
        final_height = _draw_over_a_bar(cell, initial, bar, stem, final)
    else:
        final_height = _draw_beside_a_stem(cell, initial, stem, final)
    if final:
        shape = _wide(final, final_height)
        right = max(_STEMS[stem][0]) if stem else 7
        cell.put(shape, max(0, min(right, 8) + 1 - len(shape)), BOTTOM + 1 - final_height)
    return tuple(cell.columns if cell.columns[9] else cell.columns[:9])


def _draw_beside_a_stem(cell: _Cell, initial: str, stem: str, final: str) -> int:
    """Draws the first consonant and the vowel. Returns the height that is left for the last consonant."""
    final_height = 5 if _WANT_FIVE_ROWS & set(final) else 4
    if final:
        cell.put(_NARROW[5][initial], 0, 0)
        _draw_stem(cell, stem, bottom=BOTTOM - 1 - final_height, tick=2)
    else:
        cell.put(_NARROW[7][initial], 0, 1)
        _draw_stem(cell, stem, bottom=BOTTOM, tick=4)
    return final_height


def _draw_over_a_bar(cell: _Cell, initial: str, bar: str, stem: str, final: str) -> int:
    """The same, for a vowel with a bar. The two consonants then have only eight rows between them."""
    ticks, point_down = _BARS[bar]
    height = _share_of_eight(initial, final) if final else 5
    top = 0 if final or point_down else 1
    level = height + 1 if final or point_down else BOTTOM - 1 - bool(stem)
    spare = int(final == "ㄴ" and height == 4)  # a row that keeps the vowel clear of this consonant
    if stem:
        cell.put(_NARROW[height][initial], 0, top)
        ticks = (2,) if ticks else ()
        points_left = stem in "ㅓㅔ"
        cell.fill(range(5 if points_left else 6 if ticks else 7), level, level)
        tick = level + (spare if final else 2) if points_left else level // 2
        _draw_stem(cell, stem, bottom=level + 2 * spare if final else BOTTOM, tick=tick)
    else:
        shape = _wide(initial, height)
        cell.put(shape, (9 - len(shape)) // 2, top)
        cell.fill(range(9), level, level)
    if point_down:
        cell.fill(ticks, level, level + 1 if final else BOTTOM)
    else:
        cell.fill(ticks, level - (1 if final and initial != "ㄱ" else 2), level)
    return 8 - height - spare


def _share_of_eight(initial: str, final: str) -> int:
    """The first consonant's height. A simple one gives up a row to one with three strokes across."""
    if _WANT_FIVE_ROWS & set(final) and initial in _WIDE[3]:
        return 3
    return 5 if initial in _WANT_FIVE_ROWS and final in _WIDE[3] else 4


def _draw_stem(cell: _Cell, stem: str, bottom: int, tick: int) -> None:
    stems, ticks, count = _STEMS[stem]
    cell.fill(stems, 0, bottom)
    for row in (tick - 1, tick + (2 if bottom == BOTTOM else 1)) if count == 2 else (tick,):
        cell.fill(ticks, row, row)


def _wide(consonants: str, height: int) -> Glyph:
    if consonants in _WIDE[height]:
        return _WIDE[height][consonants]
    first, second = tuple(_DOUBLES.get(consonants, consonants))
    return (*_HALF[height][first], 0, *_HALF[height][second])
