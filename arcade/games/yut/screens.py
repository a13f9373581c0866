"""The referee's words and pictures. The words make sense alone, since the TFT shows no picture.

Beside the board there is room for a heading, three rows and two lines of hint, each of about eleven letters.
"""

from collections.abc import Sequence
from typing import NamedTuple

from arcade import COLOURS, Row
from arcade.games.yut import drawing
from arcade.games.yut.rules import (
    AGAIN,
    BACK_DO,
    HOME,
    SHORTCUTS,
    WAITING,
    Move,
    Position,
    Rules,
    station,
)
from arcade.games.yut.show import PLACES

NAMES = {1: "Do", 2: "Gae", 3: "Geol", 4: "Yut", 5: "Mo", BACK_DO: "Back-do"}
TUMBLING = ((True, False, False, True), (False, True, True, False))


class Slide(NamedTuple):
    text: Sequence[str]
    hint: str = ""
    picture: Sequence[str] = ()


def your_throw(position: Position, real_sticks: bool, can_undo: bool) -> Slide:
    hint = "Blue: count" if real_sticks else "Green: throw"
    text = [_name(position), "Your throw", _holding(position)]
    return Slide(text, hint + "\nYellow: undo" * can_undo, drawing.board(position))


def computer(position: Position, doing: str) -> Slide:
    return Slide([_name(position), "Computer", doing, _holding(position)], "", drawing.board(position))


def enter(rules: Rules, position: Position, sticks: tuple[bool, ...]) -> Slide:
    throw = rules.read(sticks)
    flats = "Marked flat" if throw == BACK_DO else f"{sum(sticks)} flat up"
    text = [_name(position), f"{NAMES[throw]}?", flats, _steps(throw)]
    return Slide(text, "Blue/Red\nGreen: yes", drawing.sticks(sticks, rules.back_do))


def roll(position: Position, step: int) -> Slide:
    return Slide([_name(position), "throws"], "", drawing.sticks(TUMBLING[step % 2], tossed=True))


def thrown(rules: Rules, before: Position, after: Position, sticks: tuple[bool, ...]) -> Slide:
    throw = rules.read(sticks)
    hint = "Throw again!" if throw in AGAIN else "No horse out" if after.turn != before.turn else ""
    text = [NAMES[throw], _steps(throw), Row(f"for {_name(before)}", COLOURS[before.turn])]
    return Slide(text, hint, drawing.sticks(sticks, rules.back_do))


def choose(position: Position, move: Move, blink: bool) -> Slide:
    return Slide(_describe(position, move), "Blue: next\nGreen: move", drawing.plan(position, move, blink))


def announce(position: Position, move: Move, whose: str) -> Slide:
    return Slide(_describe(position, move), whose, drawing.plan(position, move, blink=False))


def hop(position: Position, move: Move, whose: str, step: int) -> Slide:
    return Slide(_describe(position, move), whose, drawing.hop(position, move, step))


def landed(before: Position, after: Position, move: Move, whose: str) -> Slide:
    picture = drawing.board(after._replace(turn=before.turn))
    player, holder = before.turn, before.holder(move.end)
    team = after.teams[player]
    if player in after.finished:
        news = ["All home!", f"{PLACES[after.finished.index(player)]} place"]
    elif move.end == HOME:
        news = ["Home!", f"{team.count(HOME)} of {len(team)}"]
    elif holder == player:
        news = ["Stacked!", f"{team.count(move.end)} together"]
    elif holder is not None:
        news = ["has caught", Row(f"{COLOURS[holder].title()}!", COLOURS[holder])]
        news += ["Throw again"] * (after.owed > before.owed)
    else:
        return Slide(_describe(before, move), whose, picture)
    return Slide([_name(before), *news], "", picture)


def _name(position: Position) -> str:
    return Row(COLOURS[position.turn].title(), COLOURS[position.turn])


def _steps(throw: int) -> str:
    return {BACK_DO: "1 back", 1: "1 step"}.get(throw, f"{throw} steps")


def _holding(position: Position) -> str:
    waiting = f"{position.teams[position.turn].count(WAITING)} waiting"
    return f"Has {_bank(position.bank)}" if position.bank else waiting


def _bank(throws: Sequence[int]) -> str:
    return " ".join(map(str, throws)) if len(throws) <= 3 else f"{len(throws)} throws"


def _describe(position: Position, move: Move) -> list[str]:
    """Who moves, by which throw, from where to where, and what comes of it."""
    rest = list(position.bank)
    rest.remove(move.throw)
    spent = "Back-do" if move.throw == BACK_DO else f"{NAMES[move.throw]} {move.throw}"
    if rest:
        spent = f"{move.throw}, then {_bank(rest) if len(rest) <= 2 else '...'}"
    start = "New" if move.start == WAITING else station(move.start)
    end = "home" if move.end == HOME else station(move.end)
    return [_name(position), spent, f"{start} to {end}", _outcome(position, move)]


def _outcome(position: Position, move: Move) -> str:
    holder = position.holder(move.end)
    if holder == position.turn:
        return "Stack up"
    if holder is not None:
        return Row(f"Catch {COLOURS[holder].title()}", COLOURS[holder])
    if move.start in SHORTCUTS and move.throw != BACK_DO:
        return "Shortcut" if move.path[0] == SHORTCUTS[move.start] else "Long way"
    return ""
