"""Edges that wait their turn, in the order of their stamps. No step costs more as the queue grows longer."""

from bisect import insort
from collections import defaultdict, deque
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple


class Edge(NamedTuple):
    at: int
    name: str
    closed: bool
    ignored: bool = False  # it is no press: it came too soon after one, or the switch was found closed


_Entry = tuple[int, int, Edge]  # the stamp, and then the order of arrival, decide


class EdgeQueue:
    def __init__(self) -> None:
        self._arrivals = count()
        self._by_input: dict[str, deque[_Entry]] = defaultdict(deque)
        # An entry that has left its input's queue is dropped when it comes to the top.
        self._heap: list[_Entry] = []

    def put(self, edge: Edge) -> None:
        entry, queue = (edge.at, next(self._arrivals), edge), self._by_input[edge.name]
        heappush(self._heap, entry)
        if queue and entry < queue[-1]:
            insort(queue, entry)
        else:
            queue.append(entry)

    def first(self) -> Edge | None:
        while self._heap:
            entry = self._heap[0]
            queue = self._by_input[entry[2].name]
            if queue and queue[0] is entry:
                return entry[2]
            heappop(self._heap)
        return None

    def pop(self, name: str) -> Edge:
        """Takes an input's first edge."""
        return self._by_input[name].popleft()[2]

    def next_opening(self, name: str, before: int | None = None) -> Edge | None:
        for at, _, edge in self._by_input[name]:
            if before is not None and at >= before:
                break
            if not edge.closed:
                return edge
        return None
