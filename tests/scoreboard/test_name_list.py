"""A list of names, as people type it and as spreadsheets save it."""

import pytest

from arcade.names import UserError
from arcade.web.scoreboard.name_list import decode, read_names


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nZoë Roth",
        "\ufeff Ann  Lee \r\n\r\nZoe\u0308\u00a0Roth\r\n",
        "Ann Lee\rZoë Roth\r",
        "Ann Lee, Zoë Roth",
        "1. Ann Lee\n2. Zoë Roth",
        "1\tAnn Lee\n2\tZoë Roth",
        "NAME\nAnn Lee\nZoë Roth",
        'No.,Name,Note\n1,Ann Lee,"late, often"\n2,"Zoë Roth",\n,,\n',
        "sep=;\nClass 7B;\n;\nName;Mark\nAnn Lee;1,5\nZoë Roth;2\nTotal;3,5",
        "Last name,First name\nLee,Ann\nRoth,Zoë",
        "Name;Vorname\nLee;Ann\nRoth;Zoë",
        "번호,이름\n1,Ann Lee\n2,Zoë Roth",
    ],
)
def test_each_form_gives_the_same_names(text):
    assert read_names(decode(text.encode())) == ["Ann Lee", "Zoë Roth"]


def test_a_name_may_be_a_number_or_have_a_comma_in_quotes():
    assert read_names('"Lee, Ann"\n7\n') == ["Lee, Ann", "7"]


def test_under_a_lone_heading_a_comma_is_part_of_the_name():
    assert read_names('Name\nLee, Ann\n"Roth, Zoë"') == ["Lee, Ann", "Roth, Zoë"]


@pytest.mark.parametrize(
    "data, why",
    [
        (b"Ann,7B\nBo,7B", "Line 1 has several columns"),
        (b"Name,Class\nLee, Ann,7B", "Line 2 has more columns"),
        (b"Ann\n" + b"x" * 41, "Line 2: A name has at most 40"),
        ("Zoë".encode("cp1252"), "not UTF-8"),
        ("Ann".encode("utf-16"), "not UTF-8"),
        (b"Name\n", "no names"),
    ],
)
def test_an_unclear_list_is_refused_with_the_cause(data, why):
    with pytest.raises(UserError, match=why):
        read_names(decode(data))


def test_two_of_one_name_are_told_apart(room):
    host = room.owner()
    host.ok("POST", "/api/players", names="Anna\nanna\nAnna")

    assert [player["name"] for player in host.get("/api/players")["players"]] == ["Anna", "anna 2", "Anna 3"]
