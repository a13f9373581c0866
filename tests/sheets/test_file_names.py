"""The names that people give their files."""

import pytest

from arcade.games.quiz import Quiz
from arcade.names import UserError
from arcade.sounds.clip import Clip
from arcade.sounds.files import find
from arcade.storage.file_names import check_file

ORDINARY = ["Quiz #1.csv", "Quiz \u2013 5b.ODS", "Pru\u0308fung.xlsx", "[7B] 50% {neu}?.csv", "_퀴즈 🎉.csv"]


@pytest.mark.parametrize("name", [*ORDINARY, "sounds/Tor!\u202f2.flac"])
def test_an_ordinary_name_is_taken_up_to_the_limit_of_size(name):
    check_file(name, 20 << 20)
    with pytest.raises(UserError, match="limit of 20 MiB"):
        check_file(name, (20 << 20) + 1)


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("sounds/New Recording.m4a", "cannot play M4A. Save it as WAV"),
        ("voice.opus", "cannot play OPUS"),
        ("quiz.numbers", "A quiz is an .xlsx"),
        ("퀴" * 70 + ".csv", "shorter name"),
        *((name, "Rename it") for name in ("../a.csv", "a\\b.csv", ".a.csv", "a\n.csv", "\udcfc.csv")),
    ],
)
def test_a_refusal_gives_its_own_reason(name, why):
    with pytest.raises(UserError, match=why):
        check_file(name, 1)


@pytest.mark.parametrize(("stored", "typed"), [("u\u0308", "ü"), ("ü", "u\u0308")])
def test_a_file_is_found_in_either_spelling_of_its_name(tmp_path, stored, typed):
    (tmp_path / f"{stored}.csv").write_text("question,answer,wrong\na,b,c")
    (tmp_path / f"{stored}.wav").touch()

    assert Quiz.questions.read(f"{typed}.csv", "", tmp_path).parsed == (("a", "b", ("c",)),)
    assert find(Clip(typed, ()), tmp_path) == tmp_path / f"{stored}.wav"
