// The cards that can go to the foundations without any chance of being missed in the columns.

import { isRed, rankOf, SUITS, suitOf, UNKNOWN } from "../rules/cards.js";
import { top } from "../rules/family.js";
import { readTransfer } from "../rules/moves.js";

/** @import { Building } from "../rules/building.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Rules } from "../rules/family.js" */
/** @import { Play } from "../rules/play.js" */

/**
 * With several decks, or with columns that wrap, no such test is sound.
 * @param {Rules} rules @returns {rules is Building}
 */
export function hasSafeMoves(rules) {
  if (rules.family !== "building") return false;
  const { decks, base_card } = /** @type {Building} */ (rules).fields;
  return decks === 1 && !base_card;
}

/** @param {Play} play @returns {string | undefined} */
export function safeMove({ rules, position, deal }) {
  if (!hasSafeMoves(rules)) return undefined;
  const { piles } = position;
  const heights = Array(SUITS.length).fill(0);
  for (const pile of rules.foundations.map((name) => piles[name]).filter((each) => each.length)) {
    if (deal[pile[0]] !== UNKNOWN) heights[suitOf(deal[pile[0]])] = pile.length;
  }
  /** @param {Card} card */
  const isSafe = (card) => {
    const value = rankOf(card) + 1;
    /** @param {boolean} red */
    const lowest = (red) => Math.min(...heights.filter((_, suit) => isRed(13 * suit) === red));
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
