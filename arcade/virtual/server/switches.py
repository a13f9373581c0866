"""Turns the tabs' messages, `down red` and `up red`, into clean edges on the board's pins."""

import asyncio
import time
from collections.abc import Hashable
from dataclasses import dataclass, field

from arcade.virtual.board import Board

# Messages can arrive back to back, and the engine would take such edges for noise or for bounce.
MIN_CLOSED_SECONDS = 0.003
MIN_OPEN_SECONDS = 0.015


@dataclass
class _Switch:
    holders: set[Hashable] = field(default_factory=set)
    closed: bool = False
    settles_at: float = 0.0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Switches:
    """A switch is closed for as long as any tab holds it."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._switches = {name: _Switch() for name in board.inputs}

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
            if switch.closed == bool(switch.holders):
                return
            if (early := switch.settles_at - time.monotonic()) > 0:
                await asyncio.sleep(early)
            switch.closed = not switch.closed
            self._board.set_input(name, switch.closed)
            switch.settles_at = time.monotonic() + (MIN_CLOSED_SECONDS if switch.closed else MIN_OPEN_SECONDS)
