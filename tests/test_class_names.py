"""A class's name means one thing in the whole package."""

import ast
from collections import defaultdict
from pathlib import Path

import arcade

PACKAGE = Path(arcade.__file__).parent


def test_no_two_classes_share_a_name():
    files = defaultdict(list)
    for path in PACKAGE.rglob("*.py"):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                files[node.name.lstrip("_")].append(str(path.relative_to(PACKAGE)))

    assert files["Game"] == ["api/game.py"]
    assert {name: places for name, places in files.items() if places[1:]} == {}
