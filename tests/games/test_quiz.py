import json
from pathlib import Path

import pytest

from arcade import MS, SECOND
from arcade.games.quiz.sheet import read_questions

EXAMPLE = Path(__file__).parents[2] / "examples" / "quiz" / "questions.csv"
PLAIN = 'question,answer,wrong,wrong\n"One, two?",Three,Four,Six\nKäse?,Cheese,Case,\n'
READ = (("One, two?", "Three", ("Four", "Six")), ("Käse?", "Cheese", ("Case",)))


@pytest.fixture
def sheet(tmp_path):
    (path := tmp_path / "sums.csv").write_text("question,answer,wrong\nTwo and two?,Four,Five\n")
    return path


def await_answer(quiz, answer):
    quiz.until(lambda: f"> {answer} <" in quiz.text)


@pytest.mark.parametrize(("first", "second"), [("red", "yellow"), ("yellow", "red")])
def test_the_earlier_stamp_takes_the_point_even_by_ten_microseconds(bench, sheet, first, second):
    quiz = bench("quiz", questions=sheet, players=4)
    await_answer(quiz, "Four")
    quiz.now += 10_000
    quiz.down(first)
    quiz.now += 10_000
    quiz.tap(second)
    assert quiz.text == f"Right, {first.title()}! Four {second.title()} was 0.01 ms later"

    quiz.until(lambda: quiz.scores)
    assert quiz.scores == [first == "red", 0, 0, first == "yellow"]


def test_a_wrong_buzzer_sits_the_question_out(bench, sheet):
    quiz = bench("quiz", questions=sheet)
    await_answer(quiz, "Five")
    quiz.tap("red")
    assert quiz.text.startswith("Wrong, Red!")

    await_answer(quiz, "Four")
    assert quiz.lamps == ["green"]
    quiz.tap("red", "blue", "green")
    quiz.until(lambda: quiz.scores)
    assert (quiz.scores, quiz.text[:11]) == ([0, 1], "Green wins!")


def test_with_no_buzz_the_answer_is_shown(bench, sheet):
    quiz = bench("quiz", questions=sheet)
    quiz.until(lambda: quiz.text == "The answer was Four")
    quiz.until(lambda: quiz.scores)

    assert quiz.scores == [0, 0]


def test_the_file_is_beside_the_config_and_the_recording_outlives_it(bench, cli, sheet):
    (config := sheet.parent / "arcade.toml").write_text('games.quiz.questions = "sums.csv"')
    assert f'questions = "{sheet}"' in cli("check", config)[1]
    quiz = bench("quiz", questions=sheet)
    await_answer(quiz, "Four")
    quiz.tap("green")
    quiz.wait(4 * SECOND)
    sheet.unlink()

    last = json.loads(cli("replay", *quiz.state_dir.glob("recordings/*"))[1].splitlines()[-1])
    assert last["scores"] == [0, 1]
    assert "games.quiz.questions: " in cli("check", config)[2]


def test_each_file_has_its_own_score_table(bench, sheet, tmp_path):
    for file in (sheet, EXAMPLE, "", sheet):
        with bench("quiz", questions=file, rounds=5, state_dir=tmp_path) as quiz:
            quiz.until(lambda: quiz.lamps and ">" in quiz.text)
            while quiz.scores is None:
                quiz.tap("red")
                quiz.wait(1900 * MS)
            tables = quiz.machine.services.scores.tables

    assert len(tables) == 3


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "Class 7B; week 2,,,\n" + PLAIN,
        'no.,question,answer,wrong,wrong,notes\n1,"One, two?",Three,Six,Four,easy\n2,Käse?,Cheese,Case',
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("ä", "a\u0308"),
        "\n" + PLAIN.replace("\n", ",,\n\n") + ",,,,",
        "Question;Answer;Wrong 1;Wrong 2\nOne, two?;Three;Four;Six\nKäse?;Cheese;Case;",
        "sep=;\nquestion;answer;wrong;wrong\nOne, two?;Three;Four;Six\nKäse?;Cheese;;Case",
        "QUESTION\tANSWER\tWRONG\tWRONG\nOne, two?\tThree\tFour\tSix\nKäse?\tCheese\tCase",
        '"wrong", "answer", "question", "wrong"\nFour , Three, "One,\ntwo?", Six\nCase,Cheese,Käse?\xa0',
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(text):
    assert read_questions(text) == READ


def test_a_list_of_words_borrows_wrong_answers_but_never_a_word_s_other_meaning():
    questions = read_questions("question,answer,Remarks\nBank,bench,easy\nBank,bank\nHund,dog\nMaus,mouse")

    assert [sorted(question.wrong) for question in questions] == [
        ["dog", "mouse"],
        ["dog", "mouse"],
        ["bank", "bench", "mouse"],
        ["bank", "bench", "dog"],
    ]
