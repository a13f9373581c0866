"""Turns a game's exception into its file, its line and its cure."""

from traceback import extract_tb

from arcade.api.slip import Slip
from arcade.authoring.cures import cure_for
from arcade.authoring.source import OURS, file_of, is_the_authors, line_of
from arcade.names import Problem, UserError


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
        cure = cure_for(error, words)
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
    on_purpose = (
        frames and frames[-1].filename.startswith(OURS) and (frames[-1].line or "").startswith("raise")
    )
    return isinstance(error, UserError) or bool(on_purpose)
