// A game in a few lines for a chat. It names no card and no move.

import { clockText } from "../plumbing/clock.js";
import { counted } from "../plumbing/counting.js";
import { bestOf } from "./frames.js";

/** @import { Result } from "../ranked/outbox.js" */
/** @import { Frame } from "./frames.js" */

/** @typedef {{title: string, par?: number | null, standing?: {rank: number, count: number}, result?: Result}} Occasion */

const SQUARES = 8;

/** A square for each stretch of the game: green was quick, yellow slow, white bare and blue helped. @param {Frame[]} reel */
function shapeOf(reel) {
  const moves = reel.length - 1;
  const count = Math.min(SQUARES, moves);
  const squares = Array.from({ length: count }, (_, n) => {
    const [from, to] = [n, n + 1].map((edge) => reel[Math.round((edge * moves) / count)].result);
    const pace = (to.cleared - from.cleared) / (to.moves - from.moves);
    if (to.assists > from.assists) return "🟦";
    return pace >= 0.5 ? "🟩" : pace > 0 ? "🟨" : "⬜";
  });
  return squares.join("") + (reel[moves].result.won ? "🏔️" : "😈");
}

/** @param {Result} result @param {number | null | undefined} par */
function againstPar({ won, score, moves }, par) {
  const own = score === null ? counted(moves, "move") : counted(score, "point");
  if (typeof par !== "number") return own;
  return won && (score ?? moves) === par ? `${own}, level with par` : `${own} (par ${par})`;
}

/** @param {Frame[]} reel @param {number} goal @param {Occasion} occasion @param {string} url */
export function shareText(reel, goal, { title, par, standing, result = bestOf(reel) }, url) {
  const facts = [
    result.won ? "Won" : `${result.cleared} of ${goal} cleared`,
    againstPar(result, par),
    clockText(result.time_ms),
    result.assists && counted(result.assists, "assist"),
  ];
  const [rank, count] = [standing?.rank, standing?.count].map((n) => n?.toLocaleString("en-GB"));
  return [
    title,
    shapeOf(reel),
    facts.filter(Boolean).join(" · "),
    rank && `Rank ${rank} of ${count}`,
    url,
  ]
    .filter(Boolean)
    .join("\n");
}
