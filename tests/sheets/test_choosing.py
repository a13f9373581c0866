"""Choosing a sheet's columns, in Chromium at a phone's size."""

import tomllib

import pytest
from playwright.sync_api import expect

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

    upload(phone.locator("#file"), "7B.csv", b"Nom;Prenom\nLee;Ann\n<b>Roth;Zoe")
    expect(dialog).to_contain_text("Which columns hold the names?")
    phone.get_by_label("Column 1").select_option("Last name")
    phone.get_by_label("Column 2").select_option("First name")
    phone.get_by_label("Begin at line").select_option("2")
    expect(dialog).to_contain_text("2 names were read.")
    use.click()
    expect(phone.locator("#names")).to_have_value("Ann Lee\nZoe <b>Roth\n")

    phone.goto(f"{arcade.url}/settings#games/quiz")
    book = xlsx(S=[["Question", "A", "B", "C", "Answer"], ["Я + 1?", 2, 3, 1, 2]])
    upload(
        phone.locator('[data-key="games.quiz.questions"] input'), "Pru\u0308fung #1 \u2013 {5b}.xlsx", book
    )
    expect(dialog).to_contain_text("the answer itself, or its place")
    expect(dialog).to_contain_text("show ? for these letters: Я")
    phone.get_by_label("Column 5").select_option("Not used")
    expect(dialog).to_contain_text("Choose one column")
    expect(use).to_be_disabled()
    phone.get_by_label("Column 5").select_option("Right answer")
    expect(dialog).to_contain_text("Я + 1? → 2")
    assert dialog.evaluate("box => box.scrollWidth <= box.clientWidth && box.clientWidth <= innerWidth")
    use.click()
    phone.get_by_text("The change is in use.").wait_for()

    name = tomllib.loads(arcade.path.read_text())["games"]["quiz"]["questions"]
    assert name == "Prüfung #1 \u2013 {5b}.csv"
    assert arcade.path.with_name(name).read_text().splitlines()[1] == "Я + 1?,2,1,3"
