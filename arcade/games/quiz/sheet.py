"""Reads a teacher's questions from a CSV file, as a spreadsheet saves it."""

import io
import re
from collections.abc import Iterator
from itertools import dropwhile
from random import Random
from unicodedata import normalize

from arcade.games.quiz.questions import Question

HEADING = "question,answer,wrong,wrong,wrong"
MOST_WRONG = 3
NOTES = ("note", "notes", "remark", "remarks", "comment", "comments", "topic", "number", "no.", "#")
LONGEST = {"question": 100, "answer": 40, "wrong": 40}  # characters: the small screen holds no more


def read_questions(text: str) -> tuple[Question, ...]:
    rows = dropwhile(_is_a_title, _rows(text))
    columns = _columns(*next(rows, (1, [])))
    questions = [_question(line, columns, cells) for line, cells in rows]
    answers = list(dict.fromkeys(question.answer for question in questions))
    if not questions:
        raise ValueError("it has no questions: write one in each row under the heading")
    if len(answers) == 1 and not all(question.wrong for question in questions):
        raise ValueError("there is no wrong answer to show: give one, or add more questions")
    return tuple(_with_wrong_answers(questions, answers))


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds anything, with the line that it begins on."""
    import csv  # few cabinets have a sheet, and the others start sooner without it

    # Where the comma is the decimal mark, spreadsheets use semicolons. The heading shows which it is.
    mark = re.search(r"""([,;\t])[ "]*answer\b|\banswer[ "]*([,;\t])""", text, re.IGNORECASE)
    file = io.StringIO(text, newline=None)
    reader = csv.reader(
        file, delimiter=mark[1] or mark[2] if mark else ",", skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for row in reader:
            cells = [" ".join(normalize("NFC", cell).split()) for cell in row]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(f'line {line}: a " is out of place: put one at each end of its cell') from None


def _is_a_title(row: tuple[int, list[str]]) -> bool:
    """Above the heading, that is a row with only one cell filled in."""
    _, cells = row
    return sum(map(bool, cells)) == 1


def _columns(line: int, heading: list[str]) -> list[str]:
    """What each column holds. "Wrong 1" and "Wrong answer 2" are both "wrong"."""
    columns = ["wrong" if cell.lower().startswith("wrong") else cell.lower() for cell in heading]
    if columns.count("question") != 1 or columns.count("answer") != 1:
        raise ValueError(f"line {line}: the first row must name the columns: {HEADING}")
    from difflib import get_close_matches

    # Other columns are the teacher's notes, unless they may have been meant as wrong answers.
    for other in (name for name in columns if name and name not in (*LONGEST, *NOTES)):
        if "wrong" not in columns or get_close_matches(other, ["wrong", "answer"]):
            raise ValueError(f'line {line}: call the column {other!r:.40} "wrong" or "notes", or remove it')
    if columns.count("wrong") > MOST_WRONG:
        raise ValueError(f"line {line}: keep at most {MOST_WRONG} columns of wrong answers")
    return columns


def _question(line: int, columns: list[str], cells: list[str]) -> Question:
    found: dict[str, list[str]] = {name: [] for name in LONGEST}
    for place, cell in enumerate(cells):
        if not cell:
            continue
        if place >= len(columns) or not (name := columns[place]):
            raise ValueError(
                f'line {line}: {cell!r:.40} is under no heading: if a cell holds a comma, put it in "quotes"'
            )
        if name not in found:
            continue
        if control := re.search(r"[\x00-\x1f\x7f]", cell):
            raise ValueError(
                f"line {line}: it holds the unseen character {control[0]!r}: type the cell again"
            )
        if len(cell) > LONGEST[name]:
            raise ValueError(f"line {line}: shorten {cell[:20]!r}... to {LONGEST[name]} characters")
        found[name].append(cell)
    for name in ("question", "answer"):
        if not found[name]:
            raise ValueError(f"line {line}: the {name} is missing: fill it in, or remove the row")
    [text], [answer], wrong = found.values()
    if answer in wrong:
        raise ValueError(f"line {line}: {answer!r} is both the answer and a wrong one: change one of them")
    return Question(text, answer, tuple(sorted({*wrong})))


def _with_wrong_answers(questions: list[Question], answers: list[str]) -> Iterator[Question]:
    """A question with no wrong answers borrows the right ones of others, so a list of words is a quiz."""
    right: dict[str, set[str]] = {}  # a word may be listed twice, with two meanings
    for question in questions:
        right.setdefault(question.text, set()).add(question.answer)
    random = Random(0)  # a file must always give the same quiz, or its recordings would not replay
    for question in questions:
        drawn = [] if question.wrong else random.sample(answers, min(len(answers), 2 * MOST_WRONG))
        borrowed = [answer for answer in drawn if answer not in right[question.text]]
        yield question._replace(wrong=question.wrong or tuple(borrowed[:MOST_WRONG]))
