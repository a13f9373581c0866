"""Turns a game's exception into its file, its line and its cure."""

import builtins
import re
import sys
from traceback import extract_tb, walk_tb
from typing import Any

import arcade
from arcade.api.slip import Slip, nearest
from arcade.authoring.source import OURS, file_of, is_the_authors, line_of
from arcade.names import BUTTONS, Problem, UserError

_LAST_RESORT = "check each value on this line against docs/game-api.md"
# The first pattern that is found in the error's kind and words decides. Its groups can be used in the cure.
_CURES = {
    r"expected ':'": "end the line with a colon",
    r"'(.)' was never closed": r"close the \1 that opens on this line",
    r"unmatched '(.)'|does not match opening": "give each bracket its partner",
    r"unterminated .*string": "end the text with the same quote that begins it",
    r"invalid (non-printable )?character": "type that character again, and quotes as plain ones",
    r"forgot a comma": "put a comma between the items",
    r"^SyntaxError: .*(you meant '=='|cannot assign to)": "compare with ==, and give a value with =",
    r"Missing parentheses": "put brackets around what follows the name",
    r"makes remaining patterns unreachable": 'put a phase in "quotes", () after an event, and case _ last',
    r"'return' outside function": "indent it, so that it is inside its def",
    r"unicodeescape": "write / in a path, and not a backslash",
    r"SyntaxError: .*(utf-8|UTF-8|null bytes)": "save the file as UTF-8",
    r"expected an indented block": "indent this line four spaces more than the one above",
    r"^TabError": "indent with spaces alone, four to a step",
    r"^IndentationError": "line it up with the other lines of its block, four spaces to a step",
    r"^SyntaxError": "look here and just above for a missing bracket, comma, colon or quote, or = for ==",
    r"No module named '(.+)'": r"check the spelling, or put \1.py beside the game",
    r"relative import": "leave out the dot: a helper beside the game is imported by its plain name",
    r"local variable '(\w+)'": r"give \1 a value first; to keep it between events, call it self.\1",
    r"Game.__init__\(\) missing": "write super().__init__(host)",
    r"Phase.__init__\(\) missing": 'name the phase, as in Phase("play")',
    r"Over.__init__\(\) missing": "give the scores, as in Over([12])",
    r"Option.__init__\(\) missing": "give the default and the choices, as in Option(2, [1, 2, 3])",
    r"Frame.__init__\(\) takes": 'put all the rows in one list, as in Frame(["One", "Two"])',
    r"(\w+)\(\) accepts 0 positional sub-pattern": r"write \1() with nothing in its brackets",
    r"^TypeError: (?!Picture|Now|Host|Random)\w+\.((?!__)\w+)\(\) takes \d+ positional": (
        r"def \1 must have self first, and then a name for each value that it is given"
    ),
    r"missing \d+ required .*: (.*)": r"give it \1 too",
    r"positional arguments? but": "give it fewer values, or name the later ones",
    r"can only concatenate str|for \+=?: '\w+' and 'str'": 'put the number in an f-string: f"Score {score}"',
    r"between instances of .*'str'": "compare a number with a number: take away the quotes, or use int()",
    r"'method'|'function'|'builtin_function_or_method'": "call it, with () after its name",
    r"'NoneType' object|'NoneType'": "something here is None: give it a value first, or add a missing return",
    r"object is not callable": "take away the (), or give the method and the value different names",
    r"'float' object cannot be interpreted|indices must be .*float": "divide with // to get a whole number",
    r"object is not iterable": "give a list here, in [brackets], or range(n) to count",
    r"'tuple' object does not support": "make it a list, with [brackets]",
    r"^FrozenInstanceError": 'it cannot be changed: return Phase("name") from handle, or make a new Frame',
    r"^ZeroDivisionError": "check with an if that it is not 0 before you divide by it",
    r"empty (sequence|list|range)": "check with an if that there is something to take",
    r"^IndexError": "a list of n items has the places 0 to n - 1: check the place against len()",
    r"^KeyError: (.*)": r"put \1 in the dictionary first, or check for it with in",
    r"not in (list|tuple)": "check with in that it is there first",
    r"^RecursionError": "a function calls itself for ever: give it a way to stop",
    r"^FileNotFoundError": 'put the file beside the game, and read it with File(str.splitlines, file="NAME")',
    r"not JSON serializable": "save only numbers, text, lists and dictionaries",
    r"^SystemExit": "end a game with return Over([score])",
}  # fmt: skip


def explain(error: BaseException, source: str = "") -> Problem:
    """`source` stands in for the file if the error leads to none."""
    file, line = _place(error) or (source, None)
    words, cure = _words(error), ""
    if isinstance(error, Slip):
        words, cure = _words(error.words), error.cure
    elif isinstance(error, UserError) and len(error.problems) == 1:
        words, cure = _words(error.problems[0]._replace(cure="")), error.problems[0].cure
    elif not _is_our_refusal(error):
        words = f"{type(error).__name__}: {words}".removesuffix(": ")
        cure = _cure_for(error, words)
    return Problem(words, cure, file, line)


