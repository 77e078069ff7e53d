// Keeps the latest games in localStorage, so that a reload, a second tab or a link loses none.

import { asCount, asMoves, asObject, load, store } from "../plumbing/storage.js";
import { RulesError } from "../rules/errors.js";
import { Play } from "../rules/play.js";
import { readFragment } from "./read-link.js";

/** @import { Game } from "../play/session.js" */

/**
 * @typedef {object} SavedGame
 * @property {string} fragment Its link's, which names it and holds its deal, options and version.
 * @property {Game} game At that version.
 * @property {Options} options
 * @property {Play} play
 * @property {number} ms
 * @property {number[]} times The clock at each move.
 */

const GAMES_KEPT = 5;

export class SavedGames {
  #game;

  /** @param {Game} game @param {string} name Keeps these games apart from others of the same id. */
  constructor(game, name = game.id) {
    this.#game = game;
    this.key = `${name}:games`;
  }

  /** @param {SavedGame} saved */
  save({ fragment, play, ms, times }) {
    const entry = { fragment, ms, log: play.log.join(" "), hints: [...play.hints], times };
    const others = this.#entries().filter((other) => other.fragment !== fragment);
    store(this.key, { games: [entry, ...others].slice(0, GAMES_KEPT) });
  }

  /** The game with that fragment or, given none, the latest. @param {string} [wanted] @returns {SavedGame | null} */
  load(wanted) {
    const entry = this.#entries().find(({ fragment }) => !wanted || fragment === wanted);
    if (typeof entry?.fragment !== "string") return null;
    try {
      const { game, options, rules, deal } = readFragment(this.#game, entry.fragment);
      const hints = Array.isArray(entry.hints) ? entry.hints.map(asCount) : [];
      const play = Play.replay(rules, deal, asMoves(entry.log), hints);
      const ms = asCount(entry.ms);
      const saved = { fragment: entry.fragment, game, options, play, ms, times: [] };
      timeMoves(saved, ms, Array.isArray(entry.times) ? entry.times.map(asCount) : []);
      return saved;
    } catch (error) {
      if (error instanceof RulesError) return null;
      throw error;
    }
  }

  /** The stored games, newest first. */
  #entries() {
    const { games } = load(this.key);
    return Array.isArray(games) ? games.map(asObject) : [];
  }
}

/** Gives each move that has no time one, which never runs backwards. @param {SavedGame} saved @param {number} now @param {number[]} [known] */
export function timeMoves({ play, times }, now, known = []) {
  while (times.length < play.log.length) {
    times.push(Math.max(Math.round(known[times.length] ?? now), times.at(-1) ?? 0));
  }
}
