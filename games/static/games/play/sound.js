// Synthesises the sounds of play. Loaded only for a player who turns sound on.

/** @typedef {"card" | "draw" | "rejection" | "win"} Sound */

/** Semitones of a pentatonic scale, on which any run of notes is a tune. */
const SCALE = [0, 2, 4, 7, 9];
const HIGHEST_STEP = 14;

/** @type {AudioContext | undefined} */
let audio;

/** @param {number} step Up the scale from G3. @param {number} seconds */
function pluck(step, seconds, delay = 0) {
  audio ??= new AudioContext();
  audio.resume();
  const start = audio.currentTime + delay;
  const semitones = 12 * Math.floor(step / 5) + SCALE[((step % 5) + 5) % 5];
  const tone = new OscillatorNode(audio, {
    type: "triangle",
    frequency: 196 * 2 ** (semitones / 12),
  });
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.14, start + 0.006);
  level.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  tone.connect(level).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

/** @param {Sound} sound @param {number} streak Raises a card's note. */
export function playSound(sound, streak) {
  if (sound === "card") pluck(Math.min(4 + streak, HIGHEST_STEP), 0.22);
  else if (sound === "draw") pluck(1, 0.08);
  else if (sound === "rejection") pluck(-3, 0.14);
  else for (const [n, step] of [5, 7, 8, 10, 12, 15].entries()) pluck(step, 0.7, n * 0.11);
}
