"""Prizes in the config file, in `arcade check` and on the settings page."""

import tomllib

import pytest

from arcade.cli import main
from arcade.names import UserError
from tests.prizes.stall import MOVERS, STALL, SWEET, throw
from tests.settings.owner import CODE, PHONE, sign_in, until

KEY = "games.throws.prizes"


@pytest.fixture
def check(tmp_path, capsys):
    def check(config):
        (path := tmp_path / "arcade.toml").write_text(config)
        return main(["check", str(path)]), "".join(capsys.readouterr())

    return check


@pytest.mark.parametrize(
    ("prizes", "words"),
    [
        ('[{ at = 1, fire = "tikets" }]', "tikets is not one of the servos or coils: did you mean tickets?"),
        ('[{ at = 1, fire = "red" }]', "red is not one of the servos or coils"),
        ("[{ at = 1, fire = 4 }]", f"prize 1 of {KEY}: fire must be text in quotes"),
        ('[{ at = 1 }, { says = "Hi" }]', f"prize 2 of {KEY}: it has no score to be won at"),
        ("[{ at = 1.5 }]", "at must be a whole number"),
        ("[{ at = true }]", "at must be a whole number"),
        ("[{ at = 1 }, { at = 1 }]", "another is won at 1 too"),
        ('[{ at = 1, say = "Hi" }]', "say is not a key: did you mean says?"),
        (f'[{{ at = 1, says = "{"x" * 41}" }}]', "more than 40 characters"),
        ('[{ at = 1, says = "a\\u001b" }]', "no letter"),
        ("{ at = 1 }", "must be a list of up to 12"),
        ("[300]", "must be a list of up to 12"),
    ],
)
def test_check_refuses_a_slip_with_its_line(check, prizes, words):
    status, said = check(f"\n{KEY} = {prizes}\n{MOVERS}")

    assert status != 0 and words in said and "line 2" in said


def test_check_tells_of_a_wrong_prize_and_a_wrong_rule_at_once(check):
    _, said = check('[games.throws]\nballs = -1\nprizes = [{ at = 1, fire = "gate" }]')

    assert "balls must be" in said and "gate is not one" in said


def test_check_prints_them_where_there_are_any(check):
    games = tomllib.loads(check(STALL)[1])["games"]

    assert games["throws"]["prizes"] == tomllib.loads(STALL)["games"]["throws"]["prizes"]
    assert "prizes" not in games["simon"]


def test_check_notes_letters_that_the_screens_lack(check):
    status, said = check(f'{KEY} = [{{ at = 1, says = "飴" }}]')

    assert status == 0 and "cannot show 飴" in said


@pytest.mark.parametrize(
    "typed", ["prizes = [{ at = 5 }]", "[[games.throws.prizes]]\nat = 5\n[[games.throws.prizes]]\nat = 6", ""]
)
def test_a_save_replaces_them_however_they_were_typed_and_can_be_undone(editor, typed):
    page = editor(before := f"[games.throws]\nballs = 3\n{typed}\n{MOVERS}")
    prizes = [{"at": 1, "says": 'A "sweet" # \\', "fire": "gate"}, {"at": 2}]
    page.change({KEY: prizes})
    assert tomllib.loads(page.path.read_text())["games"]["throws"] == {"balls": 3, "prizes": prizes}

    page.settings.undo()
    assert tomllib.loads(page.path.read_text()) == tomllib.loads(before)


def test_a_coil_that_pays_a_prize_cannot_be_removed_by_itself(editor):
    with pytest.raises(UserError, match="tickets is not one of"):
        editor(STALL).change({"coils.tickets": False})


def test_a_change_is_in_use_at_once_and_starts_no_new_table_of_scores(live):
    stall = live(STALL)
    stall.tap("green")
    stall.save({KEY: [{"at": 400, "says": "A duck!"}]})

    assert throw(stall, SWEET).text.startswith("A duck!")
    assert not stall.settings.awaits_restart
    assert not any("prize" in rules for _, rules in stall.services.scores.tables)


@pytest.mark.slow
def test_an_owner_adds_two_on_a_phone_and_removes_the_one_that_was_there(cabinet, browser):
    arcade = cabinet(
        f"oled = false\narduino = false\naudio = false\n{KEY} = [{{ at = 5 }}]\nservos.gate = 14\n"
    )
    with browser.new_context(**PHONE) as context:
        sign_in(page := context.new_page(), arcade.url, CODE)
        page.get_by_role("link", name="Games and rules").click()
        page.get_by_role("link", name="Throws").click()
        for at, says in (("300", "A sticker!"), ("450", "A sweet!")):
            page.get_by_role("button", name="Add a prize").click()
            page.get_by_label("Score", exact=True).last.fill(at)
            page.get_by_label("The screens say").last.fill(says)
        page.get_by_label("Hand it out with").last.select_option(label="Gate")
        page.get_by_role("button", name="Remove").first.click()
        page.get_by_role("button", name="Save").click()
        until(lambda: "sweet" in arcade.path.read_text())

    assert tomllib.loads(arcade.path.read_text())["games"]["throws"]["prizes"] == [
        {"at": 300, "says": "A sticker!"},
        {"at": 450, "says": "A sweet!", "fire": "gate"},
    ]
