"""The catalogues against the source, and the tool that keeps them so."""

import polib
import pytest

from arcade.text.catalogue import fields_of, read, translations_of
from arcade.text.font import printable
from arcade.text.language import CATALOGUES, languages
from translations.source import messages
from translations.update import update

each_language = pytest.mark.parametrize("path", [CATALOGUES / f"{code}.po" for code in languages()[1:]])


@pytest.fixture(scope="module")
def source():
    return messages()


def test_there_is_german_and_korean():
    assert {"en", "de", "ko"} <= set(languages())


@each_language
def test_every_message_is_translated(path, source):
    catalogue, mistakes = read(path)
    translated = {(entry.msgid, entry.msgid_plural) for entry in catalogue}

    missing = [
        f"{english!r} in {message.files[0]}"
        for english, message in source.items()
        if (english, message.plural) not in translated
    ]

    assert not mistakes
    assert not missing, f"run `make catalogues`, and translate in {path.name}:\n" + "\n".join(missing)


@each_language
def test_no_translation_loses_a_field_or_needs_a_letter_that_the_font_lacks(path):
    for entry in read(path)[0]:
        texts = translations_of(entry)
        assert fields_of(texts[-1]) == fields_of(entry.msgid_plural or entry.msgid), entry.msgid
        for line in "\n".join(texts).split("\n"):
            assert printable(line).count("?") == line.count("?"), line


def test_words_are_found_in_python_scripts_and_pages(tmp_path):
    (tmp_path / "a.py").write_text(
        '# Translators: a verb.\nphrase("set")\nf"{say(\'Inner\')}"\n'
        'say_n("{n} ball", "{n} balls", 2)\nsay(name)\n'
    )
    (tmp_path / "b.js").write_text('x = `${say("Ball {n}", { n })}`; sayN("{n} go", "{n} goes", 2);')
    (tmp_path / "c.html").write_text(
        '<p data-say>Top\n ten &amp; more</p><b>No</b><img alt="TFT" data-say="alt">'
    )

    found = messages(tmp_path)

    assert list(found) == ["set", "Inner", "{n} ball", "Ball {n}", "{n} go", "Top ten & more", "TFT"]
    assert (found["set"].comments, found["{n} go"].plural) == (["a verb."], "{n} goes")


def test_an_update_keeps_translations_adds_the_new_and_drops_the_unused(tmp_path):
    game, path = tmp_path / "game.py", tmp_path / "pl.po"
    game.write_text('say("Go"); say("Stop")')
    assert update(path, messages(tmp_path)) == ["Go", "Stop"]
    path.write_text(path.read_text().replace('"Go"\nmsgstr ""', '"Go"\nmsgstr "Idź"'), "utf-8")

    game.write_text('say("Go"); say_n("{n} ball", "{n} balls", 5)')

    assert update(path, messages(tmp_path)) == ["{n} ball"]
    assert [translations_of(entry) for entry in polib.pofile(path)] == [["Idź"], ["", "", ""]]
