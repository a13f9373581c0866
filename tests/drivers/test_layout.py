"""What the screens look like, read back off their pixels."""

import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arcade import MS, SECOND
from arcade.api.frame import INKS, ROLES, Frame, Row
from arcade.drivers.layout import lay_out
from arcade.text.ocr import read_text
from tests.play import react
from tests.text.panels import PANELS, LcdScreen, OledScreen, TftScreen

BOX = ["#" * 56, *["#" + "." * 54 + "#"] * 54, "#" * 56]
RESULTS = [Row("Results", role="title"), *(Row(f"Player {n}  {n}00", role="table") for n in range(1, 5))]


@pytest.fixture(autouse=True)
def no_waits_for_the_lcd(monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda seconds: None)


def draw(*text, **rest):
    return OledScreen().show(Frame(text, **rest)).chip.pixels()


def heights(pixels):
    """Of each run of rows with something lit."""
    return [len(run) for run in "".join("#" if "#" in row else " " for row in pixels).split()]


@pytest.mark.parametrize("hint", ["", "Green: play", "Red: next, green: play\nHold black for the menu"])
@pytest.mark.parametrize(
    "text",
    [
        ["Hell Yeah!", "Pinball!"],
        ["Score: 19305", "High: 19305"],
        ["Results", "Red 213 ms", "Green 1250 ms", "Blue early", "Yellow 300 ms"],
        ["1 Red  19305", "2 Yellow  900", "3 Green  80", "4 Blue  7", "5 Jiggy  3", "6 Quy  0"],
    ],
)
def test_rows_with_no_role_and_the_hint_read_back_in_order(text, hint):
    assert read_text(draw(*text, hint=hint)) == [" ".join(row.split()) for row in text + hint.splitlines()]


def test_the_role_decides_the_size_and_not_the_words():
    rows = [Row("A1", role="title"), Row("A1", role="number"), Row("A1", role="text")]

    assert heights(draw(*rows, hint="A1")) == [14, 21, 7, 1, 7]


@pytest.mark.parametrize("role", [None, "text"])
def test_a_sentence_has_one_size(role):
    assert len(set(heights(draw(*(Row(part, role=role) for part in ("OH", "WHAT A FINE", "DAY")))))) == 1


def test_a_long_row_wraps_rather_than_becoming_small_print():
    assert read_text(draw("Good Luck!", "You Will Need It!")) == ["Good Luck!", "You Will", "Need It!"]


def test_a_tables_last_cells_line_up():
    pixels = draw(Row("Red  5", role="table"), Row("Pink  12345", role="table"))

    lit = [row for row in pixels if "#" in row]
    assert [row[-12:] for row in lit[:14]] == [row[-12:] for row in lit[14:28]]
    assert lit[0].index("#") == lit[14].index("#")


@pytest.mark.parametrize("score", ["0", "800", "19300", "8888888888"])
def test_a_score_is_big_and_centred(score):
    rows = [row for row in draw(score) if "#" in row]
    assert len(rows) >= 21
    assert abs(min(row.index("#") for row in rows) - min(row[::-1].index("#") for row in rows)) <= 1


@pytest.mark.parametrize("picture", [(), BOX])
def test_a_number_is_never_cut(picture):
    screen = OledScreen()
    for length in range(1, 64, 4):
        number = ("1234567890" * 7)[:length]
        pages = screen.pages(Frame([f"Score: {number}", f"High: {number}"], hint="Launch", picture=picture))
        seen = "".join(line for page in pages for line in page if line != "Launch")
        assert seen.replace(" ", "") == f"Score:{number}High:{number}"


def test_a_number_longer_than_the_screen_keeps_its_magnitude():
    assert " ".join(read_text(draw(f"Score: {12345 * 10**296}"))) == "Score: 1.234e300"


def test_text_stands_beside_a_picture():
    pixels = draw("Red", "Mo!", hint="Press red", picture=BOX)
    assert [row[:56] for row in pixels[4:60]] == BOX
    assert read_text(pixels) == ["Red", "Mo!", "Press red"]


def test_a_tall_picture_is_halved_on_a_short_oled_and_doubled_on_the_tft():
    half = OledScreen(height=32).show(Frame(picture=BOX)).picture()
    double = TftScreen().show(Frame(picture=BOX)).picture()

    assert (half.getbbox(), double.getbbox()) == ((50, 2, 78, 30), (24, 8, 136, 120))


