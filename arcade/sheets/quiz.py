"""The layouts of a quiz: a right answer with wrong ones or none, or options with the right one's letter."""

import re
from difflib import get_close_matches

from arcade.names import UserError
from arcade.sheets.rows import (
    Choice,
    Rows,
    SheetLayout,
    SheetRow,
    below_titles,
    holds_words,
    key,
    require_shown,
    split,
    width,
)
from arcade.text.language import phrase, say

MOST_WRONG = 3
LONGEST_QUESTION, LONGEST_ANSWER = 100, 40  # characters: the small screen holds no more
ROLES = {
    "question": phrase("Question"),
    "answer": phrase("Right answer"),
    "wrong": phrase("Wrong answer"),
    "option": phrase("Option"),
    "letter": phrase("Right letter"),
}
MARKS = ("abcdef", "123456", "가나다라마바")  # by which options are counted
_MARK = f"[{''.join(MARKS)}]"
_OPTION = "option|choice|answer|antwort|antwortmöglichkeit|auswahl|보기|선택지|선지|답"
_HEADINGS = {
    "question": "questions?(text)?|prompt|term|word|front|fragen?(text)?|aufgabe|wort|begriff"
    "|문제|질문|문항|단어",
    "answer": "(correct|right)(answers?|option|choice|letter)?|answers?(key)?|key|solution|definition"
    "|translation|meaning|back|(richtige|korrekte)(antwort|option|lösung)?|richtig|antwort(en)?|lösung"
    "|übersetzung|bedeutung|정답(번호)?|답|뜻",
    "wrong": "(wrong|incorrect|distractor|falsch|오답).*",
    "option": f"({_OPTION})?{_MARK}번?",
    "notes": "notes?|remarks?|comments?|topic|category|explanation|points|(question)?(number|no|type)|id"
    "|nr|nummer|notiz(en)?|(be|an)merkung(en)?|kommentar|thema|kategorie|punkte|번호|비고|메모|주제|해설|배점",
}


def questions_in(text: str) -> list[list[str]]:
    """Each question, its answer and its wrong ones. There is nobody to ask here, so a doubt is a refusal."""
    rows = split(text, QUIZ)
    choice = _choose(rows)
    if choice.doubt:
        cure = say("Choose the columns on the settings page, or head them Question, Answer, Wrong and Notes.")
        line = rows[max(choice.start - 1, 0)].number if rows else 1
        raise UserError(f"{choice.doubt} {cure}", line=line)
    return _read(rows, choice)


def _roles(heading: list[str]) -> list[str]:
    """The manual's own headings outrank all others, which are then the teacher's notes."""
    plain = ["wrong" if cell.lower().startswith("wrong") else cell.lower() for cell in heading]
    if {"question", "answer", "wrong"} <= {*plain}:
        return [name if name in ("question", "answer", "wrong") else "" for name in plain]
    return [
        next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, key(cell))), "")
        for cell in heading
    ]


def _is_heading(cells: list[str]) -> bool:
    roles = {*_roles(cells)}
    return "question" in roles and bool(roles & {"answer", "option"})


def _choose(rows: Rows) -> Choice:
    start = next((at + 1 for at, row in enumerate(rows) if _is_heading(row.cells)), 0)
    if not start:
        return _guess(rows)
    heading, body = rows[start - 1], rows[start:]
    named = _roles(heading.cells)
    choice = Choice([role if role in ROLES else "" for role in named], start)
    for role in ("question", "answer"):
        # A column of numbers that is headed Question counts them.
        found = sorted(choice.columns(role), key=lambda column: not holds_words(body, column))
        for column in found[1:]:
            choice.roles[column] = ""
            if role == "answer" or holds_words(body, column):
                choice = choice._replace(doubt=_what_is(heading.cells[column]))
    # Other columns are the teacher's notes, unless they may have been meant as answers.
    meant = ["wrong", "answer", "option"] if "option" in named else ["wrong", "answer"]
    for cell in (cell for cell, role in zip(heading.cells, named, strict=True) if cell and not role):
        if not {"wrong", "option"} & {*named} or get_close_matches(cell.lower(), meant):
            choice = choice._replace(doubt=_what_is(cell))
    return _with_options(heading, body, choice) if "option" in named else choice


def _what_is(heading: str) -> str:
    return say("What does the column “{heading}” hold?", heading=heading[:40])


def _guess(rows: Rows) -> Choice:
    start = below_titles(rows)
    roles = [""] * width(rows)
    first = next((column for column in range(len(roles)) if holds_words(rows[start + 1 :], column)), 0)
    for column, role in zip(range(first, len(roles)), QUIZ.heading, strict=False):
        roles[column] = role
    return Choice(roles, start, say("Which columns hold the questions and the answers, and from which line?"))


