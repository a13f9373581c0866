"""Finds the words that are marked for translation in the Python, the scripts and the pages."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import Path

from babel.messages.extract import extract_from_file

PACKAGE = Path(__file__).parents[1] / "arcade"
KEYWORDS = {"say": None, "phrase": None, "say_n": (1, 2), "sayN": (1, 2)}
TAG = "Translators:"

Found = tuple[str | tuple[str, str], list[str]]  # the words, or their singular and plural, and the comments


@dataclass
class Message:
    plural: str = ""
    comments: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)


def messages(package: Path = PACKAGE) -> dict[str, Message]:
    """Every message by its English, in the order of the files."""
    found: dict[str, Message] = {}
    for path in sorted(package.rglob("*")):
        if path.is_relative_to(package / "builder"):  # it has a `say` of its own, and stays English
            continue
        for words, comments in _marked_in(path):
            english, plural = (words, "") if isinstance(words, str) else words
            message = found.setdefault(english, Message())
            message.plural = message.plural or plural
            message.comments += [comment for comment in comments if comment not in message.comments]
            if (file := path.relative_to(package).as_posix()) not in message.files:
                message.files.append(file)
    return found


def _marked_in(path: Path) -> Iterator[Found]:
    if path.suffix == ".html":
        page = _Page()
        page.feed(path.read_text("utf-8"))
        yield from ((" ".join(words.split()), []) for words in page.marked)
    elif path.suffix == ".py":
        yield from _marked_in_python(path.read_text("utf-8"))
    elif path.suffix == ".js":
        options = {"parse_template_string": True}
        for _, words, comments, _ in extract_from_file("javascript", path, KEYWORDS, [TAG], options, True):
            yield words, comments


def _marked_in_python(source: str) -> Iterator[Found]:
    """Babel's own reader misses a call inside an f-string. A comment goes with the next message."""
    calls = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and _name_of(node) in KEYWORDS
    ]
    lines, previous = source.splitlines(), 0
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        words = [argument.value for argument in call.args[:2] if isinstance(argument, ast.Constant)]
        comments = [line.partition(TAG)[2].strip() for line in lines[previous : call.lineno] if TAG in line]
        previous = call.lineno
        if words:
            yield (tuple(words) if KEYWORDS[_name_of(call)] else words[0]), comments


def _name_of(call: ast.Call) -> str:
    """`Roles.hint` is the one method that says its words."""
    name = getattr(call.func, "id", "")
    return "say" if "hint" in (name, getattr(call.func, "attr", "")) else name


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.marked: list[str] = []
        self._wants_text = False

    def handle_starttag(self, tag, attrs) -> None:
        attributes = dict(attrs)
        names = (attributes.get("data-say") or "").split()
        self._wants_text = "data-say" in attributes and not names
        self.marked += [attributes[name] for name in names]

    def handle_data(self, data) -> None:
        if self._wants_text:
            self.marked.append(data)
        self._wants_text = False