def _place(error: BaseException) -> tuple[str, int | None] | None:
    if isinstance(error, Slip) and error.game:
        owner = next((base for base in error.game.__mro__ if error.member in vars(base)), error.game)
        owner = owner if is_the_authors(file_of(owner)) else error.game
        return file_of(owner), line_of(owner, error.member)
    if isinstance(error, SyntaxError) and error.filename and is_the_authors(error.filename):
        return error.filename, error.lineno
    frames = [frame for frame in extract_tb(error.__traceback__) if is_the_authors(frame.filename)]
    # A library's line is of no use, unless the game itself was installed as one.
    frames = [frame for frame in frames if "-packages" not in frame.filename] or frames
    return (frames[-1].filename, frames[-1].lineno) if frames else None


def _words(error: object) -> str:
    try:
        words = error.msg if isinstance(error, SyntaxError) else str(error)
        return words[:500].encode(errors="replace").decode()
    except Exception:  # a game can raise anything, with anything in it
        return ""


def _is_our_refusal(error: BaseException) -> bool:
    """Whether the API raised it on purpose, in words that need no cure."""
    frames = extract_tb(error.__traceback__)
    is_ours = bool(frames) and frames[-1].filename.startswith(OURS)
    return isinstance(error, UserError) or (is_ours and (frames[-1].line or "").startswith("raise"))


def _cure_for(error: BaseException, words: str) -> str:
    if type(error) is NameError and error.name:
        return _unknown_name(error.name, _names_at(error))
    if type(error) is AttributeError and error.name and error.obj is not None:
        return _unknown_attribute(error.name, error.obj)
    if missing := re.search(r"cannot import name '(\w+)' from '([\w.]+)'", words):
        meant = nearest(missing[1], dir(sys.modules.get(missing[2])))
        return f"did you mean {meant}?" if meant else f"take {missing[1]} out of the import"
    if keyword := re.search(r"(\w+)(?:\.__\w+__)?\(\) got an unexpected keyword argument '(\w+)'", words):
        return _unknown_keyword(keyword[1], keyword[2])
    for pattern, cure in _CURES.items():
        if found := re.search(pattern, words):
            return found.expand(cure)
    return _LAST_RESORT


def _names_at(error: BaseException) -> dict[str, Any]:
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    return {**frames[-1].f_globals, **frames[-1].f_locals} if frames else {}


def _unknown_name(name: str, names: dict[str, Any]) -> str:
    if name in arcade.__all__:
        return f"add it to the import at the top: from arcade import {name}"
    if name in BUTTONS:
        return f'put it in quotes: "{name}"'
    if name == "self":
        return "self is known only inside a def that has it first: move this line into one"
    if name == "random":
        return "write self.host.random, so that the game can be replayed"
    if hasattr(names.get("self"), name):
        return f"write self.{name}"
    if meant := nearest(name, [*names, *arcade.__all__, *dir(builtins)]):
        return f"did you mean {meant}?"
    if name in sys.stdlib_module_names:
        return f"write import {name} at the top"
    return f'give {name} a value before this line, or if it is text, put it in quotes: "{name}"'


def _unknown_attribute(name: str, owner: object) -> str:
    is_a_game = isinstance(owner, arcade.Game)
    if is_a_game and name in ("host", "_values"):
        return "make super().__init__(host) the first line of __init__"
    if isinstance(owner, arcade.Event) and name == "button":
        return "only a Press or a Release has one: write case Press(button):"
    known = [each for each in dir(owner) if not each.startswith("_")]
    if meant := nearest(name, known, cutoff=0.75):
        return f"did you mean {meant}?"
    if is_a_game and hasattr(getattr(owner, "host", None), name):
        return f"write self.host.{name}"
    if is_a_game and name in ("phase", "time", "elapsed"):
        return f"write now.{name}"
    if is_a_game:
        return f"give it a first value, such as {name} = 0, under the game's title or in __init__"
    return f"use one of {', '.join(known)}" if 0 < len(known) <= 15 else "check its spelling"


def _unknown_keyword(callee: str, keyword: str) -> str:
    from inspect import signature

    owners = (arcade, arcade.Picture, arcade.Now, arcade.Host)
    if not (ours := next((vars(owner)[callee] for owner in owners if callee in vars(owner)), None)):
        return f"check the spelling of {keyword}"
    known = [name for name in signature(ours).parameters if name != "self"]
    meant = nearest(keyword, known)
    return f"did you mean {meant}?" if meant else f"{callee} takes {', '.join(known)}"
