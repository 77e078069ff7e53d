// The slider under a replay. Behind it the game rises as cards are cleared, coloured by the review.

import { byId } from "../plumbing/dom.js";
import { verdictAt } from "./review-words.js";

/** @import { Frame } from "./frames.js" */
/** @import { Review } from "./review-words.js" */

/** The share of the height that shows before any card is cleared. */
const FOOT = 0.2;

/** @param {Frame[]} frames @param {number} goal @param {Review | null} review */
export function drawTimeline(frames, goal, review) {
  const count = frames.length - 1;
  /** @type {Record<string, string>} */
  const paths = { plain: "", undone: "", winnable: "", unknown: "", lost: "" };
  frames.slice(1).forEach(({ result }, n) => {
    const verdict = review ? verdictAt(review, frames[n].result.moves + 1) : "plain";
    const height = (FOOT + ((1 - FOOT) * result.cleared) / goal).toFixed(3);
    paths[frames[n].stands ? verdict : "undone"] += `M${n} 1v-${height}h1V1Z`;
  });
  const ridge = byId("ridge");
  ridge.setAttribute("viewBox", `0 0 ${count || 1} 1`);
  for (const path of ridge.children) path.setAttribute("d", paths[path.classList[0]]);
  byId("scrubber").setAttribute("max", String(count));
}

/** @param {number} index @param {string} words */
export function moveThumb(index, words) {
  /** @type {HTMLInputElement} */
  const scrubber = byId("scrubber");
  scrubber.value = String(index);
  scrubber.ariaValueText = words;
}
