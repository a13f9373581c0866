"""Reads a recording, which the daemon wrote or somebody typed, for a replay."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from arcade.api.game import Game
from arcade.api.roles import Roles
from arcade.api.settings import read_name, read_settings, read_table
from arcade.api.wired import needs_of
from arcade.engine.edge_queue import Edge
from arcade.names import INPUTS, MAX_PIXELS, MS, PARTS, Debounce, InputTiming, UserError, is_name
from arcade.storage.recording import FORMAT, MAX_BYTES, SPANS
from arcade.text.files import read_text

MAX_MS = 10**10  # four months
_HEADER_KEYS = (
    *("format", "game", "seed", "options", "version", "best", "saved", "resumed_by", "names", "people"),
    *("held", "debounce_ms", "inputs", "on_opening", "played_at", "roles", "pixels", "started_by"),
)
_LINE_KINDS = ("down", "up", "lit", "stood", "saved", "end")
_ENDINGS = ("over", "left", "failed", "stopped")


@dataclass
class Recording:
    game: type[Game]
    header: dict[str, Any]
    options: dict[str, Any]
    debounce: Debounce
    inputs: Collection[str]  # those that it may mention
    held: list[str]
    roles: Roles
    edges: list[Edge] = field(default_factory=list)
    lit: dict[int, int] = field(default_factory=dict)  # when a lamp was asked for, and when it really lit
    stood: dict[int, int] = field(default_factory=dict)  # when a phase was to end, and when it had been read
    saved: int = 0  # when the game last saved its trials
    stopped: int | None = None  # when the daemon broke the game off, or was last heard of
    has_end_line: bool = False
    scores: list[int] | None = None  # what the cabinet made of it


def read_recording(path: Path, games: Collection[type[Game]], debounce: Debounce) -> Recording:
    """`debounce` stands in for what the header leaves out."""
    recording = None
    lines = read_text(path, MAX_BYTES).split("\n")
    for number, line in enumerate(lines, start=1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            raw = _object(line)
            if recording is None:
                recording = _read_header(raw, {game.name: game for game in games}, debounce)
            else:
                _read_line(raw, recording)
        except UserError as error:
            if number == len(lines) and recording and _is_the_daemon_s(recording):
                break  # the power went in the middle of this line
            raise UserError(f"{path}: line {number}: {error}") from None
    if recording is None:
        raise UserError(f'{path}: line 1: no header: begin with {{"format": 1, "game": "simon", "seed": 1}}')
    recording.edges.sort(key=lambda edge: edge.at)
    if _is_the_daemon_s(recording) and not recording.has_end_line:
        recording.stopped = max(
            [recording.saved, *(edge.at for edge in recording.edges), *recording.lit.values()]
        )
    return recording


def _is_the_daemon_s(recording: Recording) -> bool:
    """A typed recording needs no end line, and plays on by itself after its last edge."""
    return {"version", "debounce_ms"} <= recording.header.keys()


def _object(line: str) -> dict[str, Any]:
    try:
        raw = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise UserError(f"not JSON ({getattr(error, 'msg', 'too large')}): mend or remove the line") from None
    if not isinstance(raw, dict):
        raise UserError("each line must be one JSON object, in braces")
    return raw


def _read_header(raw: dict[str, Any], games: Mapping[str, type[Game]], debounce: Debounce) -> Recording:
    version = {key.lower(): value for key, value in raw.items()}.get("format")
    if type(version) is not int or version < 1:
        raise UserError(f'the first line must be a header, with "format": {FORMAT}')
    if version > FORMAT:
        raise UserError(f"format {version} is from a newer release: upgrade the arcade")
    header = read_table(raw, _HEADER_KEYS)
    game = games[read_name(header.get("game"), games, f"{header.get('game')!r:.60} is not a game")]
    for key in ("seed", "version", "best", "pixels"):
        if (key == "seed" or key in header) and type(header.get(key)) is not int:
            raise UserError(f"the header's {key} must be a whole number")
    if not 0 <= header.get("pixels", 0) <= MAX_PIXELS:
        raise UserError(f"the header's pixels must be from 0 to {MAX_PIXELS}")
    for key in ("names", "people"):
        if not (isinstance(seats := header.get(key, {}), dict) and {*map(type, seats.values())} <= {str}):
            raise UserError(f'the header\'s {key} must be text for each colour, as in {{"red": "Ana"}}')
    options = read_settings(game, header.get("options", {}), "options")
    debounce, roles = _read_debounce(header, debounce), _read_roles(header)
    uses = [*needs_of(game, options), *game.parts_used(options), game.launcher or "", *roles]
    names = dict.fromkeys([*INPUTS, *debounce.own, *(n for n in uses if is_name(n) and n not in PARTS)])
    opening = [*_inputs(header, "on_opening", names), *game.parts_opening(options)]
    debounce = debounce._replace(on_opening=frozenset(opening))
    return Recording(game, header, options, debounce, names, _inputs(header, "held", names), roles)


def _read_roles(header: dict[str, Any]) -> Roles:
    """They never come from the config, so that a recording replays the same on any cabinet."""
    given = read_table(header.get("roles", {}), Roles._fields, "roles")
    if not all(name == "" or is_name(name) for name in given.values()):
        raise UserError('roles must be the names of inputs, as in {"choose": "start"}')
    return Roles(**given)


def _read_debounce(header: dict[str, Any], debounce: Debounce) -> Debounce:
    """A header that gives the cabinet's timing gives all of it. Only a header limits a tap."""
    spans = read_table(header.get("debounce_ms", {}), SPANS, "debounce_ms")
    given: dict[str, Any] = {key: max(1, _time(ms, key)) for key, ms in spans.items()}
    debounce = debounce._replace(tap=0)._replace(**given, own={} if spans else debounce.own)
    inputs = header.get("inputs", {})
    if not (isinstance(inputs, dict) and all(map(is_name, inputs))):
        raise UserError('inputs must be names with their timing, as in {"lane1": {"ignore_ms": 500}}')
    own = dict(debounce.own)
    for name, raw in inputs.items():
        spans = read_table(raw, [f"{key}_ms" for key in InputTiming._fields], f"inputs.{name}")
        given = {key.removesuffix("_ms"): max(1, _time(ms, key)) for key, ms in spans.items()}
        own[name] = debounce.of(name)._replace(**given)
    return debounce._replace(own=own)


