"""Choosing a sheet's columns, in Chromium at a phone's size."""

import tomllib

import pytest

from tests.settings.owner import CODE, PHONE, sign_in
from tests.sheets.test_workbooks import xlsx

pytestmark = pytest.mark.slow


def upload(field, name, data):
    field.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def test_a_teacher_is_asked_and_chooses_the_columns_of_a_class_and_of_a_quiz(cabinet, visit):
    arcade = cabinet("")
    phone = visit(arcade.url, PHONE)
    sign_in(phone, arcade.url, CODE)
    dialog, use = phone.get_by_role("dialog"), phone.get_by_role("button", name="Use these")
    phone.get_by_role("link", name="Lesson").click()

    phone.locator("#file").wait_for()  # it is shown once the page's script has run
    upload(phone.locator("#file"), "7B.csv", b"Nom;Prenom\nLee;Ann\n<b>Roth;Zoe")
    dialog.get_by_text("Which columns hold the names?").wait_for()
    phone.get_by_label("Column 1").select_option("Last name")
    phone.get_by_label("Column 2").select_option("First name")
    phone.get_by_label("Begin at line").select_option("2")
    dialog.get_by_text("2 names were read.").wait_for()
    use.click()
    dialog.wait_for(state="detached")
    phone.locator("#names:valid").wait_for()
    assert phone.locator("#names").input_value() == "Ann Lee\nZoe <b>Roth\n"

    phone.goto(f"{arcade.url}/settings#games/quiz")
    book = xlsx(S=[["Question", "A", "B", "C", "Answer"], ["Я + 1?", 2, 3, 1, 2]])
    upload(
        phone.locator('[data-key="games.quiz.questions"] input'), "Pru\u0308fung #1 \u2013 {5b}.xlsx", book
    )
    dialog.get_by_text("the answer itself, or its place").wait_for()
    dialog.get_by_text("show ? for these letters: Я").wait_for()
    phone.get_by_label("Column 5").select_option("Not used")
    dialog.get_by_text("Choose one column").wait_for()
    assert use.is_disabled()
    phone.get_by_label("Column 5").select_option("Right answer")
    dialog.get_by_text("Я + 1? → 2").wait_for()
    assert dialog.evaluate("box => box.scrollWidth <= box.clientWidth && box.clientWidth <= innerWidth")
    use.click()
    phone.get_by_text("The change is in use.").wait_for()

    name = tomllib.loads(arcade.path.read_text())["games"]["quiz"]["questions"]
    assert name == "Prüfung #1 \u2013 {5b}.csv"
    assert arcade.path.with_name(name).read_text().splitlines()[1] == "Я + 1?,2,1,3"
