// Runs through a game's frames, at the player's own pace or with the pauses left out.

import { indexAt, STEADY_MS } from "./frames.js";

/** @import { Frame } from "./frames.js" */

const SPEEDS = [1, 2, 4, 8, 0.5];

export class Playback {
  index = 0;
  speed = SPEEDS[0];
  followsRealTime = false;
  /** @type {number | undefined} */
  #timer;
  #onChange;

  /** @param {Frame[]} frames @param {(isStep: boolean) => void} onChange */
  constructor(frames, onChange) {
    this.frames = frames;
    this.#onChange = onChange;
  }

  get frame() {
    return this.frames[this.index];
  }

  get isRunning() {
    return this.#timer !== undefined;
  }

  /** Changes frames, and stays as near as it can to this length of the log. @param {Frame[]} frames */
  load(frames, length = this.frame.result.moves) {
    this.frames = frames;
    this.#go(indexAt(frames, length), false, this.isRunning);
  }

  /** @param {number} index */
  seek(index) {
    this.#go(index, Math.abs(index - this.index) === 1, false);
  }

  /** Plays or pauses. From the end, it starts again. @param {boolean} running */
  run(running) {
    this.#go(running && !this.frame.move ? 0 : this.index, false, running);
  }

  changeSpeed() {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
    this.run(this.isRunning);
  }

  /** @param {number} index @param {boolean} isStep @param {boolean} running */
  #go(index, isStep, running) {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.index = Math.max(0, Math.min(index, this.frames.length - 1));
    const next = this.frames[this.index + 1];
    if (running && next) {
      const real = next.result.time_ms - this.frame.result.time_ms;
      const wait = (this.followsRealTime ? real : STEADY_MS) / this.speed;
      this.#timer = setTimeout(() => this.#go(this.index + 1, true, true), wait);
    }
    this.#onChange(isStep);
  }
}
