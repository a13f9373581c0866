import errno

import pytest

from arcade import MS, SECOND, spell
from arcade.runtime.door import Controls, Refused
from arcade.storage import schema
from tests.play import go_to, leave, play_ball, to_the_menu
from tests.storage.troubles import full_disk, run_sql


def files(folder):
    return {
        path: (path.stat().st_mtime_ns, path.read_bytes()) for path in folder.rglob("*") if path.is_file()
    }


def test_the_high_score_outlives_the_daemon(bench, used):
    table = bench(state_dir=used.parent)
    play_ball(table)

    assert table.text.startswith("Score: 20 High: 120")


def test_a_score_beyond_64_bits_is_kept_exactly(bench, cli, tmp_path):
    table = bench(state_dir=tmp_path)
    for score in (2**70, 10**400 + 1):
        table.machine.store.add("pinball", "", "red", score, False)
    table.wait(0)

    assert cli("scores", "--state-dir", tmp_path)[1].split()[3::4] == [str(10**400 + 1), str(2**70)]


def test_an_idle_cabinet_writes_nothing(bench, used):
    before = files(used.parent)
    menu = bench(state_dir=used.parent, config="oled = false\narduino = false")
    menu.tap("blue", "red", "target1")
    menu.wait(3600 * SECOND)

    assert files(used.parent) == before


def test_the_game_s_thread_never_touches_the_disk(bench, tmp_path):
    table = bench(state_dir=tmp_path)
    workers, table.machine.workers = table.machine.workers, []
    play_ball(table, "target1")
    assert (table.scores, files(tmp_path)) == ([120], {})

    table.machine.workers = workers
    table.wait(0)
    assert len(files(tmp_path)) == 2


def test_an_interrupted_yut_game_is_offered_again_with_its_undo(bench, tmp_path):
    bench("yut", state_dir=tmp_path, players=3).tap("black", "blue", "black", "blue", "blue")
    yut = bench(state_dir=tmp_path)
    assert yut.text.startswith("Carry on? Yut Nori")

    yut.tap("green")
    assert (yut.lamps, yut.digits) == (["green"], spell("120 "))
    yut.tap("yellow")
    assert yut.digits == spell("110 ")


def test_a_restart_keeps_the_offer_and_red_forgets_it(bench, tmp_path):
    with bench("yut", state_dir=tmp_path) as yut:
        yut.tap("black", "blue")
    offer = bench(state_dir=tmp_path)
    assert offer.text.startswith("Carry on?")
    offer.tap("red", "blue")

    assert bench(state_dir=tmp_path).text.startswith("Simon Says")


def test_holding_black_at_the_offer_goes_to_the_menu_and_forgets_nothing(bench, tmp_path):
    bench("yut", state_dir=tmp_path).tap("black", "blue")
    leave(offer := bench(state_dir=tmp_path))

    assert offer.text.startswith("Simon Says")
    assert bench(state_dir=tmp_path).text.startswith("Carry on?")


def test_the_end_of_another_game_leaves_a_saved_game_alone(bench, tmp_path):
    bench("yut", state_dir=tmp_path).tap("black", "blue")
    with bench("pinball", state_dir=tmp_path, balls=2) as table:
        play_ball(table)
        play_ball(table)
        to_the_menu(table)

    assert bench(state_dir=tmp_path).text.startswith("Carry on? Yut Nori")


def test_a_dark_cabinet_can_be_taken_and_its_game_is_saved(bench, tmp_path):
    table = bench("pinball", state_dir=tmp_path, balls=2)
    play_ball(table, "target1")
    for _ in ("between balls", "at the offer"):
        with pytest.raises(Refused):
            Controls(table.machine).start_game("simon")
        table.wait(700 * SECOND)
        Controls(table.machine).start_game("simon")
        table.close()
        table = bench(state_dir=tmp_path)
    leave(table)  # the offer of Simon, which was saved last
    go_to(table, "Pinball").tap("green")
    table.wait(SECOND)
    table.tap("green")
    play_ball(table, "target1")

    assert table.scores == [120 + 220]


