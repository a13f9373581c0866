"""What pinball shows."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import Protocol

from arcade import MS, SECOND, Frame, Host, Now, Row, label_of, say, spell
from arcade.games.pinball import lamps
from arcade.games.pinball.kickers import Kickers
from arcade.games.pinball.player import Player
from arcade.games.pinball.scoring import HURRY_UP_STEP, Ball, Drain, Strike
from arcade.games.pinball.tables.file import CLASSIC
from arcade.games.pinball.tables.model import PinballTable, SwitchRule

NEWS_LASTS = 1500 * MS
DIGITS_STAND = 2 * SECOND
LINE, PER_LETTER = 16, 150 * MS  # an award's words stand longer for each letter beyond a small screen's line


class State(Protocol):
    """What the screens read of the game."""

    host: Host
    seats: list[Player]
    ball: Ball
    kickers: Kickers
    drained: Drain | None

    @property
    def players(self) -> int: ...
    @property
    def balls(self) -> int: ...
    @property
    def table(self) -> PinballTable: ...
    @property
    def greeting(self) -> tuple[str, ...]: ...
    @property
    def tilt_warnings(self) -> int: ...
    @property
    def tilted(self) -> bool: ...
    @property
    def top(self) -> int: ...
    @property
    def leads(self) -> bool: ...
    def can_save(self, now: Now) -> bool: ...


def greeting(configured: Sequence[str], table: PinballTable) -> list[Row]:
    title = [table.title] if table.title and table is not CLASSIC else []
    return [Row(text, role="title") for text in configured or title or (say("Hell Yeah!"), say("Pinball!"))]


def waiting(game: State, now: Now) -> Frame:
    ball, player, drained = game.ball, game.ball.player, game.drained
    hint = _launch_hint(game)
    if not any(seat.played for seat in game.seats):
        return _at_rest(game, greeting(game.greeting, game.table), hint)
    just_drained = drained if now.phase == "drained" else None
    if just_drained or game.players == 1 or ball.saved:
        hint = _lines(_tally(game, now), hint)
    if ball.saved or ball.extra:
        news = say("Ball saved!") if ball.saved else say("Extra ball!")
        return _at_rest(game, [Row(news, "green", role="title"), _score(game, player)[0]], hint)
    if game.players == 1:
        return _at_rest(game, _score(game, player), hint)
    if just_drained:
        colour = just_drained.player.colour
        name = Row(game.host.name_of(colour), colour, role="title")
        text = [name, *_score(game, just_drained.player)]
        return _at_rest(game, text, hint, short=text[:2], player=just_drained.player)
    turn = say("{name} is up", name=game.host.name_of(player.colour))
    return _at_rest(game, [Row(turn, player.colour, role="title"), *_standings(game)], hint)


def rolling(game: State, now: Now) -> Frame:
    ball, scores = game.ball, [seat.score for seat in game.seats]
    score = Row(str(ball.player.score), role="number")
    if game.tilted:
        tilt = Row(say("TILT"), "red", role="title")
        return Frame([tilt, score], hint=say("Let the ball drain"), digits=spell("----"), scores=scores)
    if ball.nudges and now.within(NEWS_LASTS, ball.nudges[-1]):
        warning = say("Warning {n}/{most}", n=len(ball.nudges), most=game.tilt_warnings)
        text = [Row(say("Careful!"), "yellow", role="title"), Row(warning, role="text")]
    elif news := _news(ball, now):
        text = [score, Row(news, "yellow", role="text")]
    elif ball.clock.stopped is not None:
        text = [score, Row(say("Launch a ball"), role="text")]
    elif ball.clock.within(SECOND, now):
        text = [Row(say("Good Luck!"), role="title"), Row(say("You Will Need It!"), role="text")]
    else:
        text = [score]
    whose, strike = _whose(game), ball.last_strike
    shows_strike = strike and (not whose or now.within(NEWS_LASTS, strike.at))
    hint = _lines(_reason(ball, strike) if strike and shows_strike else whose, _status(game, now))
    short = text[::-1] if text[0] is score else text  # the news goes first
    return _frame(game, text, hint, lamps.in_play(ball, now), short, ball.player)


def stuck(game: State, now: Now, switch: str, usual: Frame) -> Frame:
    now.steps(250 * MS)  # to look again, since a switch that was closed before the game opens with no event
    text = [Row(say("Ball stuck!"), "red", role="title"), Row(_words_for(game.table, switch), role="text")]
    return usual.replace(text=text, short=())


def over(game: State, now: Now) -> Frame:
    """All is in the rows, since the hint gives way to the call to sign."""
    hint = game.host.roles.hint("{choose}: play again") if game.table.serve else say("Launch a ball")
    drained = game.drained
    record = [Row(say("New record!"), "yellow", role="text")] if game.top > (game.host.best or 0) else []
    tally = [
        Row(words, drained.player.colour, role="text") for words in [_tally(game, now)] if words and drained
    ]
    if game.players == 1:
        return _at_rest(game, [*_score(game, game.ball.player), *record, *tally], hint).replace(
            digits=game.top
        )
    first, *others = (player for player in game.seats if player.score == game.top)
    winner = Row(say("{name} wins!", name=game.host.name_of(first.colour)), first.colour, role="title")
    rows = [*_score(game, first), *record] if now.steps(5 * SECOND) % 2 else [*_standings(game), *tally]
    headline = Row(say("A shared win!"), role="title") if others else winner
    frame = _at_rest(game, [headline, *rows], hint, short=[headline, *_standings(game), *record])
    each: list[list[str | int]] = [[f"P{n}", seat.score] for n, seat in enumerate(game.seats, start=1)]
    turns = [game.top, *chain(*each)]
    return frame.replace(digits=turns[now.steps(DIGITS_STAND) % len(turns)])


def _at_rest(
    game: State, text: Sequence[str], hint: str, short: Sequence[str] = (), player: Player | None = None
) -> Frame:
    """The digits are `player`'s, or else those of whoever is up."""
    return _frame(game, text, hint, lamps.at_rest(game.ball), short, player or game.ball.player)


