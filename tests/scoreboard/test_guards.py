"""A new cabinet shuts its guard at the first sign-in, and a changed code signs the others out."""

import errno
import json
import time
import tomllib

import pytest
from playwright.sync_api import expect

from arcade.storage import files, owner_code
from arcade.web.sign_in import digest
from tests.browser.driving import until
from tests.play import go_to
from tests.scoreboard.pages import FITS, press, sign_in
from tests.scoreboard.room import OWNER_CODE

MINE = "20240229"
BUTTONS = 'owner.button_code = "red red blue green"\n'
NO_SCREEN = "oled = false\narduino = false\n"


@pytest.fixture
def new(open_room, tmp_path):
    return open_room(is_new=True, state_dir=tmp_path)


@pytest.fixture
def fill_the_disk(monkeypatch):
    def refuse(new, path):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: [monkeypatch.setattr(each, "put_in_place", refuse) for each in (files, owner_code)]


def sees_players(caller):
    return caller.ask("GET", "/api/players").status


def returning(room, caller):
    (again := room.guest()).cookies = caller.cookies
    return again


def test_whoever_signs_in_chooses_a_code_before_anything_else(new):
    ann, pupil, teacher = new.player("Ann"), new.owner(), new.owner()
    shown_earlier = new.code()
    for path in ("/api/players", "/api/backup", f"/api/players/{ann.id}"):
        assert teacher.ask("GET", path).status in (401, 403)
    assert sees_players(teacher) == 403

    teacher.ok("PUT", "/api/session/code", code="2024 0229")

    assert (sees_players(teacher), sees_players(pupil)) == (200, 401)
    assert pupil.ask("PUT", "/api/session/code", code="11111111").status == 401
    assert pupil.ask("POST", "/api/session", code=shown_earlier).status == 403
    assert teacher.ask("PUT", "/api/session/code", code="11111111").status == 409
    assert tomllib.loads(new.config_path.read_text()) == {"web": {"owner_code": MINE}}
    new.guest().ok("POST", "/api/session", code=MINE)


def test_the_chooser_is_still_signed_in_after_a_restart(new, open_room, tmp_path):
    pupil, teacher = new.owner(), new.owner()
    teacher.ok("PUT", "/api/session/code", code=MINE)
    new.close()
    room = open_room(config=new.config_path.read_text().replace("[web]\n", "web."), state_dir=tmp_path)

    assert [sees_players(returning(room, each)) for each in (teacher, pupil)] == [200, 401]


@pytest.mark.parametrize("code", ["", "1234567", "1" * 21, "password", "١٢٣٤٥٦٧٨"])
def test_a_weak_code_is_refused(new, code):
    teacher = new.owner()

    assert teacher.ask("PUT", "/api/session/code", code=code).error == "A code has 8 to 20 digits."
    assert (sees_players(teacher), new.config_path.exists()) == (403, False)


def test_a_program_with_a_code_from_the_terminal_need_not_choose(new, cli, tmp_path):
    program = new.guest()
    program.ok("POST", "/api/session", code=cli("code", "--state-dir", tmp_path)[1].split()[0])

    assert program.get("/api/backup").startswith(b"SQLite")
    assert program.get("/api/session")["needs_code"]  # a page asks all the same
    assert sees_players(new.owner()) == 403


def test_once_there_is_a_code_the_screen_shows_none(new):
    new.owner().ok("PUT", "/api/session/code", code=MINE)
    go_to(new, "Service").tap("green")
    go_to(new, "Owner's code").tap("green")

    assert "Use your own code" in new.text


def test_once_there_is_a_code_the_buttons_sign_nobody_in(open_room):
    room = open_room(config=NO_SCREEN, is_new=True)
    teacher, pupil = room.guest(), room.guest()
    room.tap(*teacher.ok("POST", "/api/session/buttons")["buttons"])
    until(lambda: teacher.get("/api/session")["needs_code"])
    asked_in_time = pupil.ok("POST", "/api/session/buttons")["buttons"]
    teacher.ok("PUT", "/api/session/code", code=MINE)
    room.tap(*asked_in_time)

    assert room.guest().ask("POST", "/api/session/buttons").status == 403
    assert not pupil.get("/api/session")["signed_in"]


@pytest.mark.parametrize(
    "edit", [f'web.owner_code = "{MINE}"', f'web.owner_code = "{OWNER_CODE}"\n{BUTTONS}']
)
def test_editing_either_code_signs_everybody_out_for_good(open_room, tmp_path, edit):
    with open_room(state_dir=tmp_path) as room:
        phone = room.owner()
    for config in (edit, ""):
        with open_room(config=config, state_dir=tmp_path) as room:
            assert sees_players(returning(room, phone)) == 401


def test_sessions_of_format_1_open_and_end_with_the_next_change_of_code(open_room, tmp_path):
    sessions = {"format": 1, digest("old"): time.time() + 3600}
    (tmp_path / "owner-sessions.json").write_text(json.dumps(sessions))
    for config, status in (("", 200), ("", 200), (BUTTONS, 401)):
        with open_room(config=config, state_dir=tmp_path) as room:
            assert (
                room.guest().ask("GET", "/api/players", headers={"Cookie": "arcade_owner=old"}).status
                == status
            )


def test_a_code_that_cannot_be_saved_is_not_chosen(new, fill_the_disk):
    teacher = new.owner()
    fill_the_disk()

    assert teacher.ask("PUT", "/api/session/code", code=MINE).status == 503
    assert sees_players(teacher) == 403
    assert new.guest().ask("POST", "/api/session", code=MINE).status == 403


def test_signing_in_and_out_tell_the_truth_about_a_full_disk(open_room, tmp_path, fill_the_disk):
    with open_room(state_dir=tmp_path) as room:
        early, late = room.owner(), room.guest()
        fill_the_disk()
        assert late.ok("POST", "/api/session", code=OWNER_CODE) == {"kept": False}
        assert (sees_players(late), early.get("/api/session")["kept"]) == (200, True)
        assert [each.ask("DELETE", "/api/session").status for each in (early, late)] == [503, 200]
        assert [sees_players(each) for each in (early, late)] == [200, 401]
    room = open_room(state_dir=tmp_path)

    assert [sees_players(returning(room, each)) for each in (early, late)] == [200, 401]


def test_the_rooms_port_presses_no_button(room):
    assert room.owner().ask("GET", "/socket").status == 404


@pytest.mark.slow
def test_the_page_asks_for_a_code_and_then_goes_on(new, visit):
    new.player("Ann")
    page = sign_in(visit(f"{new.url}owner"), new.code())
    for code, sight in ("123", "A code has 8 to 20 digits."), (MINE, "Ann"):
        page.get_by_label("Write them down").fill(code)
        assert page.evaluate(FITS)
        press(page, "Save")
        expect(page.locator("body")).to_contain_text(sight)
    page.get_by_role("link", name="Sign out").click()
    expect(page.locator("body")).to_contain_text("Type your own code")

    expect(sign_in(page, MINE).locator("body")).to_contain_text("Ann")
