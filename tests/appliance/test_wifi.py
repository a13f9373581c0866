"""wifi.txt, as far as the commands that it leads to. No radio is involved."""

import os
from pathlib import Path

import pytest

from arcade.appliance.card import wifi
from arcade.appliance.card.wifi import Network, join, profile, read_network
from arcade.names import UserError

HOME = "name = Home\npassword = sesame123\ncountry = GB\n"


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """Stand-ins for the system's commands, which note their calls. Only the password sesame123 connects."""
    log = tmp_path / "log"
    for name in ("systemctl", "raspi-config", "nmcli"):
        script = f'echo {name} "$@" >>{log}\n[ "$4" != up ] || grep -q sesame123 {tmp_path}/*.nmconnection'
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setattr(wifi, "PAUSE_SECONDS", 0)
    return log


@pytest.mark.parametrize(
    "text",
    [
        HOME,
        "\r\n# Ours\r\n  Name=Home \r\nPASSWORD: sesame123\r\nCountry = uk",
        'ssid = "Home"\npassword = \u201csesame123\u201d\ncountry = gb',
        "name = 'Home'\npassword = \u2018sesame123\u2019\ncountry = GB\nhidden = No",
    ],
)
def test_a_file_means_the_same_however_it_is_typed(text):
    assert read_network(text) == Network("Home", "sesame123", "GB")


def test_a_file_in_the_manner_of_a_shell_script_loses_its_quotes_and_may_be_of_a_hidden_network():
    quoted, hidden = (
        read_network(Path(__file__).with_name(f"wifi-{n}.txt").read_text()) for n in ("quoted", "hidden")
    )

    assert (quoted, hidden) == (
        ("Attic Net", "Tr$$ee!4711", "GB", False),
        ("Attic", "seven green doors", "GB", True),
    )
    assert "hidden" not in profile(quoted)
    assert "[wifi]\nssid=65;116;116;105;99;\nhidden=true\n" in profile(hidden)


def test_a_password_is_taken_as_it_stands():
    assert read_network(HOME.replace("sesame123", 'a#b = "c": d')).password == 'a#b = "c": d'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HOME.replace("password =", ""), "line 2 must begin"),
        (HOME.replace("sesame123", "sesame"), "8 to 63"),
        ("name = Home\ncountry = GB", "needs a password"),
        (HOME.replace("GB", "Germany"), "two letters"),
        (HOME.replace("Home", "ü" * 17), "network's name"),
        (HOME + "hidden = perhaps", "hidden = yes"),
        (HOME + HOME, "line 4 gives a second name"),
        ("{\\rtf1 " + HOME, "Make Plain Text"),
    ],
)
def test_a_mistake_is_named_without_the_password(text, cause):
    with pytest.raises(UserError, match=cause) as refusal:
        read_network(text)

    assert "sesame" not in str(refusal.value)


def test_the_profile_escapes_what_a_keyfile_would_misread():
    lines = profile(Network("é;1", " a\\b;cdefg", "DE")).splitlines()

    assert "ssid=195;169;59;49;" in lines
    assert r"psk=\sa\\b;cdefg" in lines
    assert "[wifi-security]" not in profile(Network("Open", "", "DE"))


def test_joining_sets_the_country_and_keeps_the_password_from_other_users(commands, tmp_path):
    join(HOME, tmp_path)

    (saved,) = tmp_path.glob("*.nmconnection")
    assert saved.stat().st_mode & 0o777 == 0o600
    assert "raspi-config nonint do_wifi_country GB" in commands.read_text()
    assert "sesame" not in commands.read_text()


def test_a_wrong_password_gives_way_to_the_last_good_one(commands, tmp_path):
    join(HOME, tmp_path)

    with pytest.raises(UserError, match=r"could not be joined.*earlier password is kept"):
        join(HOME.replace("sesame123", "mistyped1"), tmp_path)

    (saved,) = tmp_path.glob("*.nmconnection")
    assert "psk=sesame123" in saved.read_text()
