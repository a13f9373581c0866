"""What games ask for, where it goes, and service mode's say in it."""

import pytest

from arcade import MS, SECOND, Clip, Frame, Game, Over, Press, tune
from arcade.drivers.audio.sound_cards import Card
from arcade.sounds import tunes
from tests.play import go_to

THEME = Clip("theme.ogg", "C4:100 D4:100 E4:100")
POP = Clip("pop.wav", "A5:100")


class Jukebox(Game):
    name, title = "jukebox", "Jukebox"

    def handle(self, event, now):
        match event:
            case Press("red"):
                self.host.effect(POP)
            case Press("yellow"):
                self.host.effect(tunes.VICTORY)
            case Press("green"):
                self.host.music(THEME)
            case Press("blue"):
                self.host.effect(tunes.DUD)
                self.host.play(tune("A3:50"))
                self.host.play(tune("A4:50"))
                self.host.effect(POP)
            case Press("drain"):
                return Over([0])
        return None

    def view(self, now):
        return Frame(["Jukebox"])


def service(bench, title):
    go_to(bench, "Service")
    bench.tap("green")
    go_to(bench, title)
    bench.tap("green")
    return bench


def test_every_effect_of_one_event_is_heard_but_only_its_last_tune(bench):
    game = bench(Jukebox)
    game.tap("blue")

    assert game.sounds == [("speaker", tunes.DUD), ("speaker", tune("A4:50")), ("speaker", POP)]


def test_music_is_not_restarted_comes_back_after_a_mute_and_ends_with_its_game(bench):
    game = bench(Jukebox)
    game.tap("green")
    begun = game.board.speaker.programme.music
    game.tap("green")
    assert (game.board.speaker.programme.music, game.music.name, game.sounds) == (begun, "theme.ogg", [])
    for muted, music in [(True, ()), (False, THEME)]:
        game.machine.services.sound.mute(muted)
        game.tap("launch")
        assert game.music == music
    game.tap("drain")
    assert game.music == ()


def test_on_a_buzzer_a_strike_spares_a_fanfare(bench):
    game = bench(Jukebox, config="audio = false")
    game.tap("yellow", "red")
    game.wait(2 * SECOND)
    game.tap("red")

    assert game.sounds == [("buzzer", tunes.VICTORY), ("buzzer", POP)]


def test_on_a_buzzer_the_musics_notes_loop_and_carry_on_after_an_effect(bench):
    game = bench(Jukebox, config="audio = false")
    game.tap("green")
    game.wait(50 * MS)
    game.tap("red")  # in the place of the second note
    game.wait(120 * SECOND)
    first, second = (notes for _, notes in game.sounds[:2])

    assert first[:7] == tune("A5:100 E4:100 C4:100 D4:100 E4:100 C4:100 D4:100")
    assert set(second) == set(THEME)
    game.tap("drain")
    assert game.sounds[-1] == ("buzzer", ())


def test_the_mute_ends_the_buzzers_tune(bench):
    game = bench(Jukebox, config="audio = false")
    game.tap("yellow")
    game.machine.services.sound.mute(True)
    game.tap("red")

    assert game.sounds == [("buzzer", tunes.VICTORY), ("buzzer", ())]


def test_a_files_name_alone_is_refused_with_what_to_write(bench):
    with pytest.raises(ValueError, match="Clip"):
        bench(Jukebox).machine.scene.host.effect("pop.wav")


def test_the_card_is_wanted_until_the_cabinet_goes_dark(bench):
    menu = bench(config="menu = { attract_s = 5, dark_s = 10 }")
    awake = []
    for _ in range(3):
        awake.append(menu.board.speaker.programme.awake)
        menu.wait(6 * SECOND)
    menu.tap("red")

    assert [*awake, menu.board.speaker.programme.awake] == [True, True, False, True]


def test_the_volume_goes_both_ways_stops_at_each_end_and_is_remembered(bench, tmp_path):
    screen = service(bench(state_dir=tmp_path), "Volume 70%")
    volumes = []
    screen.board.on_sound = lambda source, notes, volume: notes and volumes.append(volume)
    screen.tap(*["blue"] * 4, *["red"] * 11, "blue")

    assert volumes == [80, 90, 100, 100, 90, 80, 70, 60, 50, 40, 30, 20, 10, 10]
    assert service(bench(state_dir=tmp_path), "Volume").text.startswith("Volume 10%")


def test_green_mutes_and_each_silence_has_its_reason(bench):
    screen = service(bench(), "Volume")
    sound = screen.machine.services.sound
    screen.tap("green")
    assert (screen.text.startswith("Volume muted"), sound.why_silent()) == (True, "Sound is muted")
    screen.tap("red")
    assert (screen.text.startswith("Volume 70%"), sound.why_silent()) == (True, "")
    screen.tap(*["red"] * 7)
    assert sound.why_silent() == "The volume is 0"


def test_the_owner_chooses_a_card_and_it_is_remembered(bench, tmp_path, monkeypatch):
    cards = [Card("Device", "USB Audio Device", "USB"), Card("vc4hdmi0", "vc4-hdmi-0", "HDMI")]
    monkeypatch.setattr("arcade.drivers.audio.sound_cards.cards", lambda: cards)
    screen = service(bench(state_dir=tmp_path), "Sound card Automatic")
    screen.tap("red", "green")

    assert screen.text.startswith("vc4hdmi0 vc4-hdmi-0 Chosen")
    assert screen.sounds[-1] == ("speaker", tunes.START)
    assert bench(state_dir=tmp_path).board.speaker.programme.card == "vc4hdmi0"
