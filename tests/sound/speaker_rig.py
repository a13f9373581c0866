"""The mixing player on virtual time, with real ALSA devices made of the file, null and multi plugins."""

import os
from array import array
from pathlib import Path

from arcade.drivers.audio.mixing_speaker import MixingSpeaker
from arcade.runtime.worker import Worker
from arcade.sounds.notes import Cue
from arcade.sounds.programme import Programme
from tests.sound.listening import RATE, await_decoders

STEREO_ONLY = """
pcm.stereo {{
    type multi
    slaves.a {{ pcm {{ type file slave.pcm null file "{out}" format raw truncate false }} channels 2 }}
    bindings.0 {{ slave a channel 0 }}
    bindings.1 {{ slave a channel 1 }}
}}
pcm.!default {default}
"""


class Rig:
    """Each opening of the card begins a new file."""

    def __init__(self, home, root=Path("/")):
        self.home, self.now = home, 0
        self.programme = Programme(awake=True)
        speaker = MixingSpeaker(lambda: self.now, home, root)
        self.worker = Worker("audio", speaker, self.programme, lambda: self.now)

    def plug_in(self, default="stereo"):
        (self.home / ".asoundrc").write_text(STEREO_ONLY.format(out=self.home / "out.raw", default=default))

    def set(self, **changes):
        self.programme = self.programme._replace(**changes)
        self.worker.put(self.programme)
        self.worker.step()

    def play(self, notes, over=True):
        self.set(cues=(*self.programme.cues[-63:], Cue(notes, self.now, over)))

    def loop(self, notes):
        self.set(music=Cue(notes, self.now))

    def wait(self, span):
        end = self.now + span
        while self.worker.due is not None and self.worker.due <= end:
            self.now = max(self.now, self.worker.due)
            await_decoders()
            self.worker.step()
        self.now = end

    @property
    def openings(self):
        return sorted(self.home.glob("out.raw*"))

    @property
    def clients(self):
        links = [os.path.realpath(f"/proc/self/fd/{fd}") for fd in os.listdir("/proc/self/fd")]
        return sum(link.startswith(str(self.home / "out.raw")) for link in links)

    def heard(self, rate=RATE):
        """What a TV makes of it: it discards the first half second after each opening."""
        self.worker.stop()
        samples = array("h", b"".join(path.read_bytes()[rate // 2 * 4 :] for path in self.openings))
        assert samples[0::2] == samples[1::2]
        return samples[0::2]
