"""A cabinet in another language."""

import shutil

import pytest

from arcade import MS, SECOND, say, say_n
from arcade.text import language
from tests.play import go_to, play_ball

GAME = """
from arcade import Frame, Game, Phase, say, say_n

class Greeter(Game):
    name, title, needs = "greeter", "Greeter", ("green",)

    def handle(self, event, now):
        return Phase("greeting")

    def view(self, now):
        return Frame([say("Hello {name}", name="Ann"), say_n("{n} cat", "{n} cats", 2)], hint=say("Language"))
"""
GERMAN = """
msgid "Hello {name}"
msgstr "Grüß dich {name}"

msgid "{n} cat"
msgid_plural "{n} cats"
msgstr[0] "{n} Katze"
msgstr[1] "{n} Katzen"
"""
FIELDS = 'keep the {fields} and the lines of "Hello {name}"'


@pytest.fixture
def greeter(tmp_path):
    """The config of a German cabinet with an added game, whose catalogue has the given bytes."""

    def config(catalogue):
        (tmp_path / "greeter.py").write_text(GAME)
        (tmp_path / "greeter.de.po").write_bytes(catalogue)
        return f'language = "de"\ngames.folder = "{tmp_path}"'

    return config


@pytest.mark.parametrize("screen", ["", "oled.height = 32", "oled = false"])
def test_yut_has_its_korean_name(bench, screen):
    assert go_to(bench(config=f'language = "ko"\n{screen}'), "윷놀이")


def test_yut_has_its_korean_throws(bench):
    bench(config='language = "ko"')

    assert [say(throw) for throw in ("Do", "Gae", "Geol", "Yut", "Mo")] == ["도", "개", "걸", "윷", "모"]


def test_the_language_is_chosen_on_the_cabinet_and_kept_until_the_config_changes(bench, tmp_path):
    cabinet = bench(state_dir=tmp_path)
    go_to(cabinet, "Service").tap("green")
    go_to(cabinet, "Language English").tap("green")
    assert cabinet.text.startswith("Sprache Deutsch")
    cabinet.wait(400 * MS)
    cabinet.tap("green")
    assert cabinet.text.startswith("언어 한국어")
    cabinet.close()

    again = bench(state_dir=tmp_path)
    assert go_to(again, "윷놀이")
    again.close()
    assert "Grün" in bench(config='language = "de"', state_dir=tmp_path).text


def test_two_benches_each_keep_their_language(bench):
    german, english = bench(config='language = "de"'), bench()
    german.tap("blue")
    english.tap("blue")

    assert "Grün" in german.text
    assert "Green" in english.text


def test_a_game_recorded_in_korean_replays_to_the_same_scores_in_english(bench, cli, tmp_path):
    table = bench("pinball", config='language = "ko"', state_dir=tmp_path)
    while not table.scores:
        play_ball(table, "target1", "target2", "target1")
        table.wait(3 * SECOND)
    table.close()
    (recording,) = tmp_path.glob("recordings/*")

    status, output, _ = cli("replay", recording)

    assert recording.read_text().isascii() and "\\u" not in recording.read_text()
    assert (status, say("Language")) == (0, "Language")
    assert table.scores[0] > 0 and str(table.scores[0]) in output


@pytest.mark.parametrize(
    "saved",
    [GERMAN.encode(), GERMAN.replace("\n", "\r\n").lstrip().encode("utf-8-sig")],
    ids=["clean", "Notepad"],
)
def test_an_added_game_brings_its_own_catalogue_and_shares_the_cabinets(bench, greeter, saved):
    assert bench("greeter", config=greeter(saved)).text == "Grüß dich Ann 2 Katzen Sprache"


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        (GERMAN.replace("dich {name}", "dich {Name}").encode(), FIELDS),
        (GERMAN.replace("dich {name}", "dich {name").encode(), FIELDS),
        (GERMAN.replace("msgstr ", "mgsstr ").encode(), "not a gettext catalogue"),
        (GERMAN.encode("latin-1"), "line 3: this is not UTF-8"),
        (b'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n!;\\n"\n', "not a gettext catalogue"),
    ],
)
def test_a_mistake_in_a_catalogue_is_named_and_the_game_plays_in_english(
    bench, cli, greeter, tmp_path, saved, complaint
):
    (tmp_path / "arcade.toml").write_text(config := greeter(saved))

    assert bench("greeter", config=config).text.startswith("Hello Ann")
    assert f"greeter.de.po: {complaint}" in cli("check", tmp_path / "arcade.toml")[2]


def test_a_new_language_is_one_file_with_its_own_plurals(tmp_path, monkeypatch):
    monkeypatch.setattr(language, "CATALOGUES", shutil.copytree(language.CATALOGUES, tmp_path / "all"))
    monkeypatch.setattr(language, "_in_use", language.in_use())
    (language.CATALOGUES / "cs.po").write_text(
        'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=n==1 ? 0 : n>=2 && n<=4 ? 1 : 2;\\n"\n\n'
        'msgid "{n} ball"\nmsgid_plural "{n} balls"\n'
        'msgstr[0] "{n} míč"\nmsgstr[1] "{n} míče"\nmsgstr[2] "{n} míčů"\n',
        "utf-8",
    )

    language.Language("cs").use()

    assert "cs" in language.languages()
    assert [say_n("{n} ball", "{n} balls", n) for n in (1, 3, 5)] == ["1 míč", "3 míče", "5 míčů"]


@pytest.mark.parametrize(
    ("config", "is_said"), [('"ko"\n[lcd]', True), ('"de"\n[lcd]', False), ('"ko"', False)]
)
def test_check_says_when_a_panel_cannot_show_the_language(cli, tmp_path, config, is_said):
    (tmp_path / "arcade.toml").write_text(f"language = {config}")

    status, _, errors = cli("check", tmp_path / "arcade.toml")

    assert (status, "the lcd cannot show" in errors) == (0, is_said)


def test_an_unknown_language_is_refused_with_those_that_there_are(cli, tmp_path):
    (tmp_path / "arcade.toml").write_text('language = "german"')

    assert "language must be one of en, de, ko" in cli("check", tmp_path / "arcade.toml")[2]
