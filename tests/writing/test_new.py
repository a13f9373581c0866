import pytest


def test_it_overwrites_nothing_and_writes_both_files_or_neither(cli, dash):
    dash.unlink()
    (test := dash.with_name("test_dash.py")).write_text("mine")
    status, _, errors = cli("new", "dash")

    assert (status, "test_dash.py is already there" in errors) == (1, True)
    assert (dash.exists(), test.read_text()) == (False, "mine")


@pytest.mark.parametrize(
    ("typed", "name", "title"),
    [("Space-Race.py", "space_race", "Space Race"), ("game", "game", "Game"), ("none", "none", "None")],
)
def test_a_name_is_taken_as_it_is_typed(bench, cli, dash, typed, name, title):
    assert cli("new", typed)[0] == 0
    game = bench(name, config=f'games.folder = "{dash.parent}"')

    assert (game.machine.scene.title, game.text[:5]) == (title, "start")


@pytest.mark.parametrize(
    "name", ["2fast", "../up", "", "größe", "random", "pytest", "simon", "class", "test_it"]
)
def test_a_name_that_would_not_work_is_refused(cli, dash, name):
    assert cli("new", name)[0] == 1
    assert sorted(path.name for path in dash.parent.iterdir()) == ["dash.py", "test_dash.py"]
