"""A table's heading and a night's standings, from a snapshot."""

from collections.abc import Callable
from typing import Any

from arcade.runtime.snapshot import Snapshot
from arcade.services.night import Night
from arcade.services.scores import TableKey
from arcade.services.table_names import rules_in_words


def heading(now: Snapshot, key: TableKey) -> dict[str, Any]:
    name, rules = key
    game = now.game(name)
    return {
        "title": now.title(name),
        "rules": ", ".join(rules_in_words(game, rules, now.kept)) if game else rules,
        "lowest_wins": bool(game and game.ranking == "lowest"),
    }


def standings(now: Snapshot, night: Night, name_of: Callable[[str], str]) -> dict[str, Any]:
    rows = [
        {"place": place, "id": person, "name": name_of(person), "total": total, "away": person in night.away}
        | {"bests": [bests.get(stage.name) for stage in night.games]}
        for place, person, total, bests in night.standings()
    ]
    games = [now.title(stage.name) for stage in night.games]
    return {
        "kind": night.kind,
        "games": games,
        "rows": rows,
        "is_over": bool(night.matches) and not night.calls(),
    }
