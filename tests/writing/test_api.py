import pytest

from arcade import File, Frame, Game, Option, Picture, Setting, spell
from arcade.config.file import parse_config
from arcade.names import UserError
from arcade.runtime.catalogue import Catalogue

WITH_HELPERS = """
import random
from arcade import *
from _helper import PREFIX

class Words(Game):
    name = title = "words"
    words = File(str.split, file="words.txt")

    def handle(self, event, now):
        return Over([len(self.words)]) if event == Press("red") else None

    def view(self, now):
        from shared import SUFFIX
        return Frame([PREFIX + self.words[0] + SUFFIX, random.__name__])
"""


def test_shapes_are_cut_off_at_the_edges():
    picture = Picture(7, 5)
    picture.box(-1, -1, 4, 3)
    picture.line(6, 0, 2, 4)
    picture.sprite(5, 3, ["##.", ".##", "###"])
    picture.dot(6, 0, lit=False)
    picture.dot(0.4, 3.6)
    picture.dot(-1, 2)

    assert picture == ["..#....", "###..#.", "....#..", "...#.##", "#.#...#"]


@pytest.mark.parametrize("size", [(128, 64), (40, 21)])
def test_the_bench_reads_a_picture_back_from_the_pixels(bench, size):
    drawn = Picture(*size)
    drawn.box(0, 0, *size)
    drawn.text(3, 3, "Hi", scale=2)

    class Draw(Game):
        name = title = "draw"
        needs = ("picture",)

        def view(self, now):
            return Frame(picture=drawn)

    assert bench(Draw).picture == drawn


def test_text_on_a_picture_is_the_cabinet_s_font(bench):
    class Write(Game):
        name = title = "write"
        needs = ("picture",)

        def view(self, now):
            picture = Picture()
            picture.text(10, 20, 1234)
            return Frame(picture=picture)

    assert bench(Write).text == "1234"


@pytest.mark.parametrize(
    ("given", "segments"),
    [
        ("PLAY", ("abefg", "def", "abcefg", "bcdfg")),
        ("on", ("cdeg", "ceg", "", "")),
        (".5", (".", "acdfg", "", "")),
        (-17, ("", "g", "bc", "abc")),
        (12345, ("g",) * 4),
        (spell("12345"), ("g",) * 4),
    ],
)
def test_the_digits_take_words_and_numbers(given, segments):
    assert Frame(digits=given).digits == segments


class Listy(Game):
    name = title = "listy"
    words = Setting(["a", "b"], most=3, scoring=True)
    sizes = Setting((1,), high=9)
    wait = Option(0, (0, 5), label="Pause", unit="{n} s", words={0: "Off"})


def test_each_play_has_its_own_copy_of_a_list(bench):
    game = bench(Listy, words=["x"])
    game.machine.scene.words.append("y")

    assert game.machine.scene.words == ["x", "y"]
    assert game.machine.services.plays.new_game(Listy).words == ["x"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"words": "x"}, "listy.words must be a list of up to 3"),
        ({"words": ["x"] * 4}, "listy.words must be a list of up to 3"),
        ({"sizes": [1, 10]}, "item 2 of listy.sizes must be a whole number from 0 to 9"),
    ],
)
def test_a_list_is_checked_item_by_item(bench, options, message):
    with pytest.raises(UserError, match=message):
        bench(Listy, **options)


def test_an_option_has_a_label_a_unit_and_words():
    assert [Listy.wait.title(), Listy.wait.show(5), Listy.wait.show_rule("0")] == ["Pause", "5 s", "Off"]


def test_a_file_setting_is_refused_past_its_limit(tmp_path):
    (path := tmp_path / "large.txt").write_text("x" * 1025)

    with pytest.raises(UserError, match="over the limit of 1 KiB"):
        File(str.split, (), max_kib=1).read(str(path), "words")


@pytest.mark.parametrize("prefix", ["<", "["])
def test_a_game_has_its_helpers_and_its_data_beside_it(bench, cli, tmp_path, prefix):
    files = {"words.py": WITH_HELPERS, "_helper.py": f"PREFIX = '{prefix}'", "shared.py": "SUFFIX = '!'"}
    for name, text in (files | {"words.txt": "\ufeffone two\r\nthree"}).items():
        (tmp_path / name).write_text(text)
    (config := tmp_path / "arcade.toml").write_text(f'games.folder = "{tmp_path}"')
    game = bench("words", config=config.read_text())
    assert game.text == f"{prefix}one! random"
    assert Catalogue(parse_config(config.read_text())).broken == []

    game.tap("red")
    (tmp_path / "words.txt").write_text("changed")
    assert cli("replay", *game.state_dir.glob("recordings/*"), "--config", config)[1].endswith("[3]}\n")