def _frame(
    game: State, text: Sequence[str], hint: str, lit: Collection[str], short: Sequence[str], player: Player
) -> Frame:
    up, groups = game.ball.player, game.ball.table.groups.items()
    left = "".join(str(up.left(name, s)) for name, group in groups if group.digits for s in group.switches)
    scores = [seat.score for seat in game.seats]
    digits = (left, player.score) if left else player.score
    return Frame(text, hint=hint, short=short, lamps=lit, digits=digits, scores=scores)


def _launch_hint(game: State) -> str:
    n, name = game.ball.number, game.host.name_of(game.ball.player.colour)
    if game.balls == 1:
        return say("{name}: launch a ball", name=name) if game.players > 1 else say("Launch a ball")
    if game.players == 1:
        return say("Launch ball {n}/{balls}", n=n, balls=game.balls)
    return say("{name}: launch ball {n}/{balls}", name=name, n=n, balls=game.balls)


def _whose(game: State) -> str:
    n, name = game.ball.number, game.host.name_of(game.ball.player.colour)
    if game.balls == 1:
        return name if game.players > 1 else ""
    if game.players == 1:
        return say("Ball {n}/{balls}", n=n, balls=game.balls)
    return say("{name}, ball {n}/{balls}", name=name, n=n, balls=game.balls)


def _status(game: State, now: Now) -> str:
    n = game.ball.player.multiplier
    if game.kickers.unlaunched:
        return say("Launch a ball")
    if game.ball.in_play > 1:
        return say("Balls in play: {n}", n=game.ball.in_play)
    if game.leads:
        return say("Multiplier x{n}, record!", n=n)
    return say("Multiplier x{n}, ball save", n=n) if game.can_save(now) else say("Multiplier x{n}", n=n)


def _reason(ball: Ball, strike: Strike) -> str:
    """Why the score has just changed, or else which switch an ordered group is waiting for."""
    table = ball.table
    for name in () if strike.counted else ball.player.counting(ball.modes):
        if table.groups[name].ordered and strike.switch in table.groups[name].switches:
            return say("Hit {switch} next", switch=_words_for(table, ball.player.alive(name)[0]))
    paid = [given_for for given_for, award in strike.awards if award.points]
    reason = paid[-1] if paid else _words_for(table, strike.switch)
    return f"{reason} {strike.points:+}"


def _words_for(table: PinballTable, name: str) -> str:
    return table.switches.get(name, SwitchRule()).says or label_of(name)


def _news(ball: Ball, now: Now) -> str:
    """An award that has just been given, or else the newest mode with what is left of it."""
    if strike := ball.last_award:
        said = [award.says for _, award in strike.awards if award.says]
        words = say("Extra ball!") if strike.extra_ball else "".join(said[-1:])
        letters = len(words.encode())  # a Korean syllable has three bytes, and about three Latin letters
        if words and now.within(NEWS_LASTS + max(0, letters - LINE) * PER_LETTER, strike.at):
            return words
    if not ball.modes:
        return ""
    name, began = list(ball.modes.items())[-1]
    mode = ball.table.modes[name]
    words_for_mode = mode.says or label_of(name)
    if mode.hurry_up:
        value = ball.hurry_up_value(name, mode.hurry_up, now.steps(HURRY_UP_STEP, began))
        return f"{words_for_mode} {value * ball.player.multiplier}"
    if not mode.seconds:
        return words_for_mode
    # Translators: a mode's name, and the seconds that it has left.
    return say("{mode} {n} s", mode=words_for_mode, n=mode.seconds - now.steps(SECOND, began))


def _tally(game: State, now: Now) -> str:
    """What the drain added. It follows a second after the score, so that the eye is drawn to it."""
    drained = game.drained
    if not drained or now.within(SECOND, drained.at):
        return ""
    if drained.bonus and not drained.time_points:
        return say("Bonus +{bonus}", bonus=drained.bonus)
    if drained.bonus:
        return say("Time +{time}, bonus +{bonus}", time=drained.time_points, bonus=drained.bonus)
    return say("Time +{time}", time=drained.time_points) if drained.time_points else ""


def _standings(game: State) -> list[Row]:
    return [
        Row(f"{game.host.name_of(player.colour)}  {player.score}", player.colour, role="table")
        for player in game.seats
    ]


def _score(game: State, player: Player) -> list[Row]:
    high = max(game.top, game.host.best or 0)
    return [Row(say("Score: {n}", n=player.score), role="title"), Row(say("High: {n}", n=high), role="text")]


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
