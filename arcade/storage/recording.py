"""The recording format: JSON Lines, with a header and then the raw edges."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from arcade.api.game import Game
from arcade.api.roles import Roles
from arcade.engine.edge_queue import Edge
from arcade.names import MS, Debounce, InputTiming

FORMAT = 2  # format 1 had no "stood" lines
MAX_BYTES = 4 * 1024 * 1024
SPANS = ("noise", "release", "hold", "tap")


class Setup(NamedTuple):
    """What a game is begun with. With its edges, that is all that a replay needs."""

    game: type[Game]
    options: dict[str, Any]
    seed: int
    best: int | None
    saved: Any
    resumed_by: str | None = None
    names: Mapping[str, str] = {}  # what the screens called the players, by colour
    people: Mapping[str, str] = {}  # who they were, by colour
    roles: Roles = Roles()
    pixels: int = 0
    started_by: str = ""  # the button whose double tap the game does not hear


def header_line(setup: Setup, debounce: Debounce, held: Collection[str], date: str) -> dict[str, Any]:
    game = setup.game
    header = {"format": FORMAT, "game": game.name, "seed": setup.seed, "options": setup.options}
    spans = {key: ns / MS for key in SPANS if (ns := getattr(debounce, key))}
    header |= {"version": game.version, "debounce_ms": spans}
    usual = InputTiming(debounce.noise, debounce.release)._asdict()
    inputs = {
        name: {f"{key}_ms": ns / MS for key, ns in timing._asdict().items() if ns != usual[key]}
        for name, timing in debounce.own.items()
    }
    lists = {"inputs": inputs, "on_opening": sorted(debounce.on_opening), "held": list(held)}
    lists |= {"names": dict(setup.names), "people": dict(setup.people)}
    lists |= {
        "roles": {} if setup.roles == Roles() else setup.roles._asdict(),
        "started_by": setup.started_by,
    }
    header |= {key: value for key, value in lists.items() if value}
    header["played_at"] = date
    extras = {"best": setup.best, "saved": setup.saved, "resumed_by": setup.resumed_by}
    extras["pixels"] = setup.pixels or None
    return header | {key: value for key, value in extras.items() if value is not None}


def edge_line(edge: Edge) -> dict[str, Any]:
    line = {"ms": edge.at / MS, "down" if edge.closed else "up": edge.name}
    return line | {"ignored": True} if edge.ignored else line


def lit_line(asked: int, at: int) -> dict[str, Any]:
    return {"ms": asked / MS, "lit": at / MS}


def stood_line(due: int, until: int) -> dict[str, Any]:
    return {"ms": due / MS, "stood": until / MS}


def saved_line(at: int) -> dict[str, Any]:
    return {"ms": at / MS, "saved": True}


def end_line(at: int, how: str, scores: Collection[int] | None = None) -> dict[str, Any]:
    return {"ms": at / MS, "end": how} | ({"scores": list(scores)} if scores else {})
