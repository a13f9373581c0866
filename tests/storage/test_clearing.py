import shutil

from arcade import SECOND
from tests.play import go_to, play_ball, to_the_menu
from tests.storage.test_releases import RELEASE
from tests.storage.troubles import full_disk, locked


def confirm(menu, entry):
    to_the_menu(menu)
    go_to(menu, "Service").tap("green")
    go_to(menu, entry).tap("green", "blue", "green")
    return menu.text


def backups(store):
    return sorted(path.name for path in store.parent.glob("arcade.db.*"))


def test_on_a_full_disk_nothing_is_cleared_and_the_screen_says_so(bench, kept, used):
    menu = bench(state_dir=used.parent)
    with full_disk():
        said = confirm(menu, "Clear scores")
    menu.wait(5 * SECOND)

    assert (said.startswith("Not cleared"), kept(), backups(used)) == (True, [120], [])
    assert menu.machine.services.scores.best(("pinball", "")) == 120


def test_a_reader_who_stays_leaves_the_scores_as_they_were_and_no_backup(bench, kept, used):
    menu, before = bench(state_dir=used.parent), kept()
    with locked(used, "DEFERRED"):
        assert confirm(menu, "Clear scores").startswith("Not cleared")
    menu.wait(SECOND)

    assert (kept(), backups(used)) == (before, [])


def test_cleared_scores_come_back_beside_the_later_ones_even_after_a_restart(bench, kept, used):
    with bench(state_dir=used.parent) as menu:
        confirm(menu, "Clear scores")
        assert confirm(menu, "Clear scores").startswith("No scores to clear")
    with bench(state_dir=used.parent) as table:
        play_ball(table)
        confirm(table, "Clear scores")
    play_ball(table := bench(state_dir=used.parent), "target1")

    assert confirm(table, "Restore scores").startswith("Scores restored: 2")
    assert (kept(), backups(used)) == ([120, 120, 20], [])
    assert [row.id for row in table.machine.store.top("pinball", "")] == [1, 3, 2]  # the earlier wins the tie


def test_a_backup_of_release_1_comes_back_although_its_ids_are_taken(bench, kept, used):
    shutil.copy(RELEASE / "scorekeeper.db", used.with_name("arcade.db.backup-1"))
    confirm(table := bench(state_dir=used.parent), "Restore scores")
    to_the_menu(table)
    play_ball(table)

    assert kept() == [600, 600, 6630, 120, 20, 3]


def test_a_backup_that_a_power_cut_left_beside_its_scores_doubles_none(bench, kept, used):
    shutil.copy(used, used.with_name("arcade.db.backup-1"))
    confirm(bench(state_dir=used.parent), "Restore scores")

    assert kept() == [120]
