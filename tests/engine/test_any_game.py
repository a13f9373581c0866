"""Whatever a game does, it ends no more than that game."""

import logging
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arcade import (
    MS,
    SECOND,
    Clip,
    Frame,
    Game,
    Note,
    Over,
    Phase,
    Picture,
    Press,
    Row,
    Start,
    say,
    say_n,
    spell,
    tune,
)
from arcade.screens.menu import Menu
from arcade.storage.salvage import readable
from arcade.testing import Bench
from tests.play import leave, play_ball, to_the_menu


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


def circular():
    (value := []).append(value)
    return value


class Odd(BaseException):
    pass


def throw(error):
    raise error


def drawn(method, *args, **kwargs):
    getattr(picture := Picture(), method)(*args, **kwargs)
    return Frame(picture=picture)


# Each is made anew for each use, and none is printed by the test itself.
AWKWARD = [
    lambda: 10**5000, lambda: 10**4299, lambda: -(10**4299), lambda: 10 * SECOND * SECOND, lambda: 2**63,
    lambda: "\ud800", lambda: "\0\n\n", lambda: "x" * 3000, lambda: b"\xff", lambda: 1e-9, object, circular,
    lambda: nested(900), lambda: nested(100_000), lambda: iter([1, 2]), lambda: {1: 2}, lambda: range(3),
    lambda: "red", lambda: "lowest", lambda: MS, Frame, lambda: Phase("over"), lambda: Note(440, 10),
]  # fmt: skip
plain = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
single = st.sampled_from(AWKWARD) | plain.map(lambda value: lambda: value)
values = single | st.lists(single, max_size=4).map(lambda makers: lambda: [make() for make in makers])

IN_HANDLE = {
    "answer": lambda game, v: v,
    "another game": lambda game, v: type(game)(game.host),
    "Phase.name": lambda game, v: Phase(v, lasts=SECOND),
    **{f"Phase.{k}": lambda game, v, k=k: Phase("p", **{k: v}) for k in ("lasts", "from_lamp")},
    "Over.scores": lambda game, v: Over(v),
    "a score": lambda game, v: Over([v, 1]),
    **{
        f"Over.{k}": lambda game, v, k=k: Over([1], **{k: v})
        for k in ("unranked", "again", "locked", "leave")
    },
    "a changed Over": lambda game, v: [over := Over(scores := [1]), scores.append(v), over][-1],
    "play": lambda game, v: game.host.play(v),
    "effect": lambda game, v: game.host.effect(v),
    "music": lambda game, v: game.host.music(v),
    "Clip.name": lambda game, v: game.host.effect(Clip(v, "C5:10")),
    "Clip.notes": lambda game, v: game.host.music(Clip("pop.wav", v)),
    "Clip.beside": lambda game, v: game.host.play(Clip("pop.wav", "C5:10", beside=v)),
    "name_of": lambda game, v: game.host.name_of(v) and None,
    "timer's name": lambda game, v: game.now.start_timer(v, MS),
    "timer's span": lambda game, v: game.now.start_timer("t", v),
    "stop_timer": lambda game, v: game.now.stop_timer(v),
    "Note": lambda game, v: game.host.play([Note(v, 10), Note(440, v)]),
    "tune": lambda game, v: game.host.play(tune(v)),
    "save": lambda game, v: game.host.save(v),
    "options": lambda game, v: game.host.options.update(odd=v) or game.host.save(1),
    **{
        f"host.{k}": lambda game, v, k=k: setattr(game.host, k, v)
        for k in ("saved", "options", "seed", "best", "random", "names", "version", "resumed_by")
    },
    **{
        f"game.{k}": lambda game, v, k=k: setattr(game, k, v)
        for k in (
            "name",
            "title",
            "version",
            "needs",
            "ranking",
            "buzzer",
            "launcher",
            "host",
            "_hold",
            "kept_versions",
            "parts_needed",
            "parts_used",
            "parts_opening",
            "waiting",
        )
    },
    **{
        error.__name__: lambda game, v, error=error: throw(error(v))
        for error in (Odd, KeyboardInterrupt, GeneratorExit, SystemExit, MemoryError, StopIteration)
    },
}
IN_VIEW = {
    "frame": lambda now, v: v,
    **{
        f"Frame.{k}": lambda now, v, k=k: Frame(**{k: v})
        for k in ("text", "hint", "lamps", "rgb", "digits", "picture", "scores")
    },
    "Row.role": lambda now, v: Frame([Row("x", role=v)]),
    "left": lambda now, v: Frame([str(now.left("t", v)), str(now.left(v))]),
    "say": lambda now, v: Frame([say(v), say("{n}", n=v), say_n("{n}", "{n}s", v)]),
    "Picture": lambda now, v: Frame(picture=Picture(v, v)),
    **{f"Picture.{k}": lambda now, v, k=k: drawn(k, v, v, v, v) for k in ("line", "box")},
    **{f"Picture.{k}": lambda now, v, k=k: drawn(k, 1, 1, v) for k in ("sprite", "text")},
    "Picture.dot": lambda now, v: drawn("dot", v, v, lit=v),
    "Picture.scale": lambda now, v: drawn("text", 1, 1, "Hi", scale=v),
    "Row": lambda now, v: Frame([Row(v), Row("x", v)]),
    "a row": lambda now, v: Frame([v]),
    "spell": lambda now, v: Frame(digits=spell(v)),
    "within": lambda now, v: Frame([str(now.within(v))]),
    "since": lambda now, v: Frame([str(now.within(SECOND, v)), str(now.steps(SECOND, v))]),
    "steps": lambda now, v: Frame([str(now.steps(v and v * 100))]),
}


