"""Decides what the one radio does: stay on a network, try one, or be the hotspot. Times are in seconds."""

from collections.abc import Callable
from math import inf

from arcade.appliance.card.wifi import Network
from arcade.appliance.network.radio import Known, Radio, Sight
from arcade.appliance.network.wish import Wish
from arcade.services.wifi import WifiStatus

PATIENCE = 60  # without a network, before the hotspot opens
LOOK_EVERY = 30
RETRY = 120  # a network that has refused us, or that hides
RETRY_WITH_GUESTS = 600  # since each try throws them off
PRIZE_GIVING = 600  # for which a night outlasts its last match


class Steward:
    def __init__(self, radio: Radio, clock: Callable[[], float]) -> None:
        self.status = WifiStatus()
        self._radio, self._clock = radio, clock
        self._hosted: Network | None = None
        self._open_at = clock() + PATIENCE
        self._looked_at = self._tried_at = self._night_at = -inf
        self._refusing: set[str] = set()  # the known networks that were in sight, and could not be joined

    def step(self, wish: Wish) -> None:
        """It waits for the radio, which may take a minute."""
        sight, now = self._radio.sight(), self._clock()
        if sight.is_off and (wish.hotspot or wish.look or wish.join):
            self._radio.switch_on()
            sight = self._radio.sight()
        self._tell(has_radio=bool(sight.device), is_hosting=sight.is_hosting, joined=sight.joined)
        self._radio.guard(wish.port, sight.is_hosting)
        if not (wish.night and sight.is_hosting):
            self._night_at = -inf
        elif wish.night == "running" and (self._night_at > -inf or self._radio.has_guests()):
            self._night_at = now  # with no guest yet, its phones are still waiting for their router
        if sight.joined or (sight.is_wired and not sight.is_hosting):
            self._open_at = now + PATIENCE
        if wish.look and sight.device:
            self._look()
        if wish.join and sight.device:
            self._join(wish.join, wish, sight)
        elif sight.joined:
            self._refusing.clear()
        elif sight.device and not sight.is_off:
            self._without_a_network(wish, sight)

    def _without_a_network(self, wish: Wish, sight: Sight) -> None:
        is_held = sight.is_hosting and self._clock() < self._night_at + PRIZE_GIVING
        if sight.is_hosting and (not wish.hotspot or (sight.is_wired and not is_held)):
            self._close(wish)
        elif not (is_held or sight.is_busy) and (worth_a_try := self._worth_a_try(wish, sight)):
            self._close(wish)
            if not self._try(worth_a_try) and sight.is_hosting:
                self._open(wish)
        elif wish.hotspot != self._hosted if sight.is_hosting else self._clock() >= self._open_at:
            self._open(wish)

    def _worth_a_try(self, wish: Wish, sight: Sight) -> list[Known]:
        """NetworkManager tries none while the hotspot is open, nor ever again after a failed handshake."""
        if self._clock() < self._looked_at + LOOK_EVERY:
            return []
        self._looked_at = self._clock()
        # On a Pi that has other work, the networks that its owner made are left to its owner.
        if not (known := [each for each in self._radio.known() if wish.hotspot or each.is_ours]):
            return []
        can_see = self._look()
        in_sight = [each for each in known if can_see and each.name in self.status.seen]
        if can_see:
            self._refusing &= {each.uuid for each in in_sight}
        if fresh := [each for each in in_sight if each.uuid not in self._refusing]:
            return fresh
        has_guests = sight.is_hosting and self._radio.has_guests()
        if self._clock() < self._tried_at + (RETRY_WITH_GUESTS if has_guests else RETRY):
            return []
        blind = [each for each in known if (each.hidden or not can_see) and each not in in_sight]
        return in_sight if has_guests else in_sight + blind

    def _try(self, networks: list[Known]) -> bool:
        has_joined = any(self._radio.rejoin(each) for each in networks)
        self._refusing |= {each.uuid for each in networks if each.name in self.status.seen}
        self._tried_at = self._clock()
        return has_joined

    def _join(self, network: Network, wish: Wish, sight: Sight) -> None:
        """The owner's word goes, even in a night. If it fails, the radio goes back to where it was."""
        self._tell(joining=network.name, failed="", why="")
        try:
            self._close(wish)
            why = self._radio.join(network)
        finally:
            self._tell(joining="")
        if why:
            self._tell(failed=network.name, why=why)
            before = [each for each in self._radio.known() if each.name == sight.joined]
            if not self._try(before) and (sight.is_hosting or not sight.is_wired):
                self._open(wish)
        else:
            self._open_at, self._night_at = self._clock() + PATIENCE, -inf
        self._tell(joined=self._radio.sight().joined)

    def _look(self) -> bool:
        if (seen := self._radio.scan()) is not None:
            self._tell(seen=seen)
        return seen is not None

    def _open(self, wish: Wish) -> None:
        if wish.hotspot:
            if not self.status.is_hosting:
                self._look()  # not every radio can, once it is a hotspot
            self._radio.guard(wish.port, True)
            self._open_at = self._clock() + PATIENCE  # for the next try, should this one fail
            self._hosted, self._tried_at = wish.hotspot, self._clock()
            self._tell(is_hosting=self._radio.host(wish.hotspot))

    def _close(self, wish: Wish) -> None:
        if self.status.is_hosting:
            self._radio.stop_hosting()
            self._radio.guard(wish.port, False)
            self._tell(is_hosting=False)

    def _tell(self, **changes: object) -> None:
        self.status = self.status._replace(**changes)  # type: ignore[arg-type]
