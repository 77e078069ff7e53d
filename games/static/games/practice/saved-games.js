// The latest practice games, kept so that a reload, a second tab or a friend's link loses none.

import { readFragment } from "../play/deal-links.js";
import { asCount, asMoves, asObject, load, store } from "../plumbing/storage.js";
import { RulesError } from "../rules/errors.js";
import { Play } from "../rules/play.js";

/** @import { Declaration, Options } from "../rules/game.js" */

/** @typedef {{fragment: string, options: Options, play: Play, ms: number, times: number[]}} SavedGame A game, named by its link's fragment. `times` has the clock at each move. */

const GAMES_KEPT = 5;

/** @param {Declaration} game */
export const shelfKey = (game) => `${game.id}:games`;

/** Newest first. @param {Declaration} game */
function entries(game) {
  const { games } = load(shelfKey(game));
  return Array.isArray(games) ? games.map(asObject) : [];
}

/** @param {Declaration} game @param {SavedGame} saved */
export function shelve(game, { fragment, play, ms, times }) {
  const entry = { fragment, ms, log: play.log.join(" "), hints: [...play.hints], times };
  const others = entries(game).filter((other) => other.fragment !== fragment);
  store(shelfKey(game), { games: [entry, ...others].slice(0, GAMES_KEPT) });
}

/** The game on that deal, or else the latest. @param {Declaration} game @param {string} [wanted] @returns {SavedGame | null} */
export function unshelve(game, wanted) {
  const entry = entries(game).find(({ fragment }) => !wanted || fragment === wanted);
  if (typeof entry?.fragment !== "string") return null;
  try {
    const { options, rules, deal } = readFragment(game, entry.fragment);
    const hints = Array.isArray(entry.hints) ? entry.hints.map(asCount) : [];
    const play = Play.replay(rules, deal, asMoves(entry.log), hints);
    const saved = { fragment: entry.fragment, options, play, ms: asCount(entry.ms), times: [] };
    timeMoves(saved, saved.ms, Array.isArray(entry.times) ? entry.times.map(asCount) : []);
    return saved;
  } catch (error) {
    if (error instanceof RulesError) return null;
    throw error;
  }
}

/** Gives each move that has no time one, which never runs backwards. @param {SavedGame} saved @param {number} now @param {number[]} [known] */
export function timeMoves({ play, times }, now, known = []) {
  while (times.length < play.log.length) {
    times.push(Math.max(Math.round(known[times.length] ?? now), times.at(-1) ?? 0));
  }
}
