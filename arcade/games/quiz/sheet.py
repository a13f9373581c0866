"""Makes questions of a teacher's sheet."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from arcade.games.quiz.questions import Question


@lru_cache(maxsize=1)  # the settings are checked several times for each look and each change
def read_questions(text: str) -> tuple[Question, ...]:
    from arcade.sheets.quiz import MOST_WRONG, questions_in  # few cabinets have a sheet

    questions = [Question(asked, answer, tuple(wrong)) for asked, answer, *wrong in questions_in(text)]
    return tuple(_with_wrong_answers(questions, MOST_WRONG))


def _with_wrong_answers(questions: list[Question], most: int) -> Iterator[Question]:
    """A question with no wrong answers borrows the right ones of others, so a list of words is a quiz."""
    answers = list(dict.fromkeys(question.answer for question in questions))
    right: dict[str, set[str]] = {}  # a word may be listed twice, with two meanings
    for question in questions:
        right.setdefault(question.text, set()).add(question.answer)
    random = Random(0)  # a file must always give the same quiz, or its recordings would not replay
    for question in questions:
        drawn = [] if question.wrong else random.sample(answers, min(len(answers), 2 * most))
        borrowed = [answer for answer in drawn if answer not in right[question.text]]
        yield question._replace(wrong=question.wrong or tuple(borrowed[:most]))
