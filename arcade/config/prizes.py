"""`prizes`, a key of every game's table. It is the cabinet's, so no game, recording or checkpoint sees it."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from arcade.api.game import Game
from arcade.api.settings import Setting, read_table, settings_of
from arcade.api.wired import Mover
from arcade.names import Problems, UserError
from arcade.text.language import phrase, say

KEY = "prizes"
MOST = 12
LONGEST = 40
HIGHEST = 10**15  # a page's numbers are exact up to here
EXAMPLE = '{ at = 300, says = "A sticker!" }'
HELP = {
    False: phrase("Each player wins the best one whose score they reach."),
    True: phrase("The lowest score is best. Each player wins the best one whose score they do not pass."),
}


class Prize(NamedTuple):
    at: int
    says: str  # or nothing, for the cabinet's own words
    fire: str  # a servo or a coil, or nothing


class Prizes(Setting[Any]):
    def __init__(self, game: type[Game]) -> None:
        super().__init__((), low=-HIGHEST, high=HIGHEST, label=phrase("Prizes"), help=HELP[lowest_wins(game)])
        self.name = KEY

    def read(self, raw: Any, where: str) -> tuple[Prize, ...]:
        if not (isinstance(raw, list) and len(raw) <= MOST and all(isinstance(each, dict) for each in raw)):
            raise UserError(f"{where} must be a list of up to {MOST}", f"write [{EXAMPLE}]", key=where)
        prizes: dict[int, Prize] = {}
        problems = Problems()
        for number, table in enumerate(raw, start=1):
            try:
                prize = self._read_prize(read_table(table, Prize._fields))
                if prizes.setdefault(prize.at, prize) is not prize:
                    raise UserError(f"another is won at {prize.at} too", "change one")
            except UserError as error:
                lead = f"prize {number} of {where}"
                problems += (p._replace(words=f"{lead}: {p.words}", key=where) for p in error.problems)
        return problems.settle(tuple(prizes.values()))

    def write(self, value: Sequence[Prize]) -> list[dict[str, Any]]:
        return [{key: each for key, each in prize._asdict().items() if each != ""} for prize in value]

    def _read_prize(self, table: dict[str, Any]) -> Prize:
        if table.get("at", "") == "":
            raise UserError("it has no score to be won at", f"write it like {EXAMPLE}")
        at = self._read_one(table["at"], int, "at", "at")
        says = " ".join(Setting("").read(table.get("says", ""), "says").split())
        if len(says) > LONGEST:
            raise UserError(f"it says more than {LONGEST} characters", "shorten that")
        if {"Cc", "Cs"} & {*map(unicodedata.category, says)}:
            raise UserError("its words have a character that is no letter", "type them again")
        return Prize(at, says, Mover("").read(table.get("fire", ""), "fire"))


def table_of(game: type[Game]) -> Mapping[str, Setting[Any]]:
    """The keys of a game's table in the config. A setting of its own that is called `prizes` stays so."""
    own = settings_of(game)
    return own if KEY in map(str.lower, own) else {**own, KEY: Prizes(game)}


def words_for(says: str) -> str:
    return says or say("A prize!")


def lowest_wins(game: type[Game]) -> bool:
    return game.ranking == "lowest" or getattr(game, "scores_are_places", False) is True


def best_reached(game: type[Game], prizes: Sequence[Prize], score: int) -> Prize | None:
    if lowest_wins(game):
        return min((prize for prize in prizes if score <= prize.at), default=None)
    return max((prize for prize in prizes if score >= prize.at), default=None)
