"""A list of names, as people type it and as spreadsheets save it."""

import pytest

from arcade.names import UserError
from arcade.web.scoreboard.name_list import read_names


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
        "Surname,First names\nLee,Ann\nRoth,Zoë",
        "Student First Name,Student Last Name\nAnn,Lee\nZoë,Roth",
        "Name,First name\nAnn Lee,Ann\nZoë Roth,Zoë",
        "Name,Surname\nAnn,Lee\nZoë,Roth",
        "Student,First name,Last name\nal7,Ann,Lee\nzr2,Zoë,Roth",
        "Student,Name\n1001,Ann Lee\n1002,Zoë Roth",
        "Vorname;Name;;Vorname;Name\nAnn;Lee;;Zoë;Roth",
        "Nr.;Schüler/in\n1;Ann Lee\n2;Zoë Roth\n;Durchschnitt",
        "Name,Mark\nAnn Lee,2\nName,Mark\nZoë Roth,3\nAverage,2.5",
        "Class 7B\nName\nAnn Lee\nZoë Roth",
        "Class 7B,\nPupil,Role\nAnn Lee,Student\nZoë Roth,Player",
    ],
)
def test_each_form_gives_the_same_names(text):
    assert read_names(text) == ["Ann Lee", "Zoë Roth"]


def test_a_name_may_be_a_number_or_have_a_comma_in_quotes():
    assert read_names('"Lee, Ann"\n7\n') == ["Lee, Ann", "7"]


def test_under_a_lone_heading_a_comma_is_part_of_the_name():
    assert read_names('Name\nLee, Ann\n"Roth, Zoë"') == ["Lee, Ann", "Roth, Zoë"]


def test_a_korean_name_has_the_family_first():
    assert read_names("번호,성,이름\n1,김,민준\n2,이,서연") == ["김민준", "이서연"]


@pytest.mark.parametrize(
    "text", ["Ann\nPlayer\nBo", "1,Ann\n2,Player\n3,Bo", "Name\nAnn\nPlayer\nBo", "Ann, Player, Bo"]
)
def test_a_guest_may_be_called_player(text):
    assert read_names(text) == ["Ann", "Player", "Bo"]


@pytest.mark.parametrize(
    "text, why",
    [
        ("Ann,7B\nBo,7B", "Which columns hold the names. Put the one heading Name"),
        ("No.,Nom\n1,Ann\n2,Bo", "Which columns"),
        ("Student,Name\nal7,Ann", "Which columns"),
        ("Name (pupil),Name (parent)\nAnn,Mrs Lee", "Which columns"),
        ("번호,성명,성\n1,김민준,남", "Which columns"),
        ("Student,ID,Section", "no names"),
        ("Student,Called\n1001,Ann", "Which columns"),
        ("Ann\nBo\nName\nCy", "On which line"),
        ("Pupil 1\nPlayer\nBo", "On which line"),
        ("Name,Class\nAnn,7B\nNo.,Name\n1,Bo", "On which line"),
        ("Name,Class\nLee, Ann,7B", "Line 2: It has more columns"),
        ("Ann\n" + "x" * 41, "Line 2: A name has at most 40"),
        ('"Ann\nBo', 'Line 1: A " is out of place'),
        ("Name\n", "no names"),
        ("", "no names"),
    ],
)
def test_an_unclear_list_is_refused_with_the_cause(text, why):
    with pytest.raises(UserError, match=why):
        read_names(text)


def test_two_of_one_name_are_told_apart(room):
    host = room.owner()
    host.ok("POST", "/api/players", names="Anna\nanna\nAnna")

    assert [player["name"] for player in host.get("/api/players")["players"]] == ["Anna", "anna 2", "Anna 3"]
