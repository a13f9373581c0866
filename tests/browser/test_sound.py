"""What the virtual cabinet's page plays, heard through an analyser."""

import pytest

from arcade.sounds.clip import Clip
from arcade.sounds.notes import Cue, tune
from arcade.sounds.programme import Programme
from tests.browser.driving import until
from tests.sound.listening import write_sine

pytestmark = pytest.mark.slow

# Puts an analyser in place of the loudspeakers.
LISTEN = """
const { get } = Object.getOwnPropertyDescriptor(BaseAudioContext.prototype, "destination");
Object.defineProperty(BaseAudioContext.prototype, "destination", {
    get() {
        window.ear ??= new AnalyserNode(this, { fftSize: 8192, smoothingTimeConstant: 0 });
        ear.connect(get.call(this));
        return ear;
    },
});
window.heard = (pitches) => {
    const levels = new Float32Array(ear.frequencyBinCount);
    ear.getFloatFrequencyData(levels);
    return pitches.filter((hz) => levels[Math.round((hz * ear.fftSize) / ear.context.sampleRate)] > -55);
};
"""


def test_tunes_effects_files_and_music_are_mixed_and_can_be_muted(board, server, visit, tmp_path):
    write_sine(tmp_path / "theme.wav", 200, 0.5)
    (tmp_path / "bad.wav").write_text("words")
    visitor = visit(server.url, script=LISTEN)
    visitor.tap("red")
    music, cues = Cue(Clip("theme.wav", "C2:100", tmp_path), 0), []

    def play(notes, over=False):
        cues.append(Cue(notes, 0, over))
        board.speaker.update(Programme(tuple(cues), music, awake=True))

    def hear(*pitches):
        until(
            lambda: visitor.page.evaluate("heard([200, 440, 523, 698, 880])"),
            lambda heard: heard == [*pitches],
        )

    play(tune("A4:10000 " * 6))
    play(Clip("bad.wav", "F5:10000 " * 6, tmp_path), over=True)
    hear(200, 440, 698)
    play(tune("C5:10000 " * 6))
    hear(200, 523, 698)
    play(())
    hear(200)
    music = Cue(tune("A4:1000"), 0)
    play(())
    visitor.page.wait_for_timeout(1500)  # into its second time round
    board.on_sound("buzzer", tune("-:50" + " A5:10000" * 6), 100)
    hear(440, 880)
    visitor.button("mute").click()
    hear()
