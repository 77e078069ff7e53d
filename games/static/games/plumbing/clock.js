/** A stopwatch on the wall clock, which unlike a count of ticks runs on while a page is frozen. */
export class Clock {
  #ms = 0;
  /** @type {number | null} */
  #since = null;

  get ms() {
    return this.#ms + (this.#since === null ? 0 : Math.max(0, Date.now() - this.#since));
  }

  get running() {
    return this.#since !== null;
  }

  /** @param {boolean} running */
  set(running, ms = this.ms) {
    this.#ms = ms;
    this.#since = running ? Date.now() : null;
  }
}

/** A duration, such as 4:07 or 1:04:07. @param {number} ms */
export function clockText(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  /** @param {number} part */
  const padded = (part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}
