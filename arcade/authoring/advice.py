"""Reads a game's source for what Python takes without a word, but cannot be what its author meant."""

import ast
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from arcade.api.game import Game
from arcade.api.slip import nearest
from arcade.authoring.cases import Advice, Cases
from arcade.authoring.source import class_in, file_of, parse
from arcade.names import COLOURS, INPUTS, PARTS, Problem

WIDEST_BESIDE_TEXT = 100  # pixels


def advice_on(game: type[Game], fitted: Collection[str]) -> list[Problem]:
    file = file_of(game)
    tree = parse(file)
    if not (node := class_in(tree, game)):
        return []
    needs = game.needs if isinstance(game.needs, Collection) else ()
    parts = {*INPUTS, *fitted, *map(str, needs)}
    inputs = {name for name in parts - {*PARTS} if "." not in name}
    lamps = {*COLOURS, *(name.removeprefix("lamps.") for name in parts if name.startswith("lamps."))}
    findings = [
        *Cases([tree, *_other_trees(game, tree)], inputs).in_(node),
        *_methods(game, node, tree),
        *_statements(node),
        *_frames(node, lamps, can_draw=bool({"picture", "oled"} & {*map(str, needs)})),
    ]
    return [Problem(words, cure, file, line) for line, words, cure in sorted(set(findings))]


def _other_trees(game: type[Game], tree: ast.Module) -> Iterator[ast.Module]:
    """Its base classes and its helpers, any of which may enter a phase or start a timer."""
    files = {file_of(base) for base in game.__mro__[1:] if base not in Game.__mro__}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name in [getattr(node, "module", None), *(alias.name for alias in node.names)]:
                files.add(str(Path(file_of(game)).with_name(f"{str(name).rpartition('.')[2]}.py")))
    return map(parse, files)


def _methods(game: type[Game], node: ast.ClassDef, tree: ast.Module) -> Iterator[Advice]:
    used = {each.attr for each in ast.walk(tree) if isinstance(each, ast.Attribute)}
    for name in ("__init__", "handle", "view"):
        if getattr(game, name) is not getattr(Game, name):
            continue
        for method in (each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef)):
            if method not in node.body:
                if method.name == name and not _is_in_a_class(method, tree):
                    cure = "indent it four spaces, like the game's title"
                    yield method.lineno, f"{name} is never called", cure
            elif method.name not in used and nearest(method.name, [name], cutoff=0.6):
                yield method.lineno, f"{method.name} is never called", f"did you mean {name}?"


def _is_in_a_class(method: ast.FunctionDef, tree: ast.Module) -> bool:
    return any(isinstance(each, ast.ClassDef) and method in each.body for each in ast.walk(tree))


def _statements(game: ast.ClassDef) -> Iterator[Advice]:
    for node in ast.walk(game):
        match node:
            case ast.Expr(ast.Call(ast.Name("Phase" | "Over" | "Frame" as name))):
                yield node.lineno, f"this {name} is made and then lost", "put return before it"
            case ast.Expr(ast.Compare(ops=[ast.Eq()])):
                yield node.lineno, "this compares, and changes nothing", "write = for =="
            case ast.Call(ast.Attribute(ast.Name("time"), "sleep") | ast.Name("sleep")):
                cure = 'return Phase("wait", lasts=SECOND), and answer its Timeout()'
                yield node.lineno, "sleep stops the whole cabinet", cure
            case ast.Call(ast.Name("input")):
                yield node.lineno, "a cabinet has no keyboard", 'answer a button with case Press("red"):'
            case ast.Call(ast.Attribute(ast.Name("random"), name)) if name.islower() and not _binds(
                game, "random"
            ):
                yield node.lineno, "a replay would draw other numbers", f"write self.host.random.{name}"


def _binds(game: ast.ClassDef, name: str) -> bool:
    """Whether `name` is a variable of the game's, and not the module."""
    stored = (n.id for n in ast.walk(game) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    return name in {*stored, *(n.arg for n in ast.walk(game) if isinstance(n, ast.arg))}


def _frames(game: ast.ClassDef, lamps: Collection[str], can_draw: bool) -> Iterator[Advice]:
    calls = [n for n in ast.walk(game) if isinstance(n, ast.Call) and isinstance(n.func, ast.Name)]
    pictures = [call for call in calls if ast.unparse(call.func) == "Picture"]
    for call in (call for call in calls if ast.unparse(call.func) == "Frame"):
        given = dict(zip(["text"], call.args, strict=False)) | {str(k.arg): k.value for k in call.keywords}
        for row in _literals(given.get("text")):
            if re.search(r"\{self\.\w+\}", row):
                yield call.lineno, "the braces are shown as they are", f'put f before the quote: f"{row}"'
        for lamp in set(_literals(given.get("lamps"))).difference(lamps):
            meant = nearest(lamp, lamps)
            cure = f'did you mean "{meant}"?' if meant else f'add "lamps.{lamp}" to needs'
            yield call.lineno, f'the cabinet has no lamp "{lamp}"', cure
        has_words = "text" in given or "hint" in given
        if "picture" in given and not has_words and not can_draw:
            cure = 'write needs = ["picture"] under the title'
            yield call.lineno, "not every cabinet can show this picture", cure
        if "picture" in given and has_words and pictures and all(map(_is_wide, pictures)):
            cure = f"make it Picture({WIDEST_BESIDE_TEXT}, 64) or narrower, or write on it with its text()"
            yield call.lineno, "the text leaves no room for the picture", cure


def _literals(node: ast.expr | None) -> list[str]:
    items = node.elts if isinstance(node, ast.List | ast.Tuple) else []
    return [item.value for item in items if isinstance(item, ast.Constant) and isinstance(item.value, str)]


def _is_wide(picture: ast.Call) -> bool:
    match picture:
        case ast.Call(args=[ast.Constant(int(width)), *_]):
            return width > WIDEST_BESIDE_TEXT
    return not (picture.args or picture.keywords)
