"""A change is in use at once, unless it moves a pin or a part, and is checked with no other process."""

import subprocess
from pathlib import Path

import pytest

from arcade import MS, SECOND
from arcade.names import UserError
from tests.settings.live import beep

QUIZ = b"question,right,wrong\nWho built it?,We did,Nobody\n"
CASTLE = (Path(__file__).parents[2] / "examples/tables/castle.toml").read_bytes()


@pytest.fixture(autouse=True)
def no_other_process(monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")


def test_the_menu_follows_the_language_and_the_games(live):
    cabinet = live("")
    assert "Simon" in cabinet.text

    cabinet.save({"language": "de", "games.simon": False, "owner.button_code": "red red red blue"})

    assert ("Simon" in cabinet.text, "Grün" in cabinet.text) == (False, True)
    assert cabinet.services.button_code.accepts(["red", "red", "red", "blue"])
    assert not cabinet.settings.awaits_restart


def test_a_game_in_play_keeps_its_rules_and_its_timing_and_the_next_has_the_new(live):
    cabinet = live("")
    cabinet.tap("launch")

    cabinet.save({"games.pinball.balls": 5, "timing.hold_ms": 500, "timing.release_ms": 50})

    cabinet.hold("black", SECOND)
    assert cabinet.machine.scene.balls == 1
    cabinet.hold("black", 2100 * MS)
    cabinet.wait(SECOND)
    cabinet.machine.go(cabinet.services.plays.new_game(cabinet.game("pinball")))
    assert (cabinet.machine.scene.balls, cabinet.services.recordings.debounce.release) == (5, 50 * MS)
    cabinet.hold("black", 700 * MS)
    assert not cabinet.services.plays.playing


def test_an_uploaded_quiz_is_the_next_one_played(live):
    cabinet = live("")

    cabinet.editor.add_file("games.quiz.questions", "Ours.csv", QUIZ)
    cabinet.wait(0)

    cabinet.machine.go(cabinet.services.plays.new_game(cabinet.game("quiz")))
    cabinet.until(lambda: "Who built it?" in cabinet.text or cabinet.tap("red"))


def test_the_speaker_reads_its_sounds_afresh_after_an_upload(live, monkeypatch):
    from arcade.drivers.audio import driver, mixing_speaker

    folders = []

    class Player:
        def __init__(self, clock, folder):
            folders.append(folder)

        def update(self, state): ...
        def close(self): ...

    monkeypatch.setattr(mixing_speaker, "MixingSpeaker", Player)
    cabinet = live("")
    speaker = driver.Speaker(cabinet.machine.config, cabinet.machine.clock)
    for change in (
        dict,
        *[lambda n=n: cabinet.editor.add_sound("win.wav", beep(n)) for n in (400, 800)],
        dict,
    ):
        change()
        cabinet.wait(0)
        speaker.update(cabinet.board.speaker.programme)

    assert folders == [None, *[cabinet.path.with_name("sounds")] * 2]


@pytest.mark.parametrize("wiring", [{"inputs.red": 14}, {"lcd": True}, {"oled": False}, {"lamps.red": False}])
def test_a_pin_or_a_part_waits_for_a_restart_but_the_rest_of_its_change_does_not(live, wiring):
    cabinet = live("")

    cabinet.save(wiring | {"audio.volume": 15})

    assert (cabinet.settings.awaits_restart, cabinet.services.sound.volume) == (True, 15)
    assert not (cabinet.state_dir / "last-good.toml").read_text()


def test_one_cabinets_change_is_no_others_default(live, editor):
    live("").save({"menu.dark_s": 5, "audio.volume": 5})

    fresh = editor().settings.config()

    assert (fresh.menu.dark_s, fresh.audio.volume) == (600, 70)


def test_a_table_that_lacks_switches_gets_one_message_and_an_offer_of_free_pins(editor):
    owner = editor()
    table = b"[switches.moat]\npoints = 1\n[switches.gate]\npoints = 2\n"

    with pytest.raises(UserError) as refusal:
        owner.add_file("games.pinball.table", "ours.toml", table)
    assert str(refusal.value) == "This table needs switches or lamps that are not fitted: moat, gate."

    owner.add_file("games.pinball.table", "ours.toml", table, add_parts=True)
    inputs = owner.settings.check().config.inputs
    assert {f"inputs.{name}": inputs[name].source.gpio for name in ("moat", "gate")} == refusal.value.rest


def test_a_table_that_needs_more_pins_than_are_free_is_told_so_once(editor):
    with pytest.raises(UserError, match="Add them under Switches") as refusal:
        editor().add_file("games.pinball.table", "castle.toml", CASTLE, add_parts=True)

    assert len(refusal.value.problems) == 1


def test_a_tables_sound_is_asked_for_by_name_and_cannot_be_removed_from_under_it(editor):
    owner, table = editor(), b'[switches.target1]\npoints = 1\nsound = "gong.wav"\n'

    with pytest.raises(UserError) as refusal:
        owner.add_file("games.pinball.table", "ours.toml", table)
    assert "lacks: gong.wav. Upload them under Sound" in str(refusal.value)
    assert "/" not in str(refusal.value)

    owner.add_sound("Gong.wav", beep())
    owner.add_file("games.pinball.table", "ours.toml", table)
    with pytest.raises(UserError, match=r"gong\.wav"):
        owner.remove_sound("Gong.wav")


def test_an_added_game_that_trips_over_an_upload_only_has_it_refused(editor):
    owner = editor('games.folder = "games"')
    (games := owner.path.with_name("games")).mkdir()
    (games / "words.py").write_text(
        "from arcade import File, Frame, Game\n"
        "class Words(Game):\n"
        "    name, title = 'words', 'Words'\n"
        "    words = File(lambda text: text.split()[1], '')\n"
        "    def handle(self, event, now): ...\n"
        "    def view(self, now): return Frame()\n"
    )

    with pytest.raises(UserError, match="IndexError"):
        owner.add_file("games.words.words", "few.csv", b"one")
    owner.add_file("games.words.words", "more.csv", b"one two")

    assert [path.name for path in owner.path.parent.glob("*.csv")] == ["more.csv"]


def test_an_empty_table_is_refused(editor):
    with pytest.raises(UserError, match="this table is empty"):
        editor().add_file("games.pinball.table", "ours.toml", b"# To come")
