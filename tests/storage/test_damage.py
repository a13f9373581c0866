from random import Random

import pytest

from arcade import SECOND
from arcade.storage import keeper
from tests.play import play_ball
from tests.storage import flips
from tests.storage.troubles import run_sql


@pytest.fixture
def many(bench, tmp_path):
    """A store of several pages, with the scores 1001 to 1300 in that order."""
    with bench(state_dir=tmp_path) as table:
        for score in range(1001, 1301):
            table.machine.store.add("pinball", "", "red", score, False)
    return tmp_path / "arcade.db"


def test_after_any_flipped_bit_the_cabinet_boots_and_keeps_the_next_score(tmp_path):
    shares = flips.sweep(tmp_path, lambda bits: Random(1).sample(range(bits), 40))

    assert sum(shares) / len(shares) >= 0.9


@pytest.mark.parametrize("byte", [0, 16, 18, 19, 20, 31, 39, 47, 55, 59, 60, 63, 100, 4000])
def test_a_flipped_bit_in_the_header_or_the_schema_costs_no_score(tmp_path, byte):
    assert flips.sweep(tmp_path, lambda bits: [byte * 8 + 2]) == [1]


@pytest.mark.parametrize(
    "change",
    ["score = '1p0'", "score = '9999'", "rank_key = 'x'", "initials = CAST(x'41ff' AS TEXT)", "game = x'00'"],
)
@pytest.mark.parametrize("victim", [1001, 1300], ids=["last", "first"])
def test_a_bad_row_costs_that_row_alone(bench, kept, caplog, many, change, victim):
    run_sql(many, f"UPDATE scores SET {change} WHERE score = '{victim}'")
    others = [score for score in range(1300, 1000, -1) if score != victim]
    assert kept() == others
    assert "is damaged" in caplog.text

    play_ball(bench(state_dir=many.parent))
    caplog.clear()
    assert (kept(), caplog.text) == ([*others, 20], "")


def test_a_ruined_inner_page_costs_no_score(bench, kept, many):
    data = many.read_bytes()
    many.write_bytes(data[:4096] + b"\xff" * 4096 + data[8192:])
    bench(state_dir=many.parent)

    assert kept() == list(range(1300, 1000, -1))


def test_a_large_store_is_checked_only_after_the_start(bench, many, monkeypatch):
    monkeypatch.setattr(keeper, "LARGE", 1000)
    run_sql(many, "UPDATE scores SET score = 'x', played_at = '2020' WHERE id = 1")  # no query meets it
    menu = bench(state_dir=many.parent)
    assert not many.with_name("arcade.db.damaged-1").exists()

    menu.wait(30 * SECOND)
    assert run_sql(many, "SELECT count(*) FROM scores") == [(299,)]


@pytest.mark.parametrize(
    "change", ["replace(json, 'value', 'walue')", "'[1]'", "replace(json, '8', '[8]')", "CAST(x'ff' AS TEXT)"]
)
def test_a_bad_choice_gives_the_default_and_costs_nothing_else(bench, kept, used, change):
    with bench(state_dir=used.parent) as menu:
        menu.tap("yellow", "green")
        assert menu.text.startswith("Length 8")
    run_sql(used, f"UPDATE memory SET json = {change} WHERE key = 'chosen.simon.length'")
    menu = bench(state_dir=used.parent)
    menu.tap("yellow")

    assert (menu.text.startswith("Length Endless"), kept()) == (True, [120])


@pytest.mark.parametrize("old", ['"options"', '"facts"', '"scorekeeper"', '"format": 1'])
def test_a_bad_saved_game_is_not_offered(bench, tmp_path, old):
    with bench("yut", state_dir=tmp_path) as yut:
        yut.tap("black", "blue")
    new = old.replace("1", "9").replace("s", "z")
    run_sql(tmp_path / "arcade.db", f"UPDATE memory SET json = replace(json, '{old}', '{new}')")

    assert bench(state_dir=tmp_path).text.startswith("Simon Says")


def test_a_long_saved_game_is_salvaged_too(bench, many):
    facts = {"moves": list(range(5000))}
    with bench(state_dir=many.parent) as menu:
        menu.machine.store.remember("long", facts)
    many.write_bytes(b"rubbish" + many.read_bytes()[7:])

    assert bench(state_dir=many.parent).machine.store.recall("long") == facts


@pytest.mark.parametrize("harm", [lambda path: path.write_bytes(b""), lambda path: path.unlink()])
def test_a_store_that_is_emptied_while_running_gets_the_tables_back(bench, kept, used, harm):
    table = bench(state_dir=used.parent)
    harm(used)
    play_ball(table)

    assert kept() == [120, 20]
