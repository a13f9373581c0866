"""Power cuts, a failing card, replays and backups pay nothing again."""

import shutil
from itertools import count

import pytest

from arcade import SECOND
from arcade.cli import main
from tests.prizes.stall import STALL, SWEET, given, throw
from tests.storage.troubles import full_disk


@pytest.fixture
def cut(bench, tmp_path):
    """Starts a cabinet on what another's card holds at this instant."""
    numbers = count()

    def cut(stall):
        (folder := tmp_path / str(next(numbers))).mkdir()
        if stall.machine.store.path.exists():
            shutil.copy(stall.machine.store.path, folder)
        return bench(config=STALL, state_dir=folder)

    return cut


@pytest.fixture
def one_ball_left(bench):
    stall = bench("throws", config=STALL, balls=2)
    stall.tap("target1")
    stall.wait(SECOND)
    return stall


def test_the_card_has_forgotten_the_game_before_its_prize_is_shown_or_moves(one_ball_left, cut):
    stall = one_ball_left
    [keeper] = [worker for worker in stall.machine.workers if worker.name == "the score store"]
    stall.machine.workers.remove(keeper)  # a card that takes its time
    throw(stall, SWEET).wait(2 * SECOND)
    assert stall.scores == [749] and not stall.fired and "sweet" not in stall.text
    assert cut(stall).text.startswith("Carry on?")

    stall.machine.workers.append(keeper)
    stall.until(lambda: stall.fired)
    again = cut(stall)
    assert "A sweet!" in stall.text and "Carry on?" not in again.text
    again.wait(60 * SECOND)
    assert again.fired == []
    assert given(cut(stall)) == {"A sweet!": 1}


def test_a_game_that_is_carried_on_wins_its_prize(one_ball_left, cut):
    again = cut(one_ball_left)
    again.tap("green")

    assert throw(again, SWEET).fired == ["tickets"]


@pytest.mark.parametrize("is_resumed", [False, True])
def test_a_game_that_a_full_card_still_holds_is_paid_only_when_it_is_played_out(
    one_ball_left, cut, is_resumed
):
    stall = cut(one_ball_left) if is_resumed else one_ball_left
    stall.tap(*["green"] * is_resumed)
    with full_disk():
        assert throw(stall, SWEET).text.startswith("No prize: the card is failing")
        stall.wait(10 * SECOND)
    again = cut(stall)
    again.tap("green")
    stall.wait(10 * SECOND)

    assert (stall.fired, given(stall)) == ([], {})
    assert throw(again, SWEET).fired == ["tickets"]


def test_a_card_that_is_full_all_through_a_game_cannot_bring_it_back_so_the_stall_goes_on(bench, cut):
    with full_disk():
        stall = bench("throws", config=STALL, players=2)
        throw(stall, SWEET, SWEET).wait(10 * SECOND)
    assert stall.fired == ["tickets"] * 2
    assert "Carry on?" not in cut(stall).text

    stall.wait(2 * SECOND)
    assert given(cut(stall)) == {"A sweet!": 2}


def test_a_game_that_a_read_only_overlay_brings_back_at_every_start_wins_nothing(one_ball_left, cut):
    again = cut(one_ball_left)
    again.machine.services.health.disk_forgets = True
    again.tap("green")

    assert throw(again, SWEET).fired == []


def test_a_replay_knows_nothing_of_prizes(bench, tmp_path, capsys):
    stall = throw(bench("throws", config=STALL, state_dir=tmp_path), SWEET)
    stall.close()
    [recording] = (tmp_path / "recordings").iterdir()

    assert main(["replay", str(recording)]) == 0
    said = capsys.readouterr().out
    assert "450" in said and "tickets" not in said + recording.read_text()


def test_a_backup_carries_the_counts_once_and_a_restore_moves_nothing(open_room):
    old, new = open_room("throws", config=STALL), open_room(config=STALL)
    throw(old, SWEET)
    backup, owner = old.owner().get("/api/backup"), new.owner()
    for _ in range(2):
        owner.ok("PUT", "/api/backup", backup)
    new.wait(10 * SECOND)

    assert (new.fired, given(new)) == ([], {"A sweet!": 1})
