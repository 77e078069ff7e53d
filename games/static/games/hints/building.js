// Rates moves for a heuristic hint, in the games that build on foundations.

import { after } from "../rules/family.js";
import { readTransfer } from "../rules/moves.js";
import { closesColumn } from "../table/gestures.js";
import { isCell, isColumn, isFoundation, viewOf } from "../table/view.js";

/** @import { Building } from "../rules/building.js" */
/** @import { Rater } from "./families.js" */

/** @param {Building} rules @param {Position} position @param {Deal} deal @returns {Rater} */
export function moveRater(rules, position, deal) {
  const view = viewOf(rules, position, deal);
  return (move) => {
    const choice = { move, ...readTransfer(move) };
    const { source, target } = choice;
    if (isFoundation(source)) return 0;
    const staysInPlay = isColumn(target) || isCell(target);
    if (!staysInPlay) return closesColumn(view, choice) ? 1 : 5;
    if (!isColumn(source)) return source === "reserve" ? 4 : isColumn(target) ? 2 : 0;
    const next = after(rules, position, deal, move);
    const bringsOut = rules.faceUp(next).length > view.faceUp.size;
    const frees = rules.transfers(next, deal).some((then) => then.startsWith(`${source}>f`));
    if (bringsOut || next.piles.reserve?.length < position.piles.reserve?.length) return 3;
    if (frees) return isColumn(target) ? 3 : 1;
    // With no stock to turn to, the only way on is to dig.
    if (position.piles.stock) return 0;
    const depth = depthOfNeeded(rules, next, deal, source);
    return (isColumn(target) ? 0.9 : 0.8) / (depth + 1);
  };
}

/**
 * How many cards lie on the nearest in the column that a foundation would take. Infinity if none.
 * @param {Building} rules @param {Position} position @param {Deal} deal @param {string} column
 */
function depthOfNeeded(rules, position, deal, column) {
  const cards = position.piles[column].map((index) => deal[index]).reverse();
  const depth = cards.findIndex((card) =>
    rules.foundations.some((pile) => rules.takes(position, deal, pile, card)),
  );
  return depth < 0 ? Infinity : depth;
}
