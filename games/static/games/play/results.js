// Puts an ended game's result into words and figures.

import { clockText } from "../plumbing/clock.js";
import { counted } from "../plumbing/counting.js";

/** @import { Play } from "../rules/play.js" */
/** @import { Result } from "../ranked/outbox.js" */

/** @typedef {{par: number | null, par_proven: boolean}} Par */

/** @param {Play} play @param {number} ms @returns {Result} */
export function resultOf({ won, clean, cleared, assists, score, log }, ms) {
  return { won, clean, cleared, assists, score, moves: log.length, time_ms: ms };
}

/** @param {Result} result @param {number} goal @returns {[string, string | number][]} */
export function figuresOf({ won, score, cleared, moves, time_ms, assists }, goal) {
  /** @type {[string, string | number | null][]} */
  const figures = [
    ["Cleared", won ? null : `${cleared}/${goal}`],
    ["Score", score],
    ["Moves", moves],
    ["Time", clockText(time_ms)],
    ["Assists", assists || null],
  ];
  return figures.flatMap(([name, value]) => (value === null ? [] : [[name, value]]));
}

/** @param {Result} result @param {Par} daily */
export function againstPar({ won, score, moves }, { par, par_proven }) {
  if (par === null) return "";
  const best = `the best ${par_proven ? "possible" : "known"}`;
  const unit = score === null ? "move" : "point";
  if (!won) return `Par, ${best} win, is ${counted(par, unit)}.`;
  const behind = score === null ? moves - par : par - score;
  if (behind === 0) return `You matched par, ${best}.`;
  if (behind < 0) return `You beat par, ${best}, by ${counted(-behind, unit)}.`;
  return `${counted(behind, unit)} ${score === null ? "over" : "short of"} par (${par}), ${best}.`;
}
