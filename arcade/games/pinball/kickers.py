"""Gets balls moving: kicks them out of saucers, and serves them to the lane."""

import logging

from arcade import MS, SECOND, Event, Host, Now, Press, Timer
from arcade.games.pinball.tables.model import PinballTable

log = logging.getLogger(__name__)

TRIES = 3
PAUSE = SECOND  # between the kicks of one coil, and for a drained ball to settle
ARRIVAL = 3  # pauses, within which a served ball reaches the lane
SERVE, KICK = "serve", "kick "  # the timers


class Kickers:
    def __init__(self, host: Host, table: PinballTable, senses_lane: bool) -> None:
        self._senses_lane = senses_lane
        self._host = host
        self._serve = table.serve
        self._coils = {name: rule.fire for name, rule in table.switches.items() if rule.fire}
        self._tries: dict[str, int] = {}  # by switch, while its ball is being kicked
        self._given_up: list[str] = []
        self._overdue = 0  # pauses since a ball was served that has not come
        self.wanted = 0  # balls that are yet to be served
        self.unlaunched = False  # whether a ball has been served since the last launch

    def follow(self, event: Event, now: Now) -> None:
        """It goes on between balls and after a tilt, since a ball that is held would never drain."""
        match event:
            case Press(switch) if switch in self._coils:
                self._kick_out(switch, now)
            case Timer(name) if name.startswith(KICK):
                self._look_again(name.removeprefix(KICK), now)
            case Timer(name) if name == SERVE:
                self._tend_the_lane(now)

    def start_afresh(self) -> None:
        self.wanted, self.unlaunched, self._overdue = 0, False, 0

    def lane_is_taken(self, now: Now) -> bool:
        """Whether a ball is known to lie on the launch switch, which is pressed as the ball leaves."""
        return self._senses_lane and not now.is_pressed("launch")

    def want(self, balls: int, now: Now, after: int = MS) -> None:
        """Even the first waits a moment, since a launch may be what has begun the game."""
        if self._serve and balls:
            self.wanted += balls
            if now.left(SERVE, MS) * MS < after:
                now.start_timer(SERVE, after)

    def free(self, now: Now) -> int:
        """Kicks out each ball that was left lying, and returns how many will come down the playfield."""
        lying = [switch for switch in self._coils if now.is_pressed(switch) and switch not in self._tries]
        for switch in lying:
            self._kick_out(switch, now)
        return len({*lying} - {"drain"})

    def hold_a_ball(self, now: Now) -> bool:
        """Whether one lies on the playfield that is still being kicked."""
        return any(now.is_pressed(switch) for switch in self._tries if switch != "drain")

    def stuck(self, now: Now) -> str | None:
        """A switch whose ball would not leave, or what failed to serve one."""
        if self._overdue >= TRIES * ARRIVAL and self._awaits_a_ball(now):
            return self._serve
        return next(filter(now.is_pressed, self._given_up), None)

    def _awaits_a_ball(self, now: Now) -> bool:
        return self._senses_lane and self.unlaunched and not self.lane_is_taken(now)

    def _tend_the_lane(self, now: Now) -> None:
        self._overdue = self._overdue + 1 if self._awaits_a_ball(now) else 0
        if self._overdue >= TRIES * ARRIVAL:
            if self._overdue == TRIES * ARRIVAL:
                log.warning("no ball has reached the lane: %d kicks of %s failed", TRIES, self._serve)
        elif self._overdue:
            if self._overdue % ARRIVAL == 0:
                self._host.fire(self._serve)
        elif not self.wanted:
            return
        elif not self.lane_is_taken(now):
            self._host.fire(self._serve)
            self.wanted, self.unlaunched = self.wanted - 1, True
        now.start_timer(SERVE, PAUSE)

    def _kick_out(self, switch: str, now: Now) -> None:
        if switch in self._given_up:
            self._given_up.remove(switch)
        if switch not in self._tries:  # a ball that hops and falls back is still on the same tries
            self._try(switch, now)

    def _try(self, switch: str, now: Now) -> None:
        self._tries[switch] = self._tries.get(switch, 0) + 1
        self._host.fire(self._coils[switch])
        now.start_timer(KICK + switch, PAUSE)

    def _look_again(self, switch: str, now: Now) -> None:
        if now.is_pressed(switch) and self._tries[switch] < TRIES:
            self._try(switch, now)
            return
        del self._tries[switch]
        if now.is_pressed(switch):
            self._given_up.append(switch)
            log.warning("a ball is stuck on %s: %d kicks of %s failed", switch, TRIES, self._coils[switch])