def _with_options(heading: SheetRow, body: Rows, choice: Choice) -> Choice:
    """The right one is given by its letter, its number or its words. "2" could be either of the last two."""
    options, roles = _options(heading, choice), choice.roles
    given = next(iter(choice.columns("answer")), None)
    lettered = [_lettered(row, given, options) for row in body] if given is not None else []
    worded = [_worded(row, given, options) for row in body] if given is not None else []
    by_letter, by_words = (sum(column is not None for column in each) for each in (lettered, worded))
    if given is None or not (by_letter or by_words):
        for column in options:
            roles[column] = "wrong" if "answer" in roles else "answer"
        return choice._replace(doubt=say("Which column holds the right answer?"))
    if by_letter > by_words or (by_letter == by_words and lettered != worded):
        roles[given] = "letter"
        places = [_place(heading.cells[column]) for column in options]
        if places != [*range(len(options))]:
            return choice._replace(doubt=say("The options count from left to right. Is that what you mean?"))
        if by_letter == by_words:
            doubt = say(
                "Does “{heading}” give the answer itself, or its place among the options?",
                heading=heading.cells[given],
            )
            return choice._replace(doubt=doubt)
    return choice


def _options(heading: SheetRow | None, choice: Choice) -> list[int]:
    """Their columns, in the order of their headings' letters, or else from left to right."""
    columns = choice.columns("option")
    placed = {_place(heading.at(column)): column for column in columns} if heading else {}
    is_lettered = {*placed} == {*range(len(columns))}
    return [placed[place] for place in range(len(columns))] if is_lettered else columns


def _place(cell: str) -> int | None:
    """1 for "B", "b)", "2" and "Option B"."""
    found = re.fullmatch(f"(?:{_OPTION})?({_MARK})번?", key(cell))
    return next(marks.index(found[1]) for marks in MARKS if found[1] in marks) if found else None


def _lettered(row: SheetRow, given: int, options: list[int]) -> int | None:
    place = _place(row.at(given))
    return options[place] if place is not None and place < len(options) else None


def _worded(row: SheetRow, given: int, options: list[int]) -> int | None:
    exact = [column for column in options if row.at(column) == row.at(given)]
    alike = [column for column in options if row.at(column).lower() == row.at(given).lower()]
    return next(iter(exact or alike), None) if row.at(given) else None


def _read(rows: Rows, choice: Choice) -> list[list[str]]:
    if len(choice.columns("question")) != 1 or len(choice.columns("answer") + choice.columns("letter")) != 1:
        raise UserError(
            say("Choose one column for the question, and one for the right answer or its letter.")
        )
    heading = next((row for row in rows[: choice.start] if _is_heading(row.cells)), None)
    questions, options = [], _options(heading, choice)
    for row in rows[choice.start :]:
        try:
            for column, cell in enumerate(row.cells):
                if cell and heading and not (heading.at(column) or any(choice.roles[column : column + 1])):
                    raise UserError(
                        say(
                            "“{cell}” is under no heading. If a cell holds a comma, put it in quotes.",
                            cell=cell[:40],
                        )
                    )
            if any(row.at(column) for column, role in enumerate(choice.roles) if role):
                questions.append(_question(row, choice, options))
        except UserError as error:
            raise error.at(line=row.number) from None
    if not questions:
        raise UserError(say("There are no questions. Write one in each row under the heading."))
    if len({answer for _, answer, *_ in questions}) == 1 and min(map(len, questions)) == 2:
        raise UserError(say("There is no wrong answer to show. Give one, or add more questions."))
    return questions


def _question(row: SheetRow, choice: Choice, options: list[int]) -> list[str]:
    [asked], [right] = choice.columns("question"), choice.columns("answer") + choice.columns("letter")
    is_letter = choice.roles[right] == "letter"
    if not row.at(asked):
        raise UserError(say("The question is missing. Fill it in, or remove the row."))
    if row.at(right) and (options or is_letter):
        if (picked := (_lettered if is_letter else _worded)(row, right, options)) is None:
            raise UserError(
                say("“{cell}” is not one of the options. Give exactly one.", cell=row.at(right)[:40])
            )
        right = picked
    if not (answer := row.at(right)):
        raise UserError(say("The answer is missing. Fill it in, or remove the row."))
    wrong = sorted({row.at(column) for column in choice.columns("wrong") + options if column != right} - {""})
    if answer in wrong:
        raise UserError(
            say("“{cell}” is both the answer and a wrong one. Change one of them.", cell=answer[:40])
        )
    if len(wrong) > MOST_WRONG:
        raise UserError(say("A question has at most {n} wrong answers.", n=MOST_WRONG))
    return [
        _checked(row.at(asked), LONGEST_QUESTION),
        *(_checked(cell, LONGEST_ANSWER) for cell in (answer, *wrong)),
    ]


def _checked(cell: str, longest: int) -> str:
    require_shown(cell)
    if re.search(r"[\x00-\x1f\x7f]", cell):
        raise UserError(say("A cell holds an invisible character. Type it again."))
    if len(cell) > longest:
        raise UserError(say("Shorten “{cell}…” to {n} characters.", cell=cell[:20], n=longest))
    return cell


QUIZ = SheetLayout(ROLES, _is_heading, _choose, _read, ("question", "answer", *["wrong"] * MOST_WRONG))
