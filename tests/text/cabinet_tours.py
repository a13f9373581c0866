"""Ways through the cabinet that pass every screen between the games."""

from concurrent.futures import Future
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from arcade import MS, SECOND, Frame, Game, Phase
from arcade.api.settings import settings_of
from arcade.bridges.homey.mode import HomeyMode
from arcade.drivers.audio import sound_cards
from arcade.drivers.layout.pictures import without_picture
from arcade.runtime.door import Controls
from arcade.screens.failure import Unloaded
from arcade.services.health import STORE
from arcade.services.night import POINTS
from arcade.services.people import LISTED
from arcade.services.scores import VenueScore
from arcade.web.settings.live_test import Trying
from tests.play import leave, play_ball, to_the_menu
from tests.text.game_tours import CASTLE

FEW_PARTS = "defaults = false\nlcd = true\ninputs = {{ {} }}\n"
TABLE = "launch = 5, drain = 6, target1 = 7, target2 = 8, target3 = 12, target4 = 13"
NAMES = ["ZOË", "김민준", "MAXIMILIANE", "JOSÉ", "AL"]  # in capitals, so that they are not taken for English


def tour_the_menu_and_the_options(walker):
    with walker.cabinet() as bench:
        for game in bench.machine.services.plays.games:
            walker.go_to(game.title)
            walker.press("yellow")
            seen = set()
            while (option := bench.machine.scene.items()[bench.machine.scene.index]) not in seen:
                seen.add(option)
                bench.tap(*["green"] * len(option.offered))
                bench.tap(*["green"] * (option.name == "mode"), "blue")  # Yut's referee has more options
            walker.press("yellow")
        walker.go_to("High scores")
        walker.press("green", "yellow")
        bench.wait(100 * SECOND)


def tour_scores_and_names(walker):
    with walker.cabinet() as bench:
        services = bench.machine.services
        for skip, strikes in (("black", 1), ("green", 3)):
            play_ball(bench, *["target1"] * strikes)
            bench.wait(6 * SECOND)
            walker.press("blue", "green", "yellow", "green", "green", skip)
            leave(bench)
        services.scores.people.enrol(NAMES, LISTED)
        play_ball(bench, "target2")
        bench.wait(6 * SECOND)
        walker.press("blue", "blue", "blue", "green")
        leave(bench)
        walker.go_to("Who plays?")
        walker.press("green", "green", *["blue"] * (len(NAMES) + 3), "green", "yellow")
        for game in services.plays.games:
            rules = [setting.rule(_other_than(setting)) for setting in settings_of(game).values()]
            rules = [rule for rule in rules if rule]
            for key in (*rules, " ".join(rules), *["table=CASTLE"] * (game.name == "pinball")):
                services.scores.venue[game.name, key] = [VenueScore("GARAGE", NAMES[2], 1_234_500)] * 2
        walker.go_to("High scores")
        walker.press("green")
        walker.page_through()


def tour_the_day(walker):
    with walker.cabinet() as bench:
        for entry in ("Close the day", "Carry on the last day"):
            play_ball(bench, "target1")
            to_the_menu(bench)
            walker.go_to("High scores")
            walker.press("green")
            walker.page_through()
            walker.press("yellow")
            walker.go_to("Service")
            walker.press("green")
            walker.go_to(entry)
            walker.press("green", "blue", "green")
            bench.wait(10 * SECOND)


def _other_than(setting):
    others = [choice for choice in setting.choices if choice != setting.default]
    return others[0] if others else setting.default + 1 if type(setting.default) is int else setting.default


def tour_signing_with_no_black_button(walker):
    with walker.cabinet(None, FEW_PARTS.format(f"{TABLE}, red = 16, green = 17, blue = 18")) as bench:
        play_ball(bench, "target1")
        bench.wait(6 * SECOND)


def tour_cabinets_with_few_buttons(walker):
    with walker.cabinet(None, FEW_PARTS.format(f"{TABLE}, start = 16, blue = 17")) as bench:
        play_ball(bench, "target1")
        bench.wait(6 * SECOND)
        walker.press("start", "start", "start")
        bench.wait(70 * SECOND)
        walker.go_to("Service")
        walker.press("start")
        walker.go_to("Volume")
        walker.press("start")
    for inputs in ("red = 5, blue = 6", "red = 5, blue = 6, start = 7", "start = 7"):
        with walker.cabinet(None, FEW_PARTS.format(inputs) + "oled = true"):
            pass
    with walker.cabinet("yut", "inputs.yellow = false"):
        walker.press("black")


def tour_a_party_night(walker):
    with walker.cabinet() as bench:
        bench.machine.services.seating.nights.begin(POINTS, ["moles", "pinball"], NAMES, tries=1, seats=4)
        bench.machine.go(bench.machine.flow.home())
        walker.press("yellow", "blue", "green", "green")
        bench.until(lambda: bench.scores)
        bench.wait(100 * SECOND)
        walker.press("green")
        bench.machine.services.seating.nights.end()
        bench.machine.redraw()
        bench.wait(SECOND)


def tour_a_group_that_is_one_short(walker):
    with walker.cabinet() as bench:
        bench.machine.services.seating.nights.begin(POINTS, ["moles"], NAMES[:3], tries=1, seats=2)
        bench.machine.go(bench.machine.flow.home())
        walker.press("green")
        bench.until(lambda: bench.scores)
        bench.wait(100 * SECOND)
        walker.press("blue")


