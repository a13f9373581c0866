"""The samples of any sound: from its file if it has a good one, and otherwise from its notes."""

import logging
import threading
from pathlib import Path

from arcade.names import UserError
from arcade.sounds import files, synth
from arcade.sounds.clip import Clip
from arcade.sounds.notes import Tune
from arcade.sounds.samples import RATE, Chunks

log = logging.getLogger(__name__)

KEPT_BYTES = 32_000_000  # of decoded files, besides the newest and those that are playing


class Library:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._decoded: dict[tuple[str, Path | None], _Decoded] = {}  # the last to be played is last
        if folder and files.sound_files(folder):  # the import is slow, and would make the first sound late
            threading.Thread(target=files.load_decoder, name="decoder", daemon=True).start()

    def chunks(self, notes: Tune) -> Chunks:
        """It never waits: until the decoder has a piece ready, the pieces are empty."""
        played = 0
        if isinstance(notes, Clip) and (self._folder or notes.beside):
            decoded = self._decode(notes)
            while not decoded.is_done or played < len(decoded.pieces):
                if played < len(decoded.pieces):
                    played += 1
                    yield decoded.pieces[played - 1]
                else:
                    yield b""
        if not played:
            yield from synth.chunks(notes)

    def looped(self, notes: Tune) -> Chunks:
        has_sound = True
        while has_sound:
            has_sound = False
            for chunk in self.chunks(notes):
                has_sound = has_sound or bool(chunk)
                yield chunk

    def forget(self) -> None:
        """Frees the memory. A file that has changed is then read afresh."""
        self._decoded.clear()

    def _decode(self, clip: Clip) -> "_Decoded":
        key = clip.name, clip.beside
        decoded = self._decoded.pop(key, None) or _Decoded(clip, self._folder)
        while sum(kept.size for kept in self._decoded.values()) > KEPT_BYTES:
            del self._decoded[next(iter(self._decoded))]
        self._decoded[key] = decoded
        return decoded


class _Decoded:
    """A file's samples. They arrive from a thread of their own, so a long file begins at once."""

    def __init__(self, clip: Clip, folder: Path | None) -> None:
        self.pieces: list[bytes] = []
        self.size = 0
        self.is_done = False
        threading.Thread(target=self._fill, args=(clip, folder), name="decoder", daemon=True).start()

    def _fill(self, clip: Clip, folder: Path | None) -> None:
        try:
            if path := files.find(clip, folder):
                for piece in files.decode(path, RATE):
                    self.pieces.append(piece)
                    self.size += len(piece)
        except UserError as error:
            log.warning("the sound %s: %s", clip.name, error)
        finally:
            self.is_done = True
