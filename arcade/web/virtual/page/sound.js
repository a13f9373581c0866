// The speaker, which mixes tunes, effects and music as the cabinet does, and the buzzer's one square wave.

const LOUDNESS = { speaker: 0.12, buzzer: 0.07, knock: 0.2 }; // a full square wave is painfully loud
const FILE_LOUDNESS = 0.25; // on the cabinet, a file at full scale is twice as high as the notes
const FADE_SECONDS = 0.002; // an instant step in level clicks
const PLUCK = { sustain: 0.45, seconds: 0.12, highestHz: 9000 };
const MUSIC = { level: 0.45, ducked: 0.18, duckSeconds: 0.01, recoverySeconds: 0.15 };
const MAX_VOICES = 32;

const mute = document.querySelector("#mute");
const files = new Map(); // each file's samples, as a promise. They are null if it cannot be decoded
const voices = new Set();
let music = null;
let audio, master, speaker, musicLevel;

export function play(news) {
  if (news.buzzer) {
    stop("buzzer");
    start({ ...news.buzzer, kind: "buzzer" });
  }
  if (!news.speaker) return;
  const { cues = [], volume } = news.speaker;
  for (const cue of [...cues, news.speaker.music]) {
    if (cue?.base64) files.set(cue.file, decode(cue.base64));
  }
  if (audio) speaker.gain.value = volume / 100;
  for (const cue of cues) {
    if (cue.kind !== "effect") stop("tune");
    if (cue.kind === "silence") stop("effect");
    else start(cue);
  }
  if ("music" in news.speaker) {
    stop("music");
    music = news.speaker.music && { ...news.speaker.music, kind: "music", volume };
    if (music) start(music);
  }
}

// What a table's own mechanics sound like, whether or not the cabinet has a speaker.
export function knock(hz, seconds) {
  if (audio?.state !== "running") return;
  const now = audio.currentTime;
  const wave = new OscillatorNode(audio, { type: "triangle", frequency: hz });
  const envelope = new GainNode(audio, { gain: LOUDNESS.knock });
  wave.frequency.exponentialRampToValueAtTime(hz / 4, now + seconds);
  envelope.gain.setTargetAtTime(0, now, seconds / 4);
  wave.connect(envelope).connect(master);
  wave.start();
  wave.stop(now + seconds);
}

export function silence() {
  music = null;
  voices.forEach(end);
  files.clear();
}

async function decode(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new OfflineAudioContext(1, 1, 48000).decodeAudioData(bytes.buffer).catch(() => null);
}

async function start(cue) {
  if (!audio) return;
  const effects = [...voices].filter((voice) => voice.kind === "effect");
  if (effects.length >= MAX_VOICES) end(effects.at(-1));
  const voice = { kind: cue.kind, level: new GainNode(audio) };
  voice.level.connect({ buzzer: master, music: musicLevel }[cue.kind] ?? speaker);
  voices.add(voice);
  duck();
  const samples = await files.get(cue.file);
  let at = audio.currentTime;
  while (voices.has(voice) && (samples || cue.notes.length)) {
    const ends = samples ? playFile(voice, samples) : playNotes(voice, cue, at);
    // Notes that loop are written ahead of time, so that the seam is not heard.
    const early = cue.kind === "music" ? Math.min(0.5, (ends - at) / 2) : 0;
    if (ends === Infinity) return;
    await new Promise((wake) => setTimeout(wake, 1000 * (ends - early - audio.currentTime)));
    if (cue.kind !== "music") break;
    at = Math.max(ends, audio.currentTime);
  }
  end(voice);
}

// Each of these returns when its sound will be over.
function playFile(voice, buffer) {
  const loop = voice.kind === "music";
  voice.source = new AudioBufferSourceNode(audio, { buffer, loop });
  voice.source.connect(new GainNode(audio, { gain: FILE_LOUDNESS })).connect(voice.level);
  voice.source.start();
  return loop ? Infinity : audio.currentTime + buffer.duration;
}

function playNotes(voice, { notes, plucked }, from) {
  const loudness = LOUDNESS[voice.kind] ?? LOUDNESS.speaker;
  const wave = new OscillatorNode(audio, { type: "square" });
  const tone = new BiquadFilterNode(audio, { frequency: plucked ? PLUCK.highestHz : audio.sampleRate / 2 });
  const envelope = new GainNode(audio, { gain: 0 });
  wave.connect(tone).connect(envelope).connect(voice.level);
  let at = from;
  for (const [hz, ms] of notes) {
    if (hz) wave.frequency.setValueAtTime(hz, at);
    envelope.gain.setTargetAtTime(hz ? loudness : 0, at, FADE_SECONDS);
    if (hz && plucked && ms > 20) {
      envelope.gain.setTargetAtTime(loudness * PLUCK.sustain, at + 4 * FADE_SECONDS, PLUCK.seconds);
      envelope.gain.setTargetAtTime(0, at + ms / 1000 - 3 * FADE_SECONDS, FADE_SECONDS);
    }
    at += ms / 1000;
  }
  envelope.gain.setTargetAtTime(0, at, FADE_SECONDS);
  wave.start(from);
  wave.stop(at + 5 * FADE_SECONDS);
  voice.source = wave;
  return at;
}

function stop(kind) {
  [...voices].filter((voice) => voice.kind === kind).forEach(end);
}

function end(voice) {
  if (!voices.delete(voice)) return;
  voice.level.gain.setTargetAtTime(0, audio.currentTime, FADE_SECONDS);
  voice.source?.stop(audio.currentTime + 5 * FADE_SECONDS);
  setTimeout(() => voice.level.disconnect(), 100);
  duck();
}

function duck() {
  const busy = [...voices].some(({ kind }) => kind === "tune" || kind === "effect");
  const [level, seconds] = busy ? [MUSIC.ducked, MUSIC.duckSeconds] : [MUSIC.level, MUSIC.recoverySeconds];
  musicLevel.gain.setTargetAtTime(level, audio.currentTime, seconds);
}

function switchOn() {
  audio = new AudioContext();
  master = new GainNode(audio, { gain: mute.ariaPressed === "true" ? 0 : 1 });
  speaker = new GainNode(audio, { gain: (music?.volume ?? 100) / 100 });
  musicLevel = new GainNode(audio, { gain: MUSIC.level });
  const limiter = new DynamicsCompressorNode(audio, { threshold: -6, knee: 0, ratio: 20, attack: 0 });
  musicLevel.connect(speaker).connect(master).connect(limiter).connect(audio.destination);
  if (music) start(music);
}

// A browser allows sound only after a gesture, and a touch counts as one when the finger lifts.
for (const type of ["keydown", "pointerdown", "pointerup"]) {
  addEventListener(type, () => {
    if (!audio) switchOn();
    audio.resume();
  });
}

mute.addEventListener("click", () => {
  const muted = mute.ariaPressed !== "true";
  mute.ariaPressed = String(muted);
  master?.gain.setTargetAtTime(muted ? 0 : 1, audio.currentTime, FADE_SECONDS);
  localStorage.setItem("muted", mute.ariaPressed);
});

try {
  mute.ariaPressed = localStorage.getItem("muted") ?? "false";
} catch {
  // Storage is blocked, so the choice lasts only as long as the tab.
}