def _read_line(raw: dict[str, Any], recording: Recording) -> None:
    line = read_table(raw, ("ms", *_LINE_KINDS, "scores", "ignored"))
    at = _time(line.get("ms"), "ms")
    match [kind for kind in _LINE_KINDS if kind in line]:
        case ["down" | "up" as kind]:
            name = _input(line[kind], recording.inputs)
            recording.edges.append(Edge(at, name, kind == "down", line.get("ignored") is True))
        case ["lit"]:
            recording.lit[at] = max(at, _time(line["lit"], "lit"))
        case ["stood"]:
            recording.stood[at] = _time(line["stood"], "stood")
        case ["saved"]:
            recording.saved = at
        case ["end"]:
            if read_name(line["end"], _ENDINGS, f"{line['end']!r:.60} is not an ending") == "stopped":
                recording.stopped = at
            recording.scores, recording.has_end_line = line.get("scores"), True
        case _:
            raise UserError('a line has one "down" or one "up", as in {"ms": 1000, "down": "red"}')


def _time(ms: Any, key: str) -> int:
    if type(ms) not in (int, float) or not 0 <= ms <= MAX_MS:
        raise UserError(f"{key} must be a number of milliseconds from 0 to {MAX_MS}, not {ms!r:.60}")
    return round(float(ms) * MS)


def _inputs(header: dict[str, Any], key: str, names: Collection[str]) -> list[str]:
    if not isinstance(listed := header.get(key, []), list):
        raise UserError(f"{key} must be a list of inputs")
    return [_input(name, names) for name in listed]


def _input(name: Any, names: Collection[str]) -> str:
    if isinstance(name, str) and name in names:
        return name
    return read_name(name, names, f"{name!r:.60} is not an input")
