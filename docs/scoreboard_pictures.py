"""Makes the manual's pictures of the scoreboard, from a simulated party and a simulated class."""

import io
import shutil
from pathlib import Path
from random import Random

from PIL import Image

from arcade import SECOND
from tests.browser.driving import chromium
from tests.play import TARGETS
from tests.scoreboard.room import Room

FOLDER = Path(__file__).with_name("pictures")
TV, LAPTOP, PHONE = (1920, 1080), (1280, 800), (390, 664)
GUESTS = "Ann, 민준, Zoë, Omar, Chidi, Björn, Priya, Tom"

random = Random(4)


def visit(browser, room, path, size, caller=None):
    context = browser.new_context(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
    cookies = caller.cookies.items() if caller else ()
    context.add_cookies([{"name": name, "value": kept.value, "url": room.url} for name, kept in cookies])
    page = context.new_page()
    page.goto(room.url + path)
    return page


def look(page, ready):
    page.wait_for_selector(ready)
    page.wait_for_load_state("networkidle")
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    page.context.close()
    return picture


def save(name, *pictures):
    gap = 16
    sheet = Image.new("RGB", (sum(p.width + gap for p in pictures) - gap, pictures[0].height), "white")
    for n, picture in enumerate(pictures):
        sheet.paste(picture, (n * (picture.width + gap), 0))
    sheet.thumbnail((1280, 800), Image.LANCZOS)
    sheet.save(FOLDER / f"{name}.png", optimize=True)


def play_ball(room):
    room.tap("launch", *random.choices(TARGETS, k=random.randrange(4, 14)))
    room.wait(random.randrange(1, 9) * SECOND)


def play_lightgames(room, count):
    for _ in range(count):
        room.play_lightgame(lambda colour: 180 + round(random.gammavariate(3, 30)))
        room.move_on()


def party(browser, room):
    host, ann = room.owner(), room.player("Ann")
    for points in (120, 260, 190, 340, 310, 480):
        ann.ok("PUT", "/api/me/seat", colour="red")
        room.play_pinball(points)
    room.player("Zoë").ok("PUT", "/api/me/seat", colour="green")
    ann.ok("PUT", "/api/me/seat", colour="red")
    phones = [look(visit(browser, room, "", PHONE, ann), ".seats")]
    phones.append(look(visit(browser, room, "player", PHONE, ann), ".chart"))
    room.wait(120 * SECOND)
    host.ok("POST", "/api/night", kind="points", games=["lightgame", "pinball"], names=GUESTS)
    play_lightgames(room, 2)
    for _ in range(3):
        play_ball(room)
        room.tap("drain")
    play_ball(room)
    save("tv", look(visit(browser, room, "tv", TV), "#invitation img"))
    room.tap("drain")
    save("tv-standings", look(visit(browser, room, "tv", TV), "#stage table"))
    save("phone", *phones, look(visit(browser, room, "night", PHONE, host), "#standings table"))


def lesson(browser, room):
    teacher = room.owner()
    teacher.ok("POST", "/api/night", kind="lesson", names="\n".join(f"Pupil {n}" for n in range(1, 29)))
    play_lightgames(room, 5)
    save("lesson", look(visit(browser, room, "lesson", LAPTOP, teacher), ".chart"))


if __name__ == "__main__":
    with chromium(shutil.which("chromium")) as browser:
        for story in (party, lesson):
            with Room(config="oled = false\narduino = false") as room:
                story(browser, room)
