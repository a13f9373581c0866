"""The offer of the last config that worked."""

import pytest

from arcade.config.file import load_config
from arcade.names import UserError
from arcade.storage.last_good import note_as_good
from arcade.web.settings.going_back import go_back, offer

GOOD = "# Ours\n[menu]\ndark_s = 99\n"


@pytest.fixture
def broken(editor, tmp_path):
    def make(text, good=GOOD):
        note_as_good(tmp_path, good)
        return editor(text).settings

    return make


@pytest.mark.parametrize(
    ("text", "differs"),
    [
        ("inputs.red = 6\n" + GOOD, {"inputs.red": [6, None]}),
        (GOOD.replace("menu", "mneu"), {"mneu.dark_s": ["********", None], "menu.dark_s": [None, 99]}),
        (GOOD.replace("99", "5") + "[oled\n", {"menu.dark_s": [5, 99]}),
        ("mqtt.pasword = 'hunter2'\n" + GOOD, {"mqtt.pasword": ["********", None]}),
        (GOOD.replace("Ours", "Für uns").encode("latin-1"), {}),
    ],
)
def test_it_says_what_differs_and_keeps_what_it_replaces(broken, tmp_path, text, differs):
    settings = broken(text)
    was = settings.path.read_bytes()

    assert offer(settings.path, tmp_path) == {"keys": differs}
    assert settings.path.read_bytes() == was
    go_back(settings, tmp_path)

    assert settings.path.read_text() == GOOD
    assert settings.path.with_name("arcade.toml.backup-1").read_bytes() == was


def test_there_is_no_offer_of_the_same_config_or_of_none(broken, tmp_path):
    path = broken(GOOD).path

    assert (offer(path, tmp_path), offer(path, tmp_path / "new")) == (None, None)


@pytest.mark.parametrize(
    "wrong",
    [
        'owner.button_code = "red red blue gren"',
        '[owner]\nbuton_code = "red red blue green"',
        '[ownr]\nbutton_code = "red red blue green"',
        "[web]\nowner_code = 83741920",
        '[web\nowner_code = "83741920"',
        'web.bind = "127.0.0.l"',
        'homey = { enabled = true, hub = "192.168.1.2O!" }',
        "menu.service = flase",
        '[mqtt]\npassword = "hunter2"\ntls = "yes"',
        '[mqtt]\npassword = "hunter2"\ntsl = true',
        "[lamps]\nflippers = 17x",
        "[lamps\nflippers = 17",
    ],
)
def test_a_guard_that_cannot_be_read_is_never_dropped(broken, tmp_path, wrong):
    settings = broken(wrong, good='mqtt.password = "hunter2"')

    assert "obstacle" in offer(settings.path, tmp_path)
    with pytest.raises(UserError):
        go_back(settings, tmp_path)
    assert settings.path.read_text() == wrong


def test_a_guard_that_was_set_or_changed_since_goes_along(broken, tmp_path):
    settings = broken(
        '[web]\nowner_code = "22222222"\napprove_names = true\nprot = 1', 'web.owner_code = "11111111"'
    )

    go_back(settings, tmp_path)

    web = load_config(settings.path).web
    assert (web.owner_code.text, web.approve_names) == ("22222222", True)


def test_a_guard_that_was_spoilt_comes_back_as_it_was(broken, tmp_path):
    settings = broken('web.bind = "127.0.0.l"', 'web.bind = "127.0.0.1"')

    go_back(settings, tmp_path)

    assert load_config(settings.path).web.bind == "127.0.0.1"
