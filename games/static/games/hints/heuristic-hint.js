// Suggests a move without a solver. It looks only at seen cards, and never goes in a circle.

import { after } from "../rules/family.js";
import { DRAW } from "../rules/moves.js";
import { hintsOf } from "./families.js";

/** Gambles stop once this many moves in a row have cleared nothing and drawn nothing. */
const PATIENCE = 24;

/** @param {Position} position */
const keyOf = ({ piles }) => Object.values(piles).join("/");

/** The best-rated transfer that leads to no recent position. @param {Play} play @param {Position} position @param {Deal} deal */
function bestTransfer({ rules, turns }, position, deal) {
  const lately = turns.slice(-PATIENCE);
  const past = new Set(lately.map(({ before }) => keyOf(before)));
  const isGettingNowhere =
    lately.length === PATIENCE &&
    lately.every(({ move }) => move !== DRAW) &&
    rules.cleared(lately[0].before) === rules.cleared(position);
  const rate = hintsOf(rules).moveRater(rules, position, deal, turns.at(-1)?.before);
  return rules
    .transfers(position, deal)
    .map((move) => ({ move, rating: rate(move) }))
    .filter(({ rating }) => (isGettingNowhere ? rating >= 1 : rating > 0))
    .sort((a, b) => b.rating - a.rating)
    .find(({ move }) => !past.has(keyOf(after(rules, position, deal, move))))?.move;
}

/** @param {Play} play @returns {string | null} */
export function heuristicHint(play) {
  const { rules, seen } = play;
  const deal = play.maskedDeal;
  const stockSizes = new Set();
  for (let position = play.position; ; position = rules.draw(position, deal)) {
    const move = bestTransfer(play, position, deal);
    if (move) return position === play.position ? move : DRAW;
    if (rules.faceUp(position).some((index) => !seen.has(index))) return DRAW;
    const length = position.piles.stock?.length;
    if (!rules.canDraw(position) || stockSizes.has(length)) return null;
    stockSizes.add(length);
  }
}