@pytest.mark.parametrize(("upside_down", "seam"), [(False, 16), (True, 48)])
def test_no_line_crosses_the_yellow_band(upside_down, seam):
    screen = OledScreen(two_colour=True, upside_down=upside_down)
    for frame in (Frame(["Hello"]), Frame(RESULTS), Frame(["윷놀이", "12"], hint="하나\n둘")):
        rows = screen.show(frame).chip.pixels()
        rows = [row[::-1] for row in reversed(rows)] if upside_down else rows
        seen = read_text(rows[:seam]) + read_text(rows[seam:])
        assert " ".join(seen).split() == " ".join([*frame.text, frame.hint]).split()


def test_a_small_panel_pages_through_its_rows_and_keeps_the_hint():
    assert OledScreen(height=32).pages(Frame(RESULTS, hint="Green: again")) == [
        ["Results", "Player 1 100", "Player 2 200", "Green: again"],
        ["Player 3 300", "Player 4 400", "Green: again"],
    ]


def test_the_driver_asks_to_be_woken_when_a_page_is_to_turn():
    screen = OledScreen(height=32).show(Frame(RESULTS))
    screen.now += 500 * MS

    assert screen.driver.update(Frame(RESULTS)) == (40 * 60 - 500) * MS  # the first page has 40 letters


def test_a_changed_score_is_shown_at_once():
    screen = LcdScreen().show(Frame(["Ball 1", "100"], hint="Tilt ends it"))
    screen.now += 4 * SECOND

    assert screen.show(Frame(["Ball 1", "300"], hint="Tilt ends it")).lines() == ["300", "Tilt ends it"]


def test_a_ticking_clock_does_not_hide_the_other_pages():
    screen, seen = LcdScreen(), set()
    for left in range(30, 20, -1):
        seen.update(screen.show(Frame([f"{left} s left", "Red 12", "Blue 9"], hint="Hit it")).lines())
        screen.now += SECOND

    assert {"Red 12", "Blue 9"} <= seen


@pytest.mark.parametrize("panel", PANELS)
@settings(max_examples=40)
@given(
    rows=st.lists(
        st.builds(
            Row,
            st.text("aW8 Ä한\t字", max_size=60),
            st.sampled_from(INKS),
            role=st.sampled_from([None, *ROLES]),
        ),
        max_size=6,
    ),
    hints=st.lists(st.text("aW8 Ä한", max_size=60), max_size=2),
    size=st.tuples(st.integers(0, 128), st.integers(0, 64)),
)
def test_any_frame_keeps_all_its_letters_on_the_glass_and_clear_of_each_other(panel, rows, hints, size):
    screen, frame = PANELS[panel](), Frame(rows, hint="\n".join(hints), picture=["#" * size[0]] * size[1])
    glass = screen.glass
    layout = lay_out(frame, glass)

    pieces = [piece for page in (*layout.bodies, *layout.hints) for piece in page]
    assert "".join(piece.text for piece in pieces).replace(" ", "") == "".join(
        glass.spell("".join([*rows, *hints])).split()
    )
    for body in layout.bodies:
        for hint in layout.hints:
            boxes = [
                (p.left, p.top, glass.measure(p.text)[0] * p.wide, glass.measure(p.text)[1] * p.tall)
                for p in body + hint
            ]
            if picture := layout.picture:
                boxes.append((picture.left, picture.top, len(picture.rows[0]), len(picture.rows)))
            for n, (x, y, w, h) in enumerate(boxes):
                assert 0 <= x <= glass.width - w and 0 <= y <= glass.height - h
                assert not any(
                    w * W and x < X + W and x + w > X and y < Y + H and y + h > Y for X, Y, W, H in boxes[:n]
                )
    screen.show(frame)


@pytest.mark.parametrize("panel", ["oled = false\n[lcd]", 'language = "ko"\noled.height = 32'])
def test_a_small_panel_shows_a_reaction_before_the_next_round_begins(bench, monkeypatch, panel):
    monkeypatch.setattr("time.sleep", lambda seconds: None)  # RPLCD's waits for the chip
    game = bench("lightgame", config=f"arduino = false\n{panel}")

    react(game, 237)

    assert game.until(lambda: "+237" in game.text) < SECOND
