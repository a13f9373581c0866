"""The top-ten scores, of today or of all time, that wait to be signed.

They outlast a restart, and a game launched meanwhile.
"""

from string import ascii_uppercase, digits

from arcade.api.game import Game
from arcade.api.roles import COLOUR_NAMES
from arcade.config.keys import MenuKeys
from arcade.services.people import Person
from arcade.services.scores import Scores
from arcade.storage.rows import Score
from arcade.storage.store import NO_INITIALS, Store
from arcade.text.language import say

LETTERS = ascii_uppercase + digits + "-"
FIRST_INITIALS = "AAA"


class Signer:
    def __init__(self, row: Score, alone: bool, initials: str | None = None) -> None:
        self.row = row
        self.alone = alone  # whether they were the game's only player
        self.initials = initials  # once they have changed a letter

    @property
    def name(self) -> str | None:
        """What the screens call them. Whoever has a name has nothing to sign."""
        return None if self.alone else say(COLOUR_NAMES[self.row.player])


class Signatures:
    def __init__(self, store: Store, scores: Scores, menu: MenuKeys) -> None:
        self._menu = menu
        self._store = store
        self._scores = scores
        self._waiting = [
            Signer(row, kept["alone"], row.initials if _was_dialled(row.initials) else None)
            for kept in store.recall("signing").get("waiting", ())
            for row in {*store.top(kept["game"], kept["rules"]), *store.recent}
            if (row.id, row.game, row.rules) == (kept["id"], kept["game"], kept["rules"])
        ]
        self._passed: list[Signer] = []  # those who let their turn go by
        self._last_initials: str | None = None

    @property
    def next(self) -> Signer | None:
        """Whose turn it is."""
        return next(filter(self._may_sign, self._waiting), None)

    @property
    def has_passed(self) -> bool:
        return any(map(self._may_sign, self._passed))

    def invite(self, game: Game, rows: list[Score], players: int) -> None:
        """Queues the scores of a game that has ended, with each table's best first."""
        self._passed = []
        new = [Signer(row, players == 1) for row in rows if is_an_achievement(type(game), row.score)]
        signers = filter(self._may_sign, [*self._waiting, *new])
        self._queue(sorted(signers, key=lambda signer: (signer.row.game, signer.row.rules, signer.row.order)))

    def roster(self) -> list[Person]:
        """Those who can sign with their name."""
        return self._scores.roster()

    def initials_of(self, signer: Signer) -> str:
        """Their own letters, or else the last that anybody signed."""
        return signer.initials or self._last_initials or self._newest_in_the_tables()

    def write(self, signer: Signer, initials: str) -> None:
        """Stores the letters at once, so that they are kept however the signing ends."""
        signer.initials = self._last_initials = initials
        self._scores.sign(signer.row, initials)

    def accept(self, signer: Signer, initials: str) -> None:
        self.write(signer, initials)
        self._dismiss(signer)

    def give(self, signer: Signer, person: Person) -> None:
        self._scores.give(signer.row, person.id)
        self._dismiss(signer)

    def skip(self, signer: Signer) -> None:
        self._dismiss(signer)
        self._passed.append(signer)

    def ask_again(self) -> None:
        self._queue(self._passed)
        self._passed = []

    def give_up(self) -> None:
        self._queue([])
        self._passed = []

    def _dismiss(self, signer: Signer) -> None:
        self._queue([other for other in self._waiting if other is not signer])

    def _queue(self, signers: list[Signer]) -> None:
        self._waiting = signers
        rows = ((self._store.current(signer.row) or signer.row, signer.alone) for signer in signers)
        kept = [
            {"id": row.id, "game": row.game, "rules": row.rules, "played_at": row.played_at, "alone": alone}
            for row, alone in rows
        ]
        self._store.remember("signing", {"waiting": kept} if kept else {})

    def _may_sign(self, signer: Signer) -> bool:
        """Not if the score has left its top tens, or has a name from a seat or a phone."""
        row, who = signer.row, self._menu.signing
        if who == "off" or self._scores.is_named(row):
            return False
        return bool(self._scores.place(row)) or (who == "today" and self._scores.is_among_the_day_s_best(row))

    def _newest_in_the_tables(self) -> str:
        rows = (row for table in self._scores.tables.values() for row in table if _was_dialled(row.initials))
        newest = max(rows, key=lambda row: row.id, default=None)
        return newest.initials if newest else FIRST_INITIALS


def is_an_achievement(game: type[Game], score: int) -> bool:
    """Whether a score can be a record or have a place. Anybody can score nothing, or less."""
    return score > 0 or game.ranking == "lowest"


def _was_dialled(initials: str) -> bool:
    return initials != NO_INITIALS and len(initials) == len(FIRST_INITIALS) and set(initials) <= set(LETTERS)
