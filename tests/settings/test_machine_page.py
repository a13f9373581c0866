"""The page's "Add a machine", in Chromium at a phone's size, with the sensors tripped at a daemon's pins."""

import pytest

from tests.settings.builder import Builder
from tests.settings.owner import PHONE, until

pytestmark = pytest.mark.slow

RED, GREEN, BLACK, LAUNCH, TARGET1, TARGET2 = 5, 6, 12, 13, 23, 24  # the default cabinet's GPIOs
ALLEY = """
from arcade import Frame, Game, Input, Lamp, Press

class Alley(Game):
    name, title = "alley", "Alley"
    cans = Input({"target1": 1}, help="The cans on the shelf.")
    bells = Lamp(["red"])
    total = 0

    def handle(self, event, now):
        if isinstance(event, Press):
            self.total += self.cans.get(event.button, 0)

    def view(self, now):
        return Frame([f"Total {self.total}"], lamps=self.bells if self.total else [])
"""


@pytest.fixture
def builder(cabinet, browser, tmp_path):
    with browser.new_context(**PHONE) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield lambda config="": Builder(cabinet, page, tmp_path, config)
    assert errors == []


def test_an_owner_turns_a_fresh_cabinet_into_a_skee_ball_machine_plays_it_and_undoes_it(builder):
    owner = builder()
    page = owner.page
    owner.tie({TARGET2: False})  # this ring's switch is normally closed
    owner.choose("skee-ball")
    for gpio, rest, worth in ((14, None, 10), (TARGET2, False, 20), (LAUNCH, None, 50)):
        owner.show(gpio, rest).get_by_label("What is it worth?").fill(str(worth))
    owner.next()
    owner.show(15)  # the gutter
    owner.next()
    owner.show(GREEN)
    owner.next()
    page.get_by_label("Title").fill("Skee-ball")
    page.get_by_label("Balls").fill("4")
    page.get_by_label("Switch the other games off").check()
    owner.save()

    owner.sees("Skee-ball")
    owner.trip(GREEN)
    owner.sees("4 balls left")
    for left, ring in ((3, (LAUNCH,)), (2, ()), (1, (TARGET2, False)), (0, (14,))):
        if ring:
            owner.trip(*ring)
        owner.trip(15)
        owner.sees(f"{left} ball" if left else "80")
    page.goto(owner.arcade.url)
    page.locator("section", has_text="Skee-ball").get_by_text("80", exact=True).first.wait_for()

    page.goto(f"{owner.arcade.url}/settings")
    owner.tap("Undo")
    page.locator("dialog").get_by_role("button", name="Undo").click()
    until(lambda: not any(owner.config().values()))


def test_a_sensor_has_one_job_and_the_way_back_loses_no_answer(builder):
    owner = builder()
    page = owner.page
    owner.tie({14: False})  # the loop lies on the start post
    owner.choose("Buzz wire")
    owner.show(14, rest=False)
    owner.next()
    owner.trip(14, rest=False)
    page.get_by_text("That one is taken: Start post.").wait_for()
    owner.show(TARGET1)  # by mistake
    owner.show(15).get_by_label("Name").fill("Far post")
    owner.next()
    page.go_back()
    assert page.locator(".answer", has_text="GPIO15").get_by_label("Name").input_value() == "far_post"
    owner.next()
    owner.show(BLACK).get_by_label("Name").fill("green")
    owner.tap("Next")
    assert page.get_by_label("Name").evaluate("box => box.validationMessage") == "Another part has that name."
    page.get_by_label("Name").fill("wire")
    owner.next()
    owner.tap("Or use Green")
    owner.next()

    assert owner.save() == {
        "inputs": {"start": 14, "far_post": 15, "wire": BLACK, "black": False},
        "games": {"wire": {"start": "start", "finish": "far_post", "wire": "wire"}},
    }


def test_each_hole_of_a_wall_gets_a_lamp_and_never_on_the_pin_of_a_switch(builder):
    owner = builder()
    owner.choose("reaction wall")
    owner.show(RED)
    lamp = owner.show(14).get_by_label("Lamp")
    assert [words for words in lamp.locator("option").all_inner_texts() if words[:4] == "GPIO"] == ["GPIO15"]
    lamp.select_option(label="Blue · GPIO20")
    owner.show(TARGET1).get_by_label("Lamp").select_option(label="GPIO15")
    owner.next()
    owner.show(GREEN)
    owner.next()
    owner.page.get_by_label("Mode").select_option(label="Reaction wall")

    assert owner.save() == {
        "inputs": {"hole1": 14},
        "lamps": {"blue": False, "hole1": 20, "target1": 15},
        "games": {"moles": {"holes": ["red", "hole1", "target1"], "mode": "wall"}},
    }


def test_an_added_game_is_set_up_with_a_start_button_of_its_own(builder, tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/alley.py").write_text(ALLEY)
    owner = builder(f'games.folder = "{tmp_path / "games"}"')
    owner.choose("The cans on the shelf.")
    owner.show(14).get_by_label("What is it worth?").fill("7")
    owner.next()
    owner.tap("Add a lamp")
    owner.page.get_by_label("Lamp").last.select_option(label="GPIO15")
    owner.next()
    owner.show(LAUNCH)
    owner.next()
    owner.save()

    owner.sees("Button: start")
    owner.trip(LAUNCH)
    owner.sees("Total 0")
    owner.trip(14)
    until(lambda: owner.tie({}) == ("Total 7", ("red", "bell1")))
