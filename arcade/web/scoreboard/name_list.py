"""Reads a list of names, as it is typed or as a spreadsheet saves it."""

import re
from itertools import zip_longest

from arcade.names import UserError
from arcade.services.people import clean_name
from arcade.sheets.rows import (
    Choice,
    Rows,
    SheetLayout,
    SheetRow,
    below_titles,
    holds_words,
    in_words,
    key,
    require_shown,
    split,
    width,
)
from arcade.text.language import phrase, say

ROLES = {"name": phrase("Whole name"), "first": phrase("First name"), "last": phrase("Last name")}
_WHO = "(pupil|student|player|child|guest|schüler|spieler|teilnehmer|kind|학생|참가자)(s|in(nen)?)?"
_OF = "((des|der)(schülers|schülerin|kindes)|of(the)?(pupil|student|child))?"
_HEADINGS = {
    "first": f"({_WHO})?((legal)?(first|given|fore)names?|(vor|ruf)namen?){_OF}",
    "last": f"({_WHO})?((legal)?(last|sur|family)names?|(nach|familien|zu)namen?|성씨?){_OF}",
    "name": f"({_WHO})?((full|display|nick)?name[sn]?|이름|성명){_OF}|{_WHO}|학생명"
    "|(nach)?namevorname|vorname(und)?(nach)?name",
}
# Rows that a spreadsheet or a gradebook adds.
_NOBODY = (
    r"((grand|class)?(total|average)s?|mean|median|sum|count|pointspossible|studenttest|teststudent|summe"
    r"|gesamt|anzahl|(klassen)?durchschnitt|mittelwert|합계|총계|평균)\d*"
)


def read_names(text: str) -> list[str]:
    """What was typed or pasted: under a heading such as Name, or one to a line, or all on one line."""
    try:
        rows = split(text, NAMES)
        choice = _choose(rows)
        if choice.doubt:
            raise UserError(f"{choice.doubt} {say('Put the one heading Name right above them.')}")
        return [name for [name] in _read(rows, choice)]
    except UserError as error:
        raise UserError(in_words(error)) from None


def _roles(heading: list[str]) -> list[str]:
    return [
        next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, key(cell))), "")
        for cell in heading
    ]


def _is_heading(cells: list[str]) -> bool:
    """Beyond doubt, which a word such as Player is not: a guest may be called that."""
    return any(
        role and not re.fullmatch(_WHO, key(cell)) for role, cell in zip(_roles(cells), cells, strict=True)
    )


def _may_be_heading(cells: list[str]) -> bool:
    return any(_roles(cells))


def _choose(rows: Rows) -> Choice:
    sure = [at for at, row in enumerate(rows) if _is_heading(row.cells)]
    likely = [at for at, row in enumerate(rows[:-1]) if _may_be_heading(row.cells) and _are_titles(rows, at)]
    if len(rows) == 1 and len(rows[0].filled) > 1 and _may_be_heading(rows[0].cells[:1]):
        likely = [0]  # of a list that nobody has filled in
    if not sure and not likely:
        return _without_a_heading(rows)
    first = min(sure + likely)
    # A title may look like a heading. The same heading again is that of the next printed page.
    at = max([first, *(at for at in sure if rows[at].filled != rows[first].filled)])
    choice = _under(rows[at], rows[at + 1 :], at + 1)
    is_lone = len(rows[at].filled) == 1
    above_is_clear = at - first <= 1 and (not is_lone or (_are_titles(rows, at) and (at in sure or not at)))
    return choice if above_is_clear else choice._replace(doubt=say("On which line do the names begin?"))


def _are_titles(rows: Rows, at: int) -> bool:
    """Whether the rows above this one are narrower, or else look like "Class 7B", or are set apart."""
    heading = rows[at]
    return all(
        len(row.filled) < len(heading.filled)
        or (len(row.filled) == 1 and re.search(r"\D\d|:|\S \S+ \S|^\d+\w", row.filled[0]))
        or rows[at - 1].number < heading.number - 1
        for row in rows[:at]
    )


def _under(heading: SheetRow, body: Rows, start: int) -> Choice:
    named = _roles(heading.cells)
    worded = [role if holds_words(body, column) else "" for column, role in enumerate(named)]
    is_unsure = not any(worded) and any(holds_words(body, column) for column in range(len(named)))
    choice = Choice(worded if any(worded) else named, start)
    wholes, halves = choice.columns("name"), choice.columns("first") + choice.columns("last")
    missing = {"first", "last"} - {*choice.roles}
    if wholes and len(missing) == 1 and not _repeats(body, halves[0], wholes[0]):
        # Beside one half of a name, a column called Name holds the other.
        is_unsure = key(heading.cells[wholes[0]]) not in ("name", "이름")
        for column in wholes:
            choice.roles[column] = min(missing)
    elif wholes:
        for column in halves if missing else wholes:
            choice.roles[column] = ""
    # The same heading twice is a list in two blocks. Of two that differ, only one can be meant.
    for role in ROLES:
        for column in (found := choice.columns(role))[1:]:
            if heading.cells[column].lower() != heading.cells[found[0]].lower():
                choice.roles[column], is_unsure = "", True
    return choice._replace(doubt=say("Which columns hold the names?")) if is_unsure else choice


def _repeats(body: Rows, half: int, whole: int) -> bool:
    """Whether most of the one column is also in the other."""
    return 2 * sum(bool(row.at(half)) and row.at(half) in row.at(whole) for row in body) > len(body)


def _without_a_heading(rows: Rows) -> Choice:
    """Numbers that count the names are passed over. A number on its own may stand for a pupil."""
    columns = [column for column in range(width(rows)) if any(row.at(column) for row in rows)]
    worded = [column for column in columns if holds_words(rows, column)] or columns
    if len(worded) == 1 or len(rows) <= 1:
        return Choice(["name" if column in worded else "" for column in range(width(rows))], 0)
    # A row with words above a column of numbers is a heading that we do not know.
    top = below_titles(rows)
    below = [column for column in worded if holds_words(rows[top + 1 :], column)] or worded
    roles = ["name" if column == below[0] else "" for column in range(width(rows))]
    return Choice(roles, top + (below != worded), say("Which columns hold the names?"))


def _read(rows: Rows, choice: Choice) -> list[list[str]]:
    heading = rows[choice.start - 1] if choice.start else None
    body = [row for row in rows[choice.start :] if not heading or row.filled != heading.filled]
    for row in body:
        if heading and any(row.cells[max(len(heading.cells), len(choice.roles)) :]):
            raise UserError(say("It has more columns than the heading."), line=row.number)
    blocks = [(column, None) for column in choice.columns("name")]
    names = []
    for block in (*blocks, *zip_longest(choice.columns("first"), choice.columns("last"))):
        for row in body:
            first, last = (row.at(column) if column is not None else "" for column in block)
            name = re.sub(r"^\d+[.)] ", "", _joined(first, last))
            is_table = heading or (len(row.cells) > 1 and len(rows) > 1)
            if name and not (is_table and re.fullmatch(_NOBODY, key(name))):
                names.append([_checked(row, name)])
    if not names:
        raise UserError(say("There are no names in that list."))
    return names


def _joined(first: str, last: str) -> str:
    """A Korean name has the family's first, and no space."""
    return last + first if re.fullmatch("[가-힣]+", last + first) else f"{first} {last}".strip()


def _checked(row: SheetRow, name: str) -> str:
    try:
        require_shown(name)
        return clean_name(name)
    except UserError as error:
        raise error.at(line=row.number) from None


NAMES = SheetLayout(ROLES, _may_be_heading, _choose, _read)
