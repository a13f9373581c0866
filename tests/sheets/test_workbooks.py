"""LibreOffice 7.4 saved the workbooks in files/ from the CSV files, and numbers.csv from numbers.xlsx."""

import datetime
import io
import subprocess
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from arcade.games.quiz import Quiz
from arcade.names import UserError
from arcade.sheets.workbooks import read_workbook

FILES = Path(__file__).with_name("files")
ENDINGS = (".csv", ".xlsx", ".ods")
CLASSES = {
    "class-two-blocks": "Alder\nBirch\nCedar\nDamson\n",
    "class-numbered": "Alder\nBirch\n",
    "class-titled": "Alder\nBirch\n",
    "class-gradebook": '"Alder, A"\n"Birch, B"\n',
}


def quiz(path):
    return Quiz.questions.parsed(Quiz.questions.read(path, "quiz"))


def xlsx(**sheets):
    """A cell is its value, or that and its format."""
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for number, row in enumerate(rows, 1):
            for column, cell in enumerate(row, 1):
                value, form = cell if isinstance(cell, tuple) else (cell, "General")
                sheet.cell(number, column, value).number_format = form
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(rows):
    spaces = (f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("table", "text"))
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(
            "content.xml", f'<table:table {" ".join(spaces)} table:name="S">{rows}</table:table>'
        )
    return file.getvalue()


def row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def cell(text, times=1):
    inside = f"<text:p>{text}</text:p>"
    return f'<table:table-cell table:number-columns-repeated="{times}">{inside}</table:table-cell>'


def test_each_class_list_gives_its_pupils_in_every_format(room):
    owner = room.owner()
    for name, pupils in CLASSES.items():
        for ending in ENDINGS:
            read = owner.ok("POST", "/api/names", (FILES / f"{name}{ending}").read_bytes())
            assert (read["text"], read["doubt"]) == (pupils, ""), name + ending


@pytest.mark.parametrize("ending", ENDINGS)
def test_each_quiz_gives_its_questions(ending):
    assert quiz(FILES / f"quiz-lettered{ending}") == (
        ("What is 6 times 7?", "42", ("36", "48", "49")),
        ("Which is a metal?", "Iron", ("Carbon", "Neon", "Sulphur")),
    )
    words = [question[:2] for question in quiz(FILES / f"quiz-german{ending}")]
    assert words == [("Hund", "dog"), ("Katze", "cat"), ("Bär", "bear")]


@pytest.mark.parametrize("ending", ENDINGS[1:])
def test_a_number_reads_as_libreoffice_shows_it(ending):
    shown, read = (dict(each[:2] for each in quiz(FILES / f"numbers{end}")) for end in (".csv", ending))

    assert shown.pop("Q3").startswith(read.pop("Q3"))  # a third, which is as long as its column is wide
    assert read == shown
    assert {"2.50", "25%", "007", "3/4", "20.07.1969", "14:30"} < {*read.values()}


@pytest.mark.parametrize(
    ("heading", "shown"),
    [("Question", ["2.5", "1,000", "1969-07-20", "1.5"]), ("Frage", ["2,5", "1.000", "20.07.1969", "1.5"])],
)
def test_an_xlsx_has_the_marks_of_its_heading_s_language(heading, shown):
    cells = [2.5, (1000, "#,##0"), (datetime.date(1969, 7, 20), "mm-dd-yy"), "1.5"]

    assert read_workbook(xlsx(S=[[heading], cells]))["S"][1].cells == shown


def test_an_unusual_format_is_named_only_in_a_cell_that_is_used(tmp_path):
    path, heading, odd = tmp_path / "quiz.xlsx", ["Question", "Answer", "Wrong", "Notes"], (1234, "00-00")
    path.write_bytes(xlsx(S=[heading, ["Owed?", (-5, "0.00;[Red](0.00)"), (-0.5, "#,##0.0#"), odd]]))
    assert quiz(path) == (("Owed?", "(5.00)", ("-0.5",)),)

    path.write_bytes(xlsx(S=[heading, ["Code?", odd, 1]]))
    with pytest.raises(UserError, match="line 2: Cell B2 has an unusual number format"):
        quiz(path)


def test_an_ods_s_repeats_are_unfolded_but_not_its_empty_margins():
    rows = row(cell("", 2), cell("a<text:s/>b", 2), cell("", 16_000), times=2) + row(cell(""), times=10**6)

    assert read_workbook(ods(row(times=3) + rows)) == {"S": [(n, ["", "", "a b", "a b"]) for n in (4, 5)]}


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: ods(" " * (8 << 20)), "Unpacked, it is over the limit of 8 MiB"),
        (lambda: ods(row(cell("a"), times=10**9)), "at most 10000 rows"),
        (lambda: ods(row(cell("a", 10**9))), "256 columns"),
        (lambda: ods(row(cell("a" * 100), times=9000)), "limit of 256 KiB"),
        (lambda: bytes(2 << 20) + b"x", "limit of 2048 KiB"),
        (lambda: ods(""), "is empty"),
        (lambda: ods("<"), "damaged"),
        (lambda: xlsx(S=[["a"]])[:2000], "damaged"),
        (lambda: xlsx(One=[["a"]], Two=[["b"]]), "several sheets: One, Two"),
        (lambda: xlsx(S=[[], ["Question", "Answer"], [], ["Why?"]]), "line 4: The answer is missing"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(tmp_path, make, why):
    (path := tmp_path / "quiz.xlsx").write_bytes(make())

    with pytest.raises(UserError, match=f"quiz.xlsx: .*{why}"):
        quiz(path)


def test_among_several_sheets_the_owner_is_asked_and_can_choose(room):
    owner, book = room.owner(), xlsx(Notes=[["Read me"]], A=[["Name"], ["Ann"]], B=[["x", "Bo"], ["y", "Cy"]])

    def read(query):
        answer = owner.ok("POST", f"/api/names?{query}", book)
        return answer["text"], answer["doubt"]

    assert read("") == ("Ann\n", "Which sheet do you mean?")
    assert read("sheet=B")[1] == "Which columns hold the names?"
    assert read("sheet=B&roles=,name&start=0") == ("Bo\nCy\n", "")
    assert owner.ask("POST", "/api/names?roles=name&start=9", book).status == 400


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ("Zoë".encode("cp1252"), "not UTF-8"),
        ("Ann".encode("utf-16"), "not UTF-8"),
        (b"a\n" * 140_000, "256 KiB"),
    ],
    ids=["cp1252", "utf-16", "long"],
)
def test_the_page_is_told_why_a_file_cannot_be_shown(room, data, why):
    assert why in room.owner().ask("POST", "/api/names", data).body.decode()


def test_a_quiz_in_csv_loads_nothing_for_workbooks():
    look = "import sys; from arcade.games.quiz import Quiz; Quiz.questions.read(sys.argv[1], '')"
    look += "; print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", look, FILES / "quiz-german.csv"], text=True
    ).split()

    assert "arcade.sheets.quiz" in loaded
    assert not {"openpyxl", "arcade.sheets.workbooks"} & {*loaded}