def tour_a_saved_game(walker):
    for game, config in (
        ("yut", ""),
        ("pinball", FEW_PARTS.format(TABLE)),
        ("pinball", FEW_PARTS.format(f"{TABLE}, green = 16, red = 17")),
        ("yut", FEW_PARTS.format("black = 5, blue = 6, red = 7") + 'oled = true\ngames.yut.mode = "referee"'),
    ):
        with TemporaryDirectory() as folder:
            with walker.cabinet(game, config, state_dir=Path(folder)) as bench:
                walker.press(*["launch"] * (game == "pinball"))
            with walker.cabinet(None, config, state_dir=Path(folder)) as bench:
                walker.press(*["red"] * ("red" in bench.board.inputs))
                if not config:
                    leave(bench)
                    walker.go_to("Yut Nori")


def tour_the_movers(walker):
    with walker.cabinet(None, "coils.kicker = 3") as bench:
        walker.go_to("Service")
        walker.press("green")
        walker.go_to("Test movers")
        walker.press("green", "green")
        bench.machine.services.health.faults["coils"] = ""
        walker.press("blue")


def tour_the_service_menu(walker):
    card = sound_cards.Card(**dict.fromkeys(sound_cards.Card._fields, "USB"))
    with patch.object(sound_cards, "cards", lambda: [card]), walker.cabinet() as bench:
        services = bench.machine.services
        services.switch_off = lambda: None
        walker.go_to("Service")
        walker.press("green")
        walker.page_through()
        walker.go_to("Test outputs")
        walker.press("green")
        walker.page_through()
        bench.machine.scene.index = next(
            n for n, s in enumerate(bench.machine.scene.test.steps.values()) if s.frame.picture
        )
        walker.press("green")
        bench.wait(3 * SECOND)
        walker.press("yellow")
        walker.go_to("Sound card")
        walker.press("green", "blue", "green")
        for _ in ("working", "broken"):
            walker.press("green")
            services.health.faults["audio"] = ""
        walker.press("green", "yellow")
        walker.go_to("Volume")
        walker.press("green", "red", "green", "yellow")
        del services.health.faults["audio"]
        for volume, muted in ((50, True), (0, False), (50, False)):
            services.sound.volume = volume
            services.sound.mute(muted)
            walker.go_to("Sound card")
            with patch.object(type(bench.machine.config.menu.quiet_hours), "covers", lambda *_: True):
                walker.press("green", "yellow")
        walker.go_to("Scoreboard")
        walker.press("green")
        services.scoreboard.address = lambda: "http://192.168.178.123:8080/"
        services.scoreboard.new_code = lambda: "480916"
        walker.go_to("Owner's code")
        walker.press("green", "yellow")
        services.scoreboard.gives_codes = lambda: False
        walker.page_through()
        walker.go_to("Shut down")
        walker.press("green", "blue", "green", "yellow")
        walker.go_to("Test inputs")
        walker.press("green", "red")
    with walker.cabinet(None, FEW_PARTS.format("green = 5, blue = 6") + "audio = false") as bench:
        bench.machine.go(bench.machine.flow._service_menu())
        walker.press("blue", "green")
    with walker.cabinet(None, CASTLE) as bench:
        bench.machine.go(bench.machine.flow._service_menu())
        walker.press("green", "red")
    with walker.cabinet(None, 'owner.button_code = "red red blue green"') as bench:
        bench.machine.go(bench.machine.flow._service_menu())
        bench.wait(MS)
        walker.go_to("Clear scores")
        for _ in range(3):
            walker.press("green", *["red"] * 4)
            bench.wait(2 * SECOND)


def tour_clearing_and_restoring(walker):
    with walker.cabinet() as bench, patch.object(type(bench.machine.services.scores), "can_bring_back", True):
        scores = bench.machine.services.scores
        bench.machine.go(bench.machine.flow._service_menu())
        bench.wait(MS)
        for entry in ("Clear scores", "Restore scores"):
            for outcome in (0, 12, OSError()):
                future = Future()
                scores.clear = scores.bring_back = lambda future=future: future
                walker.go_to(entry)
                walker.press("green", "blue", "green")
                (future.set_exception if isinstance(outcome, OSError) else future.set_result)(outcome)
                walker.press("blue", "yellow")


class Broken(Game):
    name, title, needs = "broken", "R2-D2", ("green", "picture")

    def handle(self, event, now):
        return Phase("on") if now.time == 0 else 1 / 0

    def view(self, now):
        return without_picture(Frame(picture=["#"]))


def tour_troubles_and_remote_control(walker):
    with walker.cabinet(Broken, strict=False) as bench:
        machine, health = bench.machine, bench.machine.services.health
        bench.wait(SECOND)
        walker.press("green")
        bench.wait(2 * SECOND)
        controls = Controls(machine)
        for scene in (Unloaded("R2.PY", True), HomeyMode(controls, None, print), Trying(controls)):
            machine.go(scene)
            bench.wait(MS)
        health.disk_forgets = True
        machine.go(machine.flow.home())
        walker.press("blue")
        health.needs_reboot = True
        walker.press("blue")
        health.faults[STORE] = ""
        walker.press("blue")
    with walker.cabinet("yut") as bench:
        bench.machine.services.health.faults[STORE] = ""
        walker.press("black")
