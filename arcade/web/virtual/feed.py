"""Tells each tab what the board shows and plays, as JSON objects that hold only what has changed.

Nothing is queued. A tab that falls behind skips to the newest picture and the newest tunes. It is told
how often each lamp has gone off, since two flashes of one lamp must never look like one.
"""

import asyncio
import base64
import io
import json
import threading
from collections import Counter
from collections.abc import Awaitable, Callable

from PIL.Image import Image

from arcade.sounds.notes import Tune
from arcade.text.language import in_use
from arcade.virtual.board import Board
from arcade.virtual.speaker_feed import SpeakerFeed

# Pins change one at a time, and a look in between would show yellow as red.
SETTLE_SECONDS = 0.004


class Feed:
    def __init__(
        self,
        board: Board,
        views: list[str],
        facts: dict[str, object],
        call: Callable[[Callable[[], object]], None],
    ) -> None:
        """`views` names the parts that the page shows, and `call` has a job run on the server's thread."""
        self._facts = facts
        self._board = board
        self._views = views
        self._call = call
        self._tabs: set[asyncio.Event] = set()
        self._waking = False
        self._buzzed: dict[str, object] = {}
        self._lit: set[str] = set()
        self._offs: Counter[str] = Counter()  # it is replaced and never changed, as another thread reads it
        self._counting = threading.Lock()
        board.on_change = self._on_change
        board.on_sound = self._on_sound

    async def send_to(self, send: Callable[[str], Awaitable[None]]) -> None:
        """Runs until it is cancelled or the tab closes."""
        changed = asyncio.Event()
        self._tabs.add(changed)
        shown: dict[str, object] = {}
        heard, speaker = self._buzzed, SpeakerFeed(self._board.speaker)
        try:
            while True:
                changed.clear()
                outputs, buzzed = self._outputs(), self._buzzed
                news = {key: value for key, value in outputs.items() if (key, value) not in shown.items()}
                if buzzed is not heard:  # by identity, since a tune may play twice
                    news["buzzer"] = buzzed
                news |= speaker.news()
                shown, heard = outputs, buzzed
                if news:
                    await send(json.dumps(news, default=_data_url))
                await changed.wait()
                await asyncio.sleep(SETTLE_SECONDS)
        finally:
            self._tabs.discard(changed)

    def _on_change(self) -> None:
        with self._counting:
            was_lit, self._lit = self._lit, set(self._board.lamps)
            if gone_off := was_lit - self._lit:
                self._offs = self._offs + Counter(gone_off)
        if self._tabs and not self._waking:
            self._waking = True
            self._call(self._wake)

    def _on_sound(self, source: str, tune: Tune, volume: int) -> None:
        if source == "buzzer":
            self._buzzed = {"notes": [(note.hz, note.ms) for note in tune]}
            self._on_change()

    def _wake(self) -> None:
        self._waking = False
        for changed in self._tabs:
            changed.set()

    def _outputs(self) -> dict[str, object]:
        board = self._board
        return {
            "language": in_use().code,
            "named": {"inputs": board.inputs, "lamps": board.lamp_names},
            **self._facts.copy(),
            "roles": board.config.roles()._asdict(),
            "offs": self._offs,
            "lamps": board.lamps,
            **{f"views.{name}": board.models[name].shown() for name in self._views},
        }


def _data_url(picture: Image) -> str:
    png = io.BytesIO()
    picture.save(png, "PNG", compress_level=1)
    return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