def game_that(field, make, at_once):
    class Unruly(Game):
        name = title = "unruly"

        def __init__(self, host):
            super().__init__(host)
            if at_once and field.startswith(("host.", "game.")) and field != "game.host":
                IN_HANDLE[field](self, make())

        def handle(self, event, now):
            self.now = now
            if field in IN_HANDLE and event == (Start() if at_once else Press("red")):
                return IN_HANDLE[field](self, make())
            return Over([7]) if event == Press("blue") else None

        def view(self, now):
            is_due = field in IN_VIEW and (at_once or now.phase == "over")
            return IN_VIEW[field](now, make()) if is_due else Frame(["Unruly"])

    return Unruly


@pytest.fixture
def unlogged():
    """pytest cannot pass some of these values from one of its processes to another."""
    logging.disable()
    yield
    logging.disable(logging.NOTSET)


@pytest.mark.usefixtures("unlogged")
@pytest.mark.parametrize("field", [*IN_HANDLE, *IN_VIEW])
@settings(max_examples=8)
@given(values, st.booleans())
def test_the_menu_always_comes_back_and_the_store_is_sound(field, make, at_once):
    with Bench(game_that(field, make, at_once), strict=False, config="digits = false") as bench:
        bench.tap("red", "blue")
        to_the_menu(bench)
        play_ball(bench, "target1", seconds=1)

        assert bench.machine.services.health.faults == {}
        assert [path.name for path in bench.state_dir.glob("arcade.db*")] == ["arcade.db"]
        with readable(bench.state_dir / "arcade.db") as (database, damage):
            assert (damage, [row.score for row in database.scores()][-1]) == (None, 110)


DECLARATIONS = [
    "kept_versions = V", "needs = V", "launcher = V", "waiting = V", "a = Setting(V)", "a = Setting([V])",
    "a = Setting([1], most=V)", "a = File(V, V)", "a = File(str, file=V)",
    "a = File(str, '', scoring=V, max_kib=V)",
    *(f"a = Option(1, [1, 2], scoring=True, {key}=V)" for key in ("label", "unit", "words", "only")),
    *(f"parts_{kind} = classmethod(lambda cls, options: V)" for kind in ("needed", "used", "opening")),
]  # fmt: skip


@pytest.mark.usefixtures("unlogged")
@pytest.mark.parametrize("declaration", DECLARATIONS)
@settings(max_examples=4)
@given(values)
def test_whatever_a_game_declares_the_cabinet_starts_and_its_menus_work(tmp_path, declaration, make):
    imports = "from arcade import *\nimport builtins\nV = builtins.odd"
    (tmp_path / "odd.py").write_text(f"{imports}\nclass Odd(Game):\n name = title = 'odd'\n {declaration}")
    config = f'digits = false\ngames.folder = "{tmp_path}"'
    with patch("builtins.odd", make(), create=True), Bench(config=config) as bench:
        bench.tap(*["blue"] * 4, "yellow", "green")

        assert bench.text


@pytest.mark.parametrize("method", ["__init__", "handle", "view"])
def test_a_failing_menu_says_so_once_and_is_tried_again_at_a_press(bench, caplog, monkeypatch, method):
    menu = bench(strict=False)
    menu.tap("green")
    monkeypatch.setattr(Menu, method, lambda *args: throw(KeyError("value")))
    leave(menu)
    menu.wait(100 * SECOND)
    assert menu.text.startswith("The menu failed")
    assert len(caplog.records) == 2

    monkeypatch.undo()
    menu.tap("red")
    assert menu.text.startswith("Simon Says")


def test_a_deadline_wins_a_tie_with_an_edge(bench):
    class Tie(Game):
        name = title = "tie"

        def handle(self, event, now):
            return Phase("on", lasts=SECOND) if event == Start() else Over([int(event == Press("red"))])

    game = bench(Tie)
    game.wait(game.machine.engine.play.deadline - game.now)
    game.tap("red")

    assert game.scores == [0]


@pytest.mark.parametrize(("ranking", "best"), [("highest", 10**30 + 15), ("lowest", 10**30 + 1)])
def test_huge_scores_are_ranked_exactly(bench, cli, tmp_path, ranking, best):
    with bench(state_dir=tmp_path) as menu:
        for n in sorted(range(1, 16), reverse=ranking == "lowest"):
            menu.machine.store.add("huge", "", "red", 10**30 + n, ranking == "lowest")
        assert menu.machine.services.scores.best(("huge", "")) == best

    assert bench(state_dir=tmp_path).machine.services.scores.best(("huge", "")) == best
    assert cli("scores", "--csv", "--state-dir", tmp_path)[1].splitlines()[1].split(",")[4] == str(best)


def test_a_perfect_0_is_a_record_where_the_lowest_wins(bench):
    class Golf(Game):
        name = title = "golf"
        ranking = "lowest"

        def handle(self, event, now):
            return Over([0]) if event == Press("red") else None

    golf, news = bench(Golf), []
    golf.machine.services.news.listeners.append(news.append)
    golf.tap("red")
    golf.wait(5 * SECOND)

    assert [item.record for item in news if hasattr(item, "record")] == [True]
    assert golf.text.startswith("Top-ten score: 0")
