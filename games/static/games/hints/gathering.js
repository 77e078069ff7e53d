// Rates moves for a heuristic hint, in the games that gather whole suits.

import { suitOf } from "../rules/cards.js";
import { after } from "../rules/family.js";
import { isOneBelow } from "../rules/gathering.js";
import { readTransfer } from "../rules/moves.js";

/** @import { Gathering } from "../rules/gathering.js" */
/** @import { Rater } from "./families.js" */

/** @param {Gathering} rules @param {Position} position @param {Deal} deal @param {Position} [earlier] A move ago. @returns {Rater} */
export function moveRater(rules, position, deal, earlier) {
  /** Measures progress, which rises as cards turn up, fall into order and leave. @param {Position} laid */
  const order = (laid) => {
    let sum = 4 * rules.cleared(laid);
    for (const [n, name] of rules.columns.entries()) {
      const cards = laid.piles[name].slice(laid.faceDown[n]).map((index) => deal[index]);
      sum -= 4 * laid.faceDown[n];
      for (const [under, card] of cards.slice(1).entries()) {
        if (isOneBelow(card, cards[under])) sum += suitOf(card) === suitOf(cards[under]) ? 2 : 1;
      }
    }
    return sum;
  };
  const now = order(position);
  /** @param {Position} laid */
  const gaps = ({ piles }) => rules.columns.filter((name) => !piles[name].length).length;
  // Gaps that are being filled for the sake of a draw must not be opened again before it.
  const isFilling =
    earlier &&
    position.piles.stock.length &&
    gaps(earlier) > gaps(position) &&
    order(earlier) >= now;
  return (move) => {
    const { source, target, size } = readTransfer(move);
    const { piles } = position;
    const gain = order(after(rules, position, deal, move)) - now;
    const letsUsDraw = piles.stock.length && !piles[target].length && piles[source].length > size;
    return Math.max(isFilling ? 0 : gain, letsUsDraw ? 1 / (2 + Math.abs(gain)) : 0);
  };
}
