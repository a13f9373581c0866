"""An evening at the cabinet, with the ledger kept beside it: what every step shares, and what must hold."""

import csv
import io
from collections import Counter
from contextlib import nullcontext
from copy import deepcopy

from hypothesis import currently_in_test_context, note
from hypothesis.stateful import RuleBasedStateMachine, invariant

from tests.ledger.cabinet import TITLES, Cabinet
from tests.ledger.ledger import CLAIM_S, COLOURS, Ledger, Refusal

LONGEST_STEP_S = 90
REACHED = Counter()  # how often each kind of thing has happened


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.cabinet = Cabinet()
        self.ledger = Ledger()
        self.on_disk = Ledger()  # as it was when the disk last worked
        self.secrets = [object() for _ in self.cabinet.phones]  # each stands for a phone's cookie
        self.ids = {}  # the cabinet's id for each person of the ledger
        self.offered = {}  # and for each score that it has offered to be claimed
        self.is_blind = False  # the store has been locked ever since the start
        self.cut_at_commit = None  # of the next change
        self.count("evening")

    def teardown(self):
        self.cabinet.close()

    def count(self, what):
        REACHED[what] += 1
        if currently_in_test_context():
            note(f"# {what}")

    def ask(self, what, browser, method, path, change, body=None, **fields):
        """Makes a request, and does `change` to the ledger if that is answered with 200."""
        after = deepcopy(self.ledger)
        try:
            change(after)
        except Refusal:
            after = None
        is_cut = self.cut_at_commit is not None and after and not self.cabinet.trouble
        with self.cabinet.cards_meanwhile() if is_cut else nullcontext([]) as cards:
            answer = browser.ask(method, path, body, **fields)
        said = f"{what} got {answer.status} {answer.body[:200]}"
        if self.cabinet.trouble and (answer.status == 503 or (self.is_blind and answer.status != 200)):
            self.count(f"refused on a {self.cabinet.trouble} disk")
        elif not after:
            assert 400 <= answer.status < 429, said
            self.count("refused by the rules")
        else:
            assert answer.status == 200, said
            assert after == self.ledger or not self.cabinet.trouble, f"{said}, which the disk cannot have"
            self.count(what)
            self.ledger = after
            if is_cut:
                self.cut_in_the_middle(cards)

    def cut_in_the_middle(self, cards):
        """The change is there whole, or not at all. If the cut came after the answer, it is there."""
        card = cards[self.cut_at_commit] if self.cut_at_commit < len(cards) else None
        before, self.on_disk, self.cut_at_commit = self.on_disk, deepcopy(self.ledger), None
        self.cut_the_power(card)
        self.count("cut in a change" if card else "cut after an answer")
        before.playing = None
        if card and self.expected(before) == self.seen():
            self.ledger = before

    def cut_the_power(self, card=None, trouble=None):
        self.cabinet.cut_the_power(card, trouble)
        self.ledger, self.is_blind = deepcopy(self.on_disk), trouble == "locked"
        self.ledger.playing = None

    @invariant()
    def the_cabinet_agrees_with_the_ledger(self):
        REACHED["step"] += 1
        self.keep_clear_of_deadlines()
        if self.is_blind:
            return
        seen, expected = self.seen(), self.expected(self.ledger)
        for what in expected:
            assert seen[what] == expected[what], f"{what}: {seen[what]}, and the ledger has {expected[what]}"
        if not self.cabinet.trouble:
            self.on_disk = deepcopy(self.ledger)
            for erased in self.ids.keys() - self.ledger.people.keys():
                assert not self.cabinet.files_that_hold(self.ids.pop(erased))

    def keep_clear_of_deadlines(self):
        """Nobody is to say on which side of its last second a seat or a claim fell."""
        for deadline in sorted(self.ledger.deadlines()):
            if -2 < (left := deadline - self.cabinet.now) < LONGEST_STEP_S and not self.ledger.playing:
                self.cabinet.pause(left + 2)
        self.ledger.lapse(self.cabinet.now)

    def expected(self, ledger):
        night, name = ledger.night, ledger.name_of
        called = None
        if call := night and not ledger.playing and night.call():
            game, people, _ = call
            names = [*map(name, people), *["Volunteer"] * (night.size_of(game, people) - len(people))]
            called = TITLES[game], dict(zip(COLOURS, names, strict=False))
        scores = ledger.scores.values()
        free = (s for s in scores if not s.person and self.cabinet.now < s.at + CLAIM_S)
        public = {key: person.name for key, person in ledger.people.items() if not person.group}
        return {
            "people": Counter((p.name, p.group, bool(p.phone)) for p in ledger.people.values()),
            "seats": {colour: name(key) for colour, (key, _) in ledger.seats.items()},
            "playing": ledger.playing and ledger.playing.name,
            "scores": None
            if self.cabinet.trouble
            else Counter((s.game, s.colour, s.points, name(s.person)) for s in scores),
            "names for guests": {(s.game, s.colour, s.points, public.get(s.person, "")) for s in scores}
            & self._top_tens(),
            "to be claimed": Counter((TITLES[s.game], s.colour, s.points) for s in free),
            "standings": night
            and {name(key): (*row, key in night.away) for key, row in night.standings().items()},
            "called": called,
        }

    def seen(self):
        owner, now = self.cabinet.owner, self.cabinet.tv.get("/api/now")
        people, night = owner.get("/api/players")["players"], owner.get("/api/night")["night"]
        self._learn_ids(people, now["unclaimed"])
        for pupil in (night or {}).get("pupils", ()):  # each light is in the lesson once
            assert sum(pupil["reactions"]) == next(
                r["total"] or 0 for r in night["rows"] if r["id"] == pupil["id"]
            )
        call = night and not now["game"] and next(iter(night["next"]), None)
        return {
            "people": Counter((p["name"], p["group"], p["phone"]) for p in people),
            "seats": now["seats"],
            "playing": now["game"],
            "scores": None if self.cabinet.trouble else self._stored_scores(),
            "names for guests": self._top_tens(),
            "to be claimed": Counter((s["title"], s["colour"], s["score"]) for s in now["unclaimed"]),
            "standings": night and {r["name"]: (r["place"], r["total"], r["away"]) for r in night["rows"]},
            "called": (call and (call["title"], call["names"])) or None,
        }

    def _stored_scores(self):
        rows = csv.DictReader(io.StringIO(self.cabinet.owner.get("/api/scores.csv").decode("utf-8-sig")))
        return Counter((row["game"], row["player"], int(row["score"]), row["name"]) for row in rows)

    def _top_tens(self):
        return {(r["game"], r["player"], r["score"], r["name"]) for r in self.cabinet.tv.get("/api/scores")}

    def _learn_ids(self, people, unclaimed):
        self.ids |= {key: p["id"] for p in people if (key := self.ledger.named(p["name"], p["group"]))}
        self.offered = {key: id_ for key, id_ in self.offered.items() if key in self.ledger.scores}
        for row in sorted(unclaimed, key=lambda row: row["id"]):  # of two that are alike, the older is first
            for key, score in self.ledger.scores.items():
                is_alike = (score.colour, score.points, score.person) == (row["colour"], row["score"], None)
                if is_alike and key not in self.offered and row["id"] not in self.offered.values():
                    self.offered[key] = row["id"]