def test_a_finished_yut_game_is_not_offered(bench, tmp_path):
    yut = bench("yut", state_dir=tmp_path)
    yut.tap("black", "blue")
    leave(yut)
    yut.until(lambda: yut.scores)

    assert bench(state_dir=tmp_path).text.startswith("Simon Says")


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"rubbish" * 999),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 16_384),
        lambda path: run_sql(path, "DROP TABLE memory"),
        lambda path: run_sql(path, "UPDATE memory SET json = '{'"),
        lambda path: run_sql(path, "UPDATE memory SET json = '5'"),
        lambda path: run_sql(path, "UPDATE scores SET score = 'x'"),
        lambda path: run_sql(path, "UPDATE scores SET rank_key = 'x'"),
    ],
    ids=["rubbish", "cut short", "bad pages", "no table", "bad JSON", "wrong shape", "bad score", "bad rank"],
)
def test_a_damaged_store_is_set_aside_and_the_games_run(bench, cli, used, damage):
    damage(used)
    damaged = used.read_bytes()
    (earlier := used.with_name("arcade.db.damaged-1")).write_text("an earlier one")
    table = bench(state_dir=used.parent)
    play_ball(table, "target1", "target2")

    assert used.with_name("arcade.db.damaged-2").read_bytes() == damaged
    assert earlier.read_text() == "an earlier one"
    assert " 220 " in cli("scores", "--state-dir", used.parent)[1]


def test_damage_while_running_keeps_the_tables(bench, cli, used):
    table = bench(state_dir=used.parent)
    used.write_bytes(b"rubbish" * 999)
    assert "cannot be read" in cli("scores", "--state-dir", used.parent)[2]
    play_ball(table)

    assert cli("scores", "--state-dir", used.parent)[1].split()[3::4] == ["120", "20"]


def test_a_store_from_a_newer_release_is_left_untouched(bench, cli, used):
    run_sql(used, "PRAGMA user_version = 99")
    before = used.read_bytes()
    table = bench(state_dir=used.parent)
    play_ball(table)

    assert "Scores are not kept!" in table.text
    assert (used.read_bytes(), list(used.parent.glob("*.db*"))) == (before, [used])
    assert "newer release" in cli("scores", "--state-dir", used.parent)[2]


def test_a_later_migration_runs_once_and_keeps_the_scores(bench, used, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "CREATE TABLE later (x)"])
    for _ in range(2):
        table = bench(state_dir=used.parent)
        play_ball(table)
        assert table.text.startswith("Score: 20 High: 120")


def test_on_a_full_disk_play_goes_on_and_the_scores_land_when_there_is_room(bench, kept, used, caplog):
    table = bench(state_dir=used.parent)
    with full_disk():
        play_ball(table, "target1", "target2")
        assert table.text.startswith("Score: 220 High: 220 New record! Scores are not kept!")
        table.wait(3 * SECOND)
    assert kept() == [120]
    table.wait(SECOND)

    assert ("not kept" in table.text, kept()) == (False, [220, 120])
    assert caplog.text.count("the score store is not working") == 1


def test_with_nowhere_to_write_the_menu_says_so_and_play_goes_on(bench, tmp_path):
    (tmp_path / "file").touch()
    table = bench(state_dir=tmp_path / "file" / "state")
    assert "Scores are not kept!" in table.text

    for _ in range(20):
        play_ball(table, "target1")
    assert table.text.startswith("Score: 120")


def test_a_recording_that_a_full_disk_cut_short_is_mended(bench, cli, monkeypatch):
    table = bench()
    table.tap("launch")
    [path] = table.state_dir.glob("recordings/*")

    def cut_short(descriptor):
        with path.open("a") as file:
            file.write('{"ms": 20')
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", cut_short)
        table.wait(950 * MS)
        table.tap("drain")
    assert path.read_text().endswith('{"ms": 20')
    table.wait(SECOND)

    assert cli("replay", path)[1].endswith('"scores": [10]}\n')
