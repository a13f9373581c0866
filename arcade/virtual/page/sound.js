// The speaker and the buzzer: one square wave each.

const LOUDNESS = { speaker: 0.12, buzzer: 0.07 }; // a full square wave is painfully loud
const FADE_SECONDS = 0.002; // an instant step in level clicks

const mute = document.querySelector("#mute");
const voices = new Map();
let audio;

export function play(news) {
  for (const source of Object.keys(LOUDNESS)) {
    if (!news[source]) continue;
    stop(source);
    if (audio && mute.ariaPressed !== "true") start(source, news[source]);
  }
}

export function silence() {
  Object.keys(LOUDNESS).forEach(stop);
}

function start(source, { notes, volume }) {
  if (notes.length === 0) return;
  const wave = new OscillatorNode(audio, { type: "square" });
  const level = new GainNode(audio, { gain: 0 });
  wave.connect(level).connect(audio.destination);
  let at = audio.currentTime;
  for (const [hz, ms] of notes) {
    if (hz) wave.frequency.setValueAtTime(hz, at);
    level.gain.setTargetAtTime(hz ? (LOUDNESS[source] * volume) / 100 : 0, at, FADE_SECONDS);
    at += ms / 1000;
  }
  level.gain.setTargetAtTime(0, at, FADE_SECONDS);
  wave.onended = () => level.disconnect();
  wave.start();
  wave.stop(at + 5 * FADE_SECONDS);
  voices.set(source, wave);
}

function stop(source) {
  voices.get(source)?.stop();
  voices.delete(source);
}

// A browser allows sound only after a gesture, and a touch counts as one when the finger lifts.
for (const type of ["keydown", "pointerdown", "pointerup"]) {
  addEventListener(type, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}

mute.addEventListener("click", () => {
  mute.ariaPressed = String(mute.ariaPressed !== "true");
  silence();
  localStorage.setItem("muted", mute.ariaPressed);
});

try {
  mute.ariaPressed = localStorage.getItem("muted") ?? "false";
} catch {
  // Storage is blocked, so the choice lasts only as long as the tab.
}
