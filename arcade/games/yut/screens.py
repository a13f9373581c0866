"""The referee's words and pictures, for somebody who has never seen the game.

Beside the board there is room for eight lines of about eleven letters. The hints name black, which is
nobody's colour, and never green. The board has no numbers, so a horse is named by its place in its team.
A small screen has no room for the board, so its short forms give the numbers of the stations instead.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from arcade import COLOURS, Row, phrase, say, say_n
from arcade.games.yut import drawing
from arcade.games.yut.rules import (
    BACK_DO,
    HOME,
    SHORTCUTS,
    WAITING,
    Move,
    Position,
    Rules,
    on_board,
    station,
    steps_left,
)
from arcade.games.yut.show import PLACES, horses_home

# Translators: the throws of Yut Nori, worth 1 to 5 steps and one step back.
THROWS = {
    1: phrase("Do"),
    2: phrase("Gae"),
    3: phrase("Geol"),
    4: phrase("Yut"),
    5: phrase("Mo"),
    BACK_DO: phrase("Back-do"),
}
FROM_THE_FRONT = (phrase("Front horse"), phrase("2nd horse"), phrase("3rd horse"), phrase("4th horse"))
TUMBLING = ((True, False, False, True), (False, True, True, False))


class Slide(NamedTuple):
    text: Sequence[str]
    hint: str = ""
    picture: Sequence[str] = ()
    short: Sequence[str] = ()


class YutScreens:
    def __init__(self, rules: Rules, name_of: Callable[[str], str]) -> None:
        self.rules = rules
        self.name_of = name_of

    def your_throw(self, position: Position, real_sticks: bool, can_undo: bool) -> Slide:
        text = [self._player(position), _text(say("Your throw")), _text(_holding(position))]
        hints = [say("Blue: count flat sides") if real_sticks else say("Black: throw")]
        hints += [say("Yellow: undo")] if can_undo else []
        short = [self._headed(position, say("Your throw")), *self._stations(position)]
        short += text[2:] if position.bank else []
        return Slide(text, "\n".join(hints), drawing.board(position), short)

    def computer(self, position: Position, is_throwing: bool) -> Slide:
        doing = say("Computer throws") if is_throwing else say("Computer thinks")
        text = [self._player(position), _text(doing), _text(_holding(position))]
        return Slide(text, "", drawing.board(position), text[:2])

    def enter(self, position: Position, sticks: tuple[bool, ...]) -> Slide:
        throw = self.rules.read(sticks)
        flats = say_n("{n} flat side", "{n} flat sides", sum(sticks))
        counted = say("Only the marked one") if throw == BACK_DO else flats
        text = [self._player(position), _text(counted), _text(f"{say(THROWS[throw])}: {_steps(throw)}")]
        hint = f"{say('Blue: more')}\n{say('Black: yes')}"
        return Slide(text, hint, drawing.sticks(sticks, self.rules.back_do), text[1:])

    def roll(self, position: Position, step: int) -> Slide:
        text = [self._player(position), Row("?", role="title")]
        return Slide(text, say("Throwing"), drawing.sticks(TUMBLING[step % 2], tossed=True), text[:1])

    def thrown(self, before: Position, after: Position, sticks: tuple[bool, ...]) -> Slide:
        throw = self.rules.read(sticks)
        text = [self._player(before), Row(say(THROWS[throw]), role="title"), _text(_steps(throw))]
        if after.turn != before.turn:
            text.append(_text(say("No horse is out")))
        picture, short = (
            drawing.sticks(sticks, self.rules.back_do),
            [self._headed(before, text[1]), *text[2:]],
        )
        return Slide(text, self._what_follows(before, after), picture, short)

    def choose(self, position: Position, moves: Sequence[Move], index: int, blink: bool) -> Slide:
        name, *move = self._describe(position, moves[index])
        # Translators: which of the possible moves is being shown.
        count = Row(say("Choice {n}/{count}", n=index + 1, count=len(moves)), "grey", role="text")
        hint = f"{say('Blue: next')}\n{say('Black: go')}"
        short = [_text(f"{move[1]}?  {index + 1}/{len(moves)}"), self._route(position, moves[index])]
        return Slide([name, count, *move], hint, drawing.plan(position, moves[index], blink), short)

    def announce(self, position: Position, move: Move, whose: str) -> Slide:
        return self._moving(position, move, whose, drawing.plan(position, move, blink=False))

    def hop(self, position: Position, move: Move, whose: str, step: int) -> Slide:
        return self._moving(position, move, whose, drawing.hop(position, move, step))

    def landed(self, before: Position, after: Position, move: Move, is_over: bool) -> Slide:
        player, holder = before.turn, before.holder(move.end)
        team = after.teams[player]
        hint = "" if is_over else self._what_follows(before, after)
        picture = drawing.board(after._replace(turn=player))
        if player in after.finished:
            news = [_text(say("All home!")), _text(say(PLACES[after.finished.index(player)]))]
        elif move.end == HOME:
            news = [_text(say("Home!")), horses_home(team.count(HOME), len(team))]
        elif holder == player:
            news = [_text(say("{n} horses now run as one", n=team.count(move.end)))]
        elif holder is not None:
            caught = after.teams[holder].count(WAITING) - before.teams[holder].count(WAITING)
            words = say_n(
                "Sends {name} back to the start!",
                "Sends {name}'s {n} horses back!",
                caught,
                name=self._name(holder),
            )
            news = [Row(words, COLOURS[holder], role="text")]
        else:
            return self._moving(before, move, hint, picture)
        short = [self._headed(before, news[0]), news[1]] if news[1:] else news
        return Slide([self._player(before), *news], hint, picture, short)

    def _moving(self, position: Position, move: Move, hint: str, picture: Sequence[str]) -> Slide:
        short = [self._headed(position, _steps(move.throw)), self._route(position, move)]
        return Slide(self._describe(position, move), hint, picture, short)

    def _route(self, position: Position, move: Move) -> Row:
        """From where to where, and what comes of it."""
        # Translators: where a horse moves from, as in "New>3".
        start = say("New") if move.start == WAITING else station(move.start)
        if move.end == HOME:
            return _text(f"{start}>{say('Home!')}")
        return _text("  ".join([f"{start}>{station(move.end)}", *self._describe(position, move)[3:]]))

    def _stations(self, position: Position) -> list[Row]:
        """Where the horses stand, for each player who has any out."""
        places = (" ".join(str(station(p)) for p in team if on_board(p)) for team in position.teams)
        return [Row(f"{self._name(n)}  {out}", role="table") for n, out in enumerate(places) if out]

    def _headed(self, position: Position, words: str) -> Row:
        return _text(f"{self._name(position.turn)}  {words}")

    def _what_follows(self, before: Position, after: Position) -> str:
        """It is read off the position, so it promises only what will happen."""
        if after.turn != before.turn:
            return say("Next: {name}", name=self._name(after.turn))
        return say("Throw again!") if self.rules.must_throw(after) else say("Next: a move")

    def _describe(self, position: Position, move: Move) -> list[Row]:
        """Who moves, which horse, how far, and what comes of it."""
        rows = [self._player(position), _text(_horse(position, move)), _text(_steps(move.throw))]
        holder = position.holder(move.end)
        if move.end == HOME:
            rows.append(_text(say("Gets home")))
        elif holder == position.turn:
            rows.append(_text(say("Joins up")))
        elif holder is not None:
            rows.append(Row(say("Catch {name}", name=self._name(holder)), COLOURS[holder], role="text"))
        elif move.start in SHORTCUTS and move.throw != BACK_DO:
            rows.append(_text(say("Shortcut") if move.path[0] == SHORTCUTS[move.start] else say("Long way")))
        return rows

    def _player(self, position: Position) -> Row:
        return Row(self._name(position.turn), COLOURS[position.turn], role="text")

    def _name(self, player: int) -> str:
        return self.name_of(COLOURS[player])


def _text(words: str) -> Row:
    return Row(words, role="text")


def _steps(throw: int) -> str:
    return say("1 step back") if throw == BACK_DO else say_n("{n} step", "{n} steps", throw)


def _horse(position: Position, move: Move) -> str:
    if move.start == WAITING:
        return say("New horse")
    places = sorted(set(filter(on_board, position.teams[position.turn])), key=lambda p: (steps_left(p), -p))
    return say(FROM_THE_FRONT[places.index(move.start)])


def _holding(position: Position) -> str:
    """The throws that wait to be spent, or else the horses that wait to start."""
    bank, waiting = position.bank, position.teams[position.turn].count(WAITING)
    if not bank:
        return say_n("{n} horse waits", "{n} horses wait", waiting) if waiting else ""
    if len(bank) > 3 or BACK_DO in bank:
        return say_n("{n} move saved up", "{n} moves saved up", len(bank))
    if len(bank) == 1:
        return say_n("{n} step saved up", "{n} steps saved up", bank[0])
    return say("{steps} steps saved up", steps="+".join(map(str, bank)))
