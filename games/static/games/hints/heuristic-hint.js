// A hint without a solver. It looks only at cards that the player has seen, and never goes in a circle.

import { suitOf } from "../rules/cards.js";
import { after } from "../rules/family.js";
import { isOneBelow } from "../rules/gathering.js";
import { DRAW, readTransfer } from "../rules/moves.js";
import { closesColumn } from "../table/gestures.js";
import { isCell, isColumn, isFoundation, viewOf } from "../table/view.js";

/** @import { Building } from "../rules/building.js" */
/** @import { Deal } from "../rules/cards.js" */
/** @import { Position, Rules } from "../rules/family.js" */
/** @import { Gathering } from "../rules/gathering.js" */
/** @import { Play } from "../rules/play.js" */

/**
 * How good a move looks. From 1 up it is progress that no other such move reverses. Below that it
 * is a gamble, and 0 only shuffles cards about.
 * @typedef {(move: string) => number} Worth
 */

/** @param {Rules} rules @param {Position} position @param {Deal} deal @returns {Worth} */
function worthOfPlaying(rules, position, deal) {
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
    const depth = depthOfNeeded(/** @type {Building} */ (rules), next, deal, source);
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

/** @param {Gathering} rules @param {Position} position @param {Deal} deal @param {Position} [earlier] A move ago. @returns {Worth} */
function worthOfGathering(rules, position, deal, earlier) {
  /** Rises as cards turn up, fall into order and leave. @param {Position} laid */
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

/** Gambles stop once this many moves in a row have cleared nothing and drawn nothing. */
const PATIENCE = 24;

/** @param {Position} position */
const keyOf = ({ piles }) => Object.values(piles).join("/");

/** @param {Play} play @param {Position} position @param {Deal} deal */
function progress({ rules, turns }, position, deal) {
  const lately = turns.slice(-PATIENCE);
  const past = new Set(lately.map(({ before }) => keyOf(before)));
  const isGettingNowhere =
    lately.length === PATIENCE &&
    lately.every(({ move }) => move !== DRAW) &&
    rules.cleared(lately[0].before) === rules.cleared(position);
  const worth =
    rules.family === "gathering"
      ? worthOfGathering(/** @type {Gathering} */ (rules), position, deal, turns.at(-1)?.before)
      : worthOfPlaying(rules, position, deal);
  const ranked = rules.transfers(position, deal).map((move) => ({ move, worth: worth(move) }));
  return ranked
    .filter(({ worth }) => (isGettingNowhere ? worth >= 1 : worth > 0))
    .sort((a, b) => b.worth - a.worth)
    .find(({ move }) => !past.has(keyOf(after(rules, position, deal, move))))?.move;
}

/** @param {Play} play @returns {string | null} */
export function heuristicHint(play) {
  const { rules, seen } = play;
  const deal = play.maskedDeal;
  const stockSizes = new Set();
  for (let position = play.position; ; position = rules.draw(position, deal)) {
    const move = progress(play, position, deal);
    if (move) return position === play.position ? move : DRAW;
    if (rules.faceUp(position).some((index) => !seen.has(index))) return DRAW;
    const length = position.piles.stock?.length;
    if (!rules.canDraw(position) || stockSizes.has(length)) return null;
    stockSizes.add(length);
  }
}
