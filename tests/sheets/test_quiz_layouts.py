"""Quizzes as teachers lay them out."""

# ruff: noqa: RUF001 (a Russian quiz is one of them)

import pytest

from arcade.games.quiz import Quiz
from arcade.games.quiz.sheet import read_questions
from arcade.names import UserError

READ = (("6 times 7?", "42", ("36", "48")), ("A metal?", "Iron", ("Carbon", "Neon")))
RIGHT_FIRST = "\n6 times 7?,42,36,48\nA metal?,Iron,Neon,Carbon"
OPTIONS = "\n6 times 7?,36,42,48,{}\nA metal?,Iron,Neon,Carbon,{}"


@pytest.mark.parametrize(
    "text",
    [
        "Question,Correct answer,Incorrect answer 1,Incorrect answer 2" + RIGHT_FIRST,
        "Frage,Richtige Antwort,Falsche Antwort 1,Falsche Antwort 2" + RIGHT_FIRST,
        "문제,정답,오답1,오답2" + RIGHT_FIRST,
        "Week 2,Class 7B\nQuestion,Right,Distractor,Distractor" + RIGHT_FIRST,
        "Question,A,B,C,Answer" + OPTIONS.format("b", "A)"),
        "Question,C,B,A,Answer" + OPTIONS.format("B", "C"),
        "Question,A,B,C,Answer" + OPTIONS.format("42", "iron"),
        "Question Text,Option 1,Option 2,Option 3,Correct Answer" + OPTIONS.format("2", "Option 1"),
        "Frage,Antwort A,Antwort B,Antwort C,Lösung" + OPTIONS.format("B", "A"),
        "문제,①,②,③,정답" + OPTIONS.format("②", "1번"),
        "Question - max 120 characters,Answer 1 - max 75,Answer 2 - max 75,Answer 3,Correct answer(s)"
        + OPTIONS.format(2, 1),
        "Question #,Question,A,B,C,D,Key,Seconds"
        "\n1,6 times 7?,36,,42,48,C,20\n2,A metal?,Iron,Neon,Carbon,,A\n3",
    ],
)
def test_each_layout_gives_the_same_questions(text):
    assert read_questions(text) == READ


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: Which columns hold the questions"),
        ("Two and two?,Four,Five", "line 1: Which columns hold the questions"),
        ("Deutsch;Englisch\nHund;dog\nMaus;mouse", "line 1: Which columns .* on the settings page"),
        ("question,answer,worng\na,b,c", "line 1: What does the column “worng” hold"),
        ("question,answer,wrong,worng\na,b,c,d", "line 1: What does the column “worng” hold"),
        ("Frage,Antwort,Lösung\na,b,c", "What does the column “Lösung” hold"),
        ("Question,A,B\na,b,c", "Which column holds the right answer"),
        ("Question,A,B,C,Answer\n1+1?,2,3,1,2", "Does “Answer” give the answer itself, or its place"),
        ("Question,B,C,Answer\nSky?,Blue,Red,B", "from left to right"),
        ("Question,A,B,Answer\nSky?,Blue,Red,A\nSea?,Blue,Red,C", "line 3: “C” is not one of the options"),
        ('Question,A,B,Answer\nSky?,Blue,Red,A\nSea?,Blue,Red,"A,B"', "line 3: “A,B” is not one"),
        ("Question,A,B,C,Answer\nSky?,Blue,Red,,C", "line 2: The answer is missing"),
        ("Question,A,B,C,D,E,Answer\nq,v,w,x,y,z,A", "line 2: A question has at most 3 wrong"),
        ("question,answer", "no questions"),
        ("question,answer,wrong\n\nOne, two?,3,4", "line 3: “4” is under no heading"),
        ("question,answer,wrong\na,,c", "line 2: The answer is missing"),
        ("question,answer,wrong\na,b,b", "line 2: “b” is both"),
        ('question,answer,wrong\n"a,b,c\nd,e,f', 'line 2: A " is out of place'),
        (f"question,answer,wrong\n{'a' * 101},b,c", "line 2: Shorten"),
        ("question,answer\na,b", "no wrong answer"),
        ("question,answer,wrong\na\0,b,c", "line 2: A cell holds an invisible character"),
    ],
)
def test_a_doubt_or_a_mistake_is_named_with_its_line(text, message):
    with pytest.raises(UserError, match=message):
        read_questions(text)


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("question,answer\nHund,dog\nMaus,mouse\nBär,bear\nKuh,cow\nEsel,donkey", "questions=f1253805"),
        ("Frage;question;answer;wrong;falsch;A;correct\nq;Sky?;Blue;Red;Green;x;y", "questions=ac178f4c"),
        (
            "answer,question,wrong,wrong\nB,Second letter?,C,A\nanswer,question,wrong,wrong",
            "questions=44cc7ca4",
        ),
    ],
)
def test_a_quiz_keeps_the_score_table_that_release_2_gave_it(text, table):
    assert Quiz.questions.rule(Quiz.questions.read({"file": "quiz.csv", "text": text}, "")) == table


@pytest.mark.parametrize(("config", "screens"), [("", "the oled"), ("oled = false\nlcd = true", "the lcd")])
def test_the_check_names_the_letters_and_the_screen_that_lacks_them(tmp_path, cli, config, screens):
    (tmp_path / "q.csv").write_text("question,answer,wrong,notes\nКто?,Käse,네,ж", encoding="utf-8")
    (tmp_path / "arcade.toml").write_text(f'arduino = false\n{config}\ngames.quiz.questions = "q.csv"')

    assert f"q.csv: {screens} cannot show К о т, which" in cli("check", tmp_path / "arcade.toml")[2]
