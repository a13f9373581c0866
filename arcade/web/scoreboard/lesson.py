"""A class's reaction times, from the trials of a lesson's matches."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import mean, median
from typing import Any

from arcade.api.game import Game
from arcade.services.night import Night

BAR_MS = (10, 20, 25, 50, 100, 200, 500, 1000, 5000)  # the narrowest that needs no more than MOST_BARS
MOST_BARS = 20


def game_among(games: Iterable[type[Game]]) -> type[Game] | None:
    """A lesson is played with the first game that keeps trials."""
    return next((game for game in games if game.ranking and trial_columns(game)), None)


def trial_columns(game: type[Game] | None) -> Sequence[str]:
    return getattr(game, "trial_columns", ())


def reactions(night: Night) -> dict[str, list[int]]:
    """Each pupil's times for the lights of their own that they answered."""
    times = defaultdict(list)
    for match in night.matches:
        for trial in match.trials:
            if trial.get("verdict") == "right" and type(ms := trial.get("reaction_ms")) is int:
                times[match.people.get(str(trial.get("colour")), "")].append(ms)
    return {pupil: times[pupil] for pupil in night.players}


def figures(times: list[int]) -> dict[str, float]:
    return {"best": min(times), "median": median(times), "mean": round(mean(times), 1)} if times else {}


def distribution(night: Night) -> dict[str, Any] | None:
    """It names nobody, so the TV may show it."""
    if not (times := [ms for own in reactions(night).values() for ms in own]):
        return None
    width = next((ms for ms in BAR_MS if max(times) // ms - min(times) // ms < MOST_BARS), BAR_MS[-1])
    counts = Counter(ms // width for ms in times)
    bars = [counts[bar] for bar in range(min(counts), max(counts) + 1)]
    chart = {"from_ms": min(counts) * width, "bar_ms": width, "bars": bars, "count": len(times)}
    return chart | figures(times)


def trial_rows(night: Night, columns: Sequence[str], name_of: Callable[[str], str]) -> Iterator[list[object]]:
    """Each has whose light it was, their group, the game's columns, and who pressed."""
    for match in night.matches:
        names = {colour: name_of(person) for colour, person in match.people.items()}
        for trial in match.trials:
            whose, pressed_by = (names.get(str(trial.get(column)), "") for column in ("colour", "pressed"))
            yield [whose, match.number, *map(trial.get, columns), pressed_by]
