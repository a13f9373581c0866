"""A class measures its reaction times."""

import csv
import io
from collections import defaultdict
from random import Random
from statistics import mean, median

from arcade import MS
from tests.play import next_light

CLASS = [f"{first} {last}" for first in ("Ada", "Émile", "지우", "Omar") for last in "KLMNOPQ"]


def trials(teacher):
    return list(csv.DictReader(io.StringIO(teacher.get("/api/night/trials.csv").decode("utf-8-sig"))))


def test_a_class_of_28_ends_with_28_named_rows_of_the_presses_that_were_made(open_room):
    room = open_room(config="arduino = false\noled = false")
    teacher, random, made = room.owner(), Random(1), defaultdict(list)
    sheet = "\ufeffNo.;Name;Born\r\n" + "".join(f"{n};{name};2014\r\n" for n, name in enumerate(CLASS, 1))
    names = teacher.ok("POST", "/api/names", sheet.encode())["text"]
    teacher.ok("POST", "/api/night", kind="lesson", names=names, turns=3)
    for _ in range(7):
        group = room.called()

        def react(colour, group=group):
            made[group[colour]].append(random.randrange(150, 500))
            return made[group[colour]][-1]

        room.play_lightgame(react)
        room.move_on()
    lesson, every = teacher.get("/api/night")["night"], [ms for own in made.values() for ms in own]

    assert (lesson["next"], len(every)) == ([], 28 * 3)
    assert [(p["name"], p["reactions"], p["best"], p["median"], p["mean"]) for p in lesson["pupils"]] == [
        (name, made[name], min(made[name]), median(made[name]), round(mean(made[name]), 1)) for name in CLASS
    ]
    exported = defaultdict(list)
    for row in trials(teacher):
        exported[row["name"]].append(int(row["reaction_ms"]))
    assert exported == made

    chart = room.guest().get("/api/tables")["night"]["distribution"]
    edges = range(chart["from_ms"], max(every) + 1, chart["bar_ms"])
    assert chart["bars"] == [sum(edge <= ms < edge + chart["bar_ms"] for ms in every) for edge in edges]
    assert (sum(chart["bars"]), chart["median"]) == (84, median(every))


def test_the_pupils_names_are_the_teachers_alone(room):
    teacher = room.owner()
    teacher.ok("POST", "/api/night", kind="lesson", names="Zebediah\nZenobia", turns=1, seats=1)
    assert room.text.startswith("Next: Lightgame Zebediah Red")
    room.play_lightgame(lambda colour: 200)
    room.move_on()
    room.tap("green")
    guest = room.player("Zebediah")  # trying a name tells nothing either
    pupil = teacher.get("/api/night")["night"]["pupils"][0]

    assert "Ze" not in str([guest.get(f"/api/{route}") for route in ("now", "scores", "tables")])
    assert guest.id != pupil["id"]
    assert guest.ask("GET", f"/api/players/{pupil['id']}").status == 403


def test_a_stolen_or_missed_light_is_exported_but_is_nobodys_reaction(room):
    teacher = room.owner()
    teacher.ok("POST", "/api/night", kind="lesson", names="Ann\nBo", turns=1)
    room.tap("green")
    owner = next_light(room)
    thief = "green" if owner == "red" else "red"
    room.wait(200 * MS)
    room.tap(thief)
    room.until(lambda: room.scores)
    name = {"red": "Ann", "green": "Bo"}
    stolen, *missed = [(row["name"], row["verdict"], row["pressed_by"]) for row in trials(teacher)]

    assert stolen == (name[owner], "wrong", name[thief])
    assert sorted(missed) == [("Ann", "missed", ""), ("Bo", "missed", "")]
    assert [pupil["reactions"] for pupil in teacher.get("/api/night")["night"]["pupils"]] == [[], []]


def test_the_teacher_erases_every_pupil_and_nobody_else(room):
    teacher, _ = room.owner(), room.player("Ann")
    teacher.ok("POST", "/api/night", kind="lesson", names="Zebediah\nZenobia", turns=1)
    room.play_lightgame(lambda colour: 200)
    teacher.ok("DELETE", "/api/pupils")
    card = b"".join(file.read_bytes() for file in room.state_dir.rglob("*") if file.is_file())

    assert [player["name"] for player in teacher.get("/api/players")["players"]] == ["Ann"]
    assert (b"Zeb" in card, b"Zen" in card, teacher.get("/api/scores")) == (False, False, [])


def pupils_of(teacher, names, group=""):
    teacher.ok("POST", "/api/night", kind="lesson", names=names, turns=1, **{"class": group})
    return {pupil["name"]: pupil["id"] for pupil in teacher.get("/api/night")["night"]["pupils"]}


def test_two_classes_each_have_their_own_anna_and_keep_her_for_their_next_lesson(room):
    teacher = room.owner()
    first, second = pupils_of(teacher, "Anna\nBo\nCy"), pupils_of(teacher, "Anna\nDi\nEd")
    assert first["Anna"] != second["Anna"]
    assert pupils_of(teacher, "Di\nAnna") == {name: second[name] for name in ("Di", "Anna")}
    pupils_of(teacher, "Bo\nCy")
    teacher.ok("POST", "/api/night/players", names="Anna")  # she is late

    assert {pupil["id"] for pupil in teacher.get("/api/night")["night"]["pupils"]} == set(first.values())


def test_numbered_pupils_are_the_same_only_in_a_class_of_the_same_name(room):
    teacher = room.owner()
    lessons = [pupils_of(teacher, "01\n02", group)["01"] for group in ("5a", "5b", "", "", "5A ")]

    assert (len(set(lessons)), lessons[-1]) == (4, lessons[0])


def test_a_pupils_number_is_exported_as_it_is_and_a_formula_as_text(room):
    teacher = room.owner()
    pupils_of(teacher, "01\n007\n=A1")
    room.play_lightgame(lambda colour: 200)
    scores = csv.DictReader(io.StringIO(teacher.get("/api/scores.csv").decode("utf-8-sig")))

    for rows in (trials(teacher), scores):
        assert sorted(row["name"] for row in rows) == ["'=A1", "007", "01"]


def test_a_pupil_who_missed_every_light_has_played(room):
    teacher = room.owner()
    teacher.ok("POST", "/api/night", kind="lesson", names="Ann\nBo", turns=1, seats=1)
    room.tap("green")
    room.until(lambda: not room.machine.services.plays.playing)
    pupils = teacher.get("/api/night")["night"]["pupils"]

    assert [(pupil["played"], pupil["reactions"]) for pupil in pupils] == [(True, []), (False, [])]
