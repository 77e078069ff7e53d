import { counted } from "../../games/plumbing/counting.js";
import { byId } from "../../games/plumbing/dom.js";
import { refreshRows, showRows } from "../boards/rows.js";
import { followStream } from "./event-stream.js";

/** @import { Entry } from "../boards/rows.js" */
/** @typedef {{count: number, playing_now: number, results: Entry[]}} Top */

/** How often a player below the stream's rows asks for their rank, which it cannot tell them. */
const OWN_RANK_MS = 5000;
/** Rows keep their order for this long after the reader last pointed, touched or scrolled. */
const READING_MS = 3000;

/** The top of a board, kept up to date. It dispatches "change" after each update. */
export class LiveBoard extends EventTarget {
  /** @type {Top | undefined} */
  top;
  /** @type {Entry | null} */
  mine = null;
  #frozen = false;
  #reading = 0;
  #ownRankTimer = 0;

  /** @param {Record<string, string>} filters The board's order and filters. */
  constructor(filters = {}) {
    super();
    this.panel = byId("board");
    this.filters = filters;
    this.me = Number(this.panel.dataset.player) || undefined;
    this.list = this.#find(".board-rows");
    for (const sign of ["pointermove", "pointerdown", "wheel", "keydown"]) {
      this.list.addEventListener(sign, () => this.#holdStill(), { passive: true });
    }
    const onConnection = (/** @type {boolean} */ live) => this.panel.classList.toggle("live", live);
    followStream(this.url("live/"), "leaderboard", (top) => this.#receive(top), onConnection);
  }

  /** @param {string} route @param {Record<string, string>} query */
  url(route, query = {}) {
    return `${this.panel.dataset.api}${route}?${new URLSearchParams({ ...this.filters, ...query })}`;
  }

  /** Fetches a route of the board, or null if that fails. @param {string} route @param {Record<string, string>} query */
  read(route, query = {}) {
    return fetch(this.url(route, query))
      .then((answer) => (answer.ok ? answer.json() : null))
      .catch(() => null);
  }

  /** Stops or resumes updating the rows, to keep them in step with further pages. @param {boolean} frozen */
  freeze(frozen) {
    this.#frozen = frozen;
    this.#show();
  }

  askOwnRank({ now = false } = {}) {
    if (this.me === undefined || (this.#ownRankTimer && !now)) return;
    clearTimeout(this.#ownRankTimer);
    const ask = async () => {
      const page = await this.read("leaderboard/", { limit: "1" });
      this.#ownRankTimer = 0;
      if (page) this.mine = page.me;
      this.#show();
    };
    this.#ownRankTimer = setTimeout(ask, now ? 0 : OWN_RANK_MS);
  }

  /** @param {Top} top */
  #receive(top) {
    const isFirst = !this.top;
    this.top = top;
    const listed = top.results.find((entry) => entry.player.id === this.me);
    if (listed) this.mine = listed;
    else if (isFirst || this.mine) this.askOwnRank({ now: isFirst });
    this.#show();
  }

  #holdStill() {
    clearTimeout(this.#reading);
    this.#reading = setTimeout(() => {
      this.#reading = 0;
      this.#show();
    }, READING_MS);
  }

  #show() {
    if (!this.top) return;
    const { count, playing_now: playing, results } = this.top;
    const crowd = counted(count, "player");
    this.#find(".board-count").textContent = playing ? `${crowd}, ${playing} playing` : crowd;
    this.#find(".board-empty").hidden = count > 0;
    if (!this.#frozen) (this.#reading ? refreshRows : showRows)(this.list, results, this.me);
    const isListed = this.#frozen || results.some((entry) => entry.player.id === this.me);
    showRows(this.#find(".board-mine"), this.mine && !isListed ? [this.mine] : [], this.me);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement} */ (this.panel.querySelector(selector));
  }
}
