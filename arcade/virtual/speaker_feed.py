"""Tells one tab what the speaker plays. The tab does the mixing, and gets each file once."""

import base64
import logging
from typing import Any

from arcade.names import UserError
from arcade.sounds import files
from arcade.sounds.clip import Clip, is_silence
from arcade.sounds.notes import Cue

log = logging.getLogger(__name__)


class SpeakerFeed:
    """A new tab hears the music that is on, but no old sound. `speaker` is a board's, which may be None."""

    def __init__(self, speaker: Any) -> None:
        self._speaker = speaker
        self._heard = speaker.programme.cues[-1] if speaker and speaker.programme.cues else None
        self._music: Cue | None = None
        self._sent: set[str] = set()
        self._complaints: set[str] = set()

    def news(self) -> dict[str, object]:
        if not self._speaker:
            return {}
        programme = self._speaker.programme
        news: dict[str, object] = {}
        if fresh := programme.since(self._heard):
            self._heard = fresh[-1]
            news["cues"] = [self._described(cue) for cue in fresh]
        if (music := programme.music if programme.awake else None) is not self._music:
            self._music = music
            news["music"] = music and self._described(music)
        return {"speaker": news | {"volume": programme.volume}} if news else {}

    def _described(self, cue: Cue) -> dict[str, object]:
        notes = cue.notes
        kind = "silence" if is_silence(notes) else "effect" if cue.over else "tune"
        described: dict[str, object] = {"kind": kind, "notes": [(note.hz, note.ms) for note in notes]}
        return described | {"plucked": True} | self._file(notes) if isinstance(notes, Clip) else described

    def _file(self, clip: Clip) -> dict[str, str]:
        try:
            if not (path := files.find(clip, self._speaker.folder)):
                return {}
            file = {"file": f"{hash(path)} {path.stat().st_mtime_ns}"}
            if file["file"] not in self._sent:
                file["base64"] = base64.b64encode(files.read(path)).decode()
                self._sent.add(file["file"])
        except (UserError, OSError) as error:
            if str(error) not in self._complaints:
                self._complaints.add(str(error))
                log.warning("the sound %s: %s", clip.name, error)
            return {}
        return file
