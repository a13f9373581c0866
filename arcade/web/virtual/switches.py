"""Turns the tabs' messages, `down red` and `up red`, into clean edges on the board's pins."""

import asyncio
import time
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field

from arcade.virtual.board import Board

# Messages can arrive back to back, and the engine would take such edges for noise or for bounce.
MIN_DOWN_SECONDS = 0.006
MIN_UP_SECONDS = 0.015


@dataclass
class _Grip:
    holders: set[Hashable] = field(default_factory=set)
    is_down: bool = False
    rests_closed: bool = False
    settles_at: float = 0.0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Switches:
    """A switch is down for as long as any tab holds it."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._switches = {name: _Grip() for name in board.inputs}

    def rest_closed(self, names: Collection[str]) -> None:
        """A ball lies on each of these, and `down` lifts it off. So a tab that closes launches nothing."""
        for name in names:
            self._switches[name].rests_closed = True
            self._board.set_input(name, True)

    async def obey(self, tab: Hashable, message: str | bytes) -> None:
        """Waits, rather than queues, when an edge is early: that keeps a tab's presses in order."""
        match message.split(" ") if isinstance(message, str) else None:
            case ["down" | "up" as edge, name] if name in self._switches:
                await self._hold(tab, name, edge == "down")

    async def release_all(self, tab: Hashable) -> None:
        for name in self._switches:
            await self._hold(tab, name, False)

    async def _hold(self, tab: Hashable, name: str, held: bool) -> None:
        switch = self._switches[name]
        async with switch.lock:
            if held:
                switch.holders.add(tab)
            else:
                switch.holders.discard(tab)
            if switch.is_down == bool(switch.holders):
                return
            if (early := switch.settles_at - time.monotonic()) > 0:
                await asyncio.sleep(early)
            switch.is_down = not switch.is_down
            self._board.set_input(name, switch.is_down != switch.rests_closed)
            switch.settles_at = time.monotonic() + (MIN_DOWN_SECONDS if switch.is_down else MIN_UP_SECONDS)
