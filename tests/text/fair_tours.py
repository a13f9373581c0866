"""Ways to play that pass every screen of the fairground's machines."""

from contextlib import nullcontext

from arcade import MS, SECOND
from arcade.services.scores import VenueScore
from tests.play import leave
from tests.storage.troubles import full_disk

CYCLONE = 'games.cyclone = { lamps = ["red", "blue", "yellow"], tries = 2 }'
EVERY_MACHINE = f"{CYCLONE}\n" + "\n".join(
    f"games.{n} = true" for n in ("throws", "goals", "wire", "buzzers")
)
RULES = {
    "throws": "balls=0 double_last_s=10 points=10,50 seconds=30",
    "wire": "penalty_ms=5000",
    "cyclone": "lamps=5 lap_ms=3000 tries=5",
    "moles": "holes=12 mode=wall",
}


def tour_the_machines_in_the_menu(walker):
    with walker.cabinet(None, EVERY_MACHINE) as bench:
        for game, rules in RULES.items():
            bench.machine.services.scores.venue[game, rules] = [VenueScore("GARAGE", "ANA", 12_345)]
        for title in ("Goals", "Buzzers"):
            walker.go_to(title)
            walker.press("yellow")
            walker.page_through()
            leave(bench)
        walker.go_to("High scores")
        walker.press("green")
        walker.page_through()


def tour_throws(walker):
    for options in ({"players": 2}, {"seconds": 5, "double_last_s": 2}):
        with walker.cabinet("throws", balls=2, **options) as bench:
            bench.down("target4")
            for _ in range(4):
                bench.wait(3500 * MS)
                bench.tap("target1")
            bench.wait(80 * SECOND)


def tour_goals(walker):
    with walker.cabinet("goals", first_to=3) as bench:
        for _ in range(3):
            bench.tap("target1")
            bench.wait(2 * SECOND)
        bench.wait(10 * SECOND)


def tour_the_wire(walker):
    with walker.cabinet("wire", "games.wire = true", players=2) as bench:
        for _ in range(2):
            bench.hold("target1", SECOND)
            walker.press("target3", "target2")
            bench.wait(4 * SECOND)


def tour_cyclone(walker):
    with walker.cabinet("cyclone", CYCLONE) as bench:
        for _ in range(5):
            bench.wait(3 * SECOND)
            bench.tap("green")


def tour_buzzers(walker):
    with walker.cabinet("buzzers", first_to=1) as bench:
        walker.press("target1", "red", "target2", "green")
        bench.wait(3 * SECOND)


def tour_the_wall(walker):
    with walker.cabinet("moles", mode="wall", players=2, holes=["blue", "yellow"]) as bench:
        bench.wait(8 * SECOND)


def tour_the_prizes(walker):
    config = """coils.tickets = 4
games.throws.prizes = [{ at = 10, says = "LOLLY" }, { at = 50, fire = "tickets" }]"""
    for fault in ("", "coils", "store"):
        with walker.cabinet("throws", config, balls=1, players=2) as bench:
            bench.tap("target1")
            bench.wait(4 * SECOND)
            with full_disk() if fault == "store" else nullcontext():
                bench.machine.services.health.report({fault: "no answer"} if fault else {})
                bench.tap("target4")
    with walker.cabinet(None, config):
        walker.go_to("Service")
        walker.press("green")
        walker.go_to("Prizes given")
