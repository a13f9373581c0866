"""Finds each `case` or comparison that can never match, about which Python says nothing."""

import ast
from collections.abc import Collection, Iterator

from arcade.api.slip import nearest
from arcade.names import BUTTONS

Advice = tuple[int, str, str]  # the line, the words and the cure of a Problem in the file being read
EVENTS = ("Start", "Press", "Release", "Hold", "Timeout", "Timer")
NEVER = "this can never match"


class Cases:
    """`trees` are all the files that the game is made of. Where it cannot be sure, it keeps quiet."""

    def __init__(self, trees: list[ast.Module], inputs: Collection[str]) -> None:
        nodes = [node for tree in trees for node in ast.walk(tree)]
        phases = _calls(nodes, "Phase")
        untimed = [call for call in phases if len(call.args) + len(call.keywords) == 1]
        self._phases = _names_given(phases, "start", "over")
        self._timed = _names_given([call for call in phases if call not in untimed])
        self._timers = _names_given(_calls(nodes, "start_timer"))
        self._inputs = inputs

    def in_(self, tree: ast.AST) -> Iterator[Advice]:
        for node in ast.walk(tree):
            match node:
                case ast.Match(subject=subject, cases=cases):
                    for case in cases:
                        yield from self._case(subject, case.pattern, case)
                case ast.Compare(left, [ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn()], [right]):
                    for value in right.elts if isinstance(right, ast.Tuple | ast.List | ast.Set) else [right]:
                        yield from self._comparison(left, value)

    def _case(self, subject: ast.expr, pattern: ast.pattern, case: ast.match_case) -> Iterator[Advice]:
        line, kind = pattern.lineno, _kind(subject)
        match pattern:
            case ast.MatchOr(patterns):
                for each in patterns:
                    yield from self._case(subject, each, case)
            case ast.MatchAs(ast.pattern() as inner):
                yield from self._case(subject, inner, case)
            case ast.MatchSequence(patterns) if isinstance(subject, ast.Tuple):
                if len(patterns) == len(subject.elts):
                    for part, each in zip(subject.elts, patterns, strict=True):
                        yield from self._case(part, each, case)
                    yield from self._timeout(subject.elts[0], patterns)
            case ast.MatchClass() | ast.MatchValue() if isinstance(subject, ast.Tuple):
                yield line, NEVER, f"give one pattern for each of {ast.unparse(subject)}, with _ for any"
            case ast.MatchSequence() | ast.MatchClass() if kind == "phase":
                yield line, NEVER, "a phase is a name in quotes: keep to the order of the match line above"
            case ast.MatchSequence() if kind == "event":
                yield line, NEVER, "write match now.phase, event: above, or leave the phase out of this line"
            case ast.MatchValue(value):
                yield from self._comparison(subject, value)
            case ast.MatchClass(ast.Name(event), given, _, named) if event in EVENTS:
                for each in (*given, *named):
                    yield from self._case(ast.Name(f"<{event}>"), each, case)
            case ast.MatchAs(None, str(name)) if kind and not _is_used(name, case):
                if name in EVENTS:
                    yield line, f"{name} without brackets matches every event", f"write {name}()"
                elif name in (BUTTONS if kind != "phase" else self._phases or ()):
                    yield line, f"{name} without quotes matches anything", f'write "{name}"'

    def _timeout(self, first: ast.expr, patterns: list[ast.pattern]) -> Iterator[Advice]:
        match patterns:
            case [ast.MatchValue(ast.Constant(str(phase))), ast.MatchClass(ast.Name("Timeout"))]:
                is_entered = _kind(first) == "phase" and phase in (self._phases or ())
                if is_entered and self._timed is not None and phase not in self._timed:
                    cure = f'give it a time, as in return Phase("{phase}", lasts=2 * SECOND)'
                    yield patterns[0].lineno, f'{NEVER}, since the phase "{phase}" never runs out', cure

    def _comparison(self, subject: ast.expr, value: ast.expr) -> Iterator[Advice]:
        match _kind(subject), value:
            case "event", ast.Constant(str(name)):
                cure = f'write Press("{name}") or the like'
                yield value.lineno, f"{NEVER}, since an event is not text", cure
            case "event", ast.Name(name) if name in EVENTS:
                yield value.lineno, f"{NEVER} without brackets", f"write isinstance(event, {name})"
            case "event", ast.Call(ast.Name(event), [argument]) if event in EVENTS:
                yield from self._comparison(ast.Name(f"<{event}>"), argument)
            case "<Release>", ast.Constant("black"):
                yield value.lineno, f"{NEVER}, since black has no release", 'write Press("black") or Hold()'
            case "<Press>" | "<Release>", ast.Constant(name):
                yield from _unknown(value.lineno, name, self._inputs, "the cabinet has no button")
            case "<Timer>", ast.Constant(name):
                yield from _unknown(value.lineno, name, self._timers, "nothing starts the timer")
            case "phase", ast.Constant(name):
                yield from _unknown(value.lineno, name, self._phases, "nothing returns the phase")


def _kind(subject: ast.expr) -> str:
    """What is being matched. "<Press>" stands for what is in that event's brackets."""
    match subject:
        case ast.Attribute(ast.Name("now"), "phase"):
            return "phase"
        case ast.Attribute(ast.Name("event"), "button"):
            return "<Press>"
        case ast.Name(name) if name == "event" or name.startswith("<"):
            return name
    return ""


def _unknown(line: int, name: object, known: Collection[str] | None, why: str) -> Iterator[Advice]:
    if known is not None and name not in known:
        if meant := nearest(name, known):
            cure = f'did you mean "{meant}"?'
        else:
            cure = f"use one of {', '.join(sorted(known))}" if known else "start it, or take this out"
        yield line, f'{NEVER}, since {why} "{name}"', cure


def _calls(nodes: list[ast.AST], name: str) -> list[ast.Call]:
    calls = (node for node in nodes if isinstance(node, ast.Call))
    return [call for call in calls if name in (getattr(call.func, "id", ""), getattr(call.func, "attr", ""))]


def _names_given(calls: list[ast.Call], *always: str) -> set[str] | None:
    """The names that these calls can be given, or None if one of them is worked out as the game runs."""
    names = set(always)
    for call in calls:
        choices = call.args[:1] or [keyword.value for keyword in call.keywords if keyword.arg == "name"]
        while choices:
            match choices.pop():
                case ast.Constant(str(name)):
                    names.add(name)
                case ast.IfExp(_, one, other):
                    choices += [one, other]
                case _:
                    return None
    return names


def _is_used(name: str, case: ast.match_case) -> bool:
    return any(isinstance(node, ast.Name) and node.id == name for node in ast.walk(case))
