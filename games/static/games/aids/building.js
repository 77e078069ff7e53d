// The automatic finish and the safe moves of the games that build on foundations.

import { isRed, rankOf, SUIT_LENGTH, SUITS, suitOf, UNKNOWN } from "../rules/cards.js";
import { after, top } from "../rules/family.js";
import { DRAW, readTransfer, transfer } from "../rules/moves.js";

/** @import { Building } from "../rules/building.js" */

/**
 * Sends up the first card that can go, and draws when none can, until that wins or gets nowhere.
 * @param {Building} rules @param {Position} position @param {Deal} deal @param {string[]} sources
 */
function buildUp(rules, position, deal, sources) {
  /** @param {string} pile */
  const topOf = (pile) => deal[position.piles[pile].at(-1) ?? -1];
  /** @param {string[]} piles */
  function sendUp(piles) {
    const tops = rules.foundations.map(topOf);
    for (const source of piles) {
      const card = topOf(source) ?? UNKNOWN;
      // This runs after every move, so the rules are asked only about likely foundations.
      const target = rules.foundations.find(
        (pile, n) =>
          (tops[n] === undefined || suitOf(tops[n]) === suitOf(card)) &&
          rules.takes(position, deal, pile, card),
      );
      if (target) return transfer(source, target);
    }
    return DRAW;
  }
  /** @type {string[]} */
  const line = [];
  const stockSizes = new Set();
  for (let left = rules.goal - rules.cleared(position); left > 0; ) {
    const move = sendUp(line.at(-1) === DRAW ? ["waste"] : sources);
    if (move === DRAW) {
      const length = position.piles.stock?.length;
      if (!rules.canDraw(position) || stockSizes.has(length)) return null;
      stockSizes.add(length);
    } else {
      stockSizes.clear();
      left--;
    }
    position = after(rules, position, deal, move);
    line.push(move);
  }
  return line;
}

/** @param {Building} rules @param {Play} play */
export function finishingLine(rules, { position, deal, seen }) {
  if (seen.size < deal.length) return null;
  // With several decks it can matter which of two like cards goes up.
  const sources = rules.sources.filter((pile) => !rules.foundations.includes(pile));
  return (
    buildUp(rules, position, deal, sources) ?? buildUp(rules, position, deal, sources.reverse())
  );
}

/** Whether `safeMove` is sound: with one deck, and columns that do not wrap. @param {Building} rules */
export const hasSafeMoves = ({ fields }) => fields.decks === 1 && !fields.base_card;

/** @param {Building} rules @param {Play} play */
export function safeMove(rules, { position, deal }) {
  const { piles } = position;
  const heights = Array(SUITS.length).fill(0);
  for (const pile of rules.foundations.map((name) => piles[name]).filter((each) => each.length)) {
    if (deal[pile[0]] !== UNKNOWN) heights[suitOf(deal[pile[0]])] = pile.length;
  }
  /** @param {Card} card */
  const isSafe = (card) => {
    const value = rankOf(card) + 1;
    /** @param {boolean} red */
    const lowest = (red) =>
      Math.min(...heights.filter((_, suit) => isRed(SUIT_LENGTH * suit) === red));
    const [own, other] = [lowest(isRed(card)), lowest(!isRed(card))];
    const takesNothing = other >= value - 1 && !rules.fields.foundations_give_back;
    return takesNothing || (other >= value - 2 && own >= value - 3);
  };
  return rules.transfers(position, deal).find((move) => {
    const { source, target } = readTransfer(move);
    // A card that leaves a waste drawn in threes changes which cards later passes show.
    if (source === "waste" && rules.fields.draw_size > 1) return false;
    return rules.foundations.includes(target) && isSafe(deal[top(piles[source])]);
  });
}
