"""Finds the places in a game's source that a mistake can point to."""

import ast
import linecache
import os
import sys
import sysconfig
from pathlib import Path

OURS = f"{Path(__file__).parents[1]}{os.sep}"
_PYTHON = sysconfig.get_path("stdlib")


def is_the_authors(file: str) -> bool:
    """Whether the author of a game can mend this file: it is neither ours nor Python's own."""
    is_python_s = file.startswith(_PYTHON) and "-packages" not in file
    return not (file.startswith((OURS, "<")) or is_python_s)


def file_of(game: type) -> str:
    return getattr(sys.modules.get(game.__module__), "__file__", None) or ""


def parse(file: str) -> ast.Module:
    """The file's tree, which is empty if the file has gone or been broken since it was run."""
    try:
        return ast.parse(Path(file).read_bytes())
    except (OSError, SyntaxError, ValueError):
        return ast.Module([], [])


def class_in(tree: ast.Module, game: type) -> ast.ClassDef | None:
    classes = [n for n in ast.walk(tree) if isinstance(n, ast.ClassDef) and n.name == game.__name__]
    first_line = getattr(game, "__firstlineno__", None)  # from Python 3.13
    return next((n for n in classes if n.lineno == first_line), classes[-1] if classes else None)


def line_of(game: type, member: str) -> int | None:
    """Where the class sets `member`, or else where the class begins."""
    if not (node := class_in(parse(file_of(game)), game)):
        return None
    for statement in reversed(node.body):
        match statement:
            case (
                ast.FunctionDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ) if name == member:
                return statement.lineno
    return node.lineno


def code_at(file: str, line: int | None) -> str:
    """What stands on that line now."""
    linecache.checkcache(file)
    return linecache.getline(file, line).strip()[:200] if line else ""
