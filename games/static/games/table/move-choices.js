// Lists a card's moves in the order that a good player would think of them.

import { suitOf } from "../rules/cards.js";
import { readTransfer } from "../rules/moves.js";
import { cardsAt, isCell, isColumn, isFoundation } from "./view.js";

/** @typedef {{move: string, source: string, target: string, size: number}} MoveChoice */

const [FOUNDATION, OWN_SUIT, BUILD, GAP, CELL, IDLE] = [0, 1, 2, 3, 4, 5];

/** Whether a move only trades one empty pile for another. @param {View} view @param {MoveChoice} choice */
export const isIdle = ({ piles }, { source, target, size }) =>
  (isCell(source) && isCell(target)) ||
  (isColumn(source) && isColumn(target) && !piles[target].length && piles[source].length === size);

/** @param {View} view @param {MoveChoice} choice */
function kindOf(view, choice) {
  const { piles, deal } = view;
  const { source, target, size } = choice;
  if (isFoundation(target)) return FOUNDATION;
  if (isIdle(view, choice)) return IDLE;
  if (isCell(target)) return CELL;
  const [card, onto] = [piles[source].at(-size), piles[target].at(-1)];
  if (card === undefined || onto === undefined) return GAP;
  return isColumn(target) && suitOf(deal[card]) === suitOf(deal[onto]) ? OWN_SUIT : BUILD;
}

/**
 * A card's legal moves, best first. Without `dealIndex`, the whole pile's, longest first.
 * @param {View} view @param {{pile: string, dealIndex?: number}} card @returns {MoveChoice[]}
 */
export function choicesFor(view, { pile, dealIndex }) {
  const cards = cardsAt(view, pile);
  const index = dealIndex === undefined ? -1 : cards.indexOf(dealIndex);
  // A held tap whose card has since left must not play the one that was under it.
  if (dealIndex !== undefined && index < 0) return [];
  const { takers } = view;
  /** @param {MoveChoice} choice */
  const rank = (choice) => {
    const kind = kindOf(view, choice);
    // Of like columns, the next on the right comes first.
    const wraps = isColumn(choice.target) && takers.indexOf(choice.target) < takers.indexOf(pile);
    const tier = kind === FOUNDATION || kind === IDLE ? kind : BUILD;
    return [tier, -choice.size, kind, Number(wraps), takers.indexOf(choice.target)];
  };
  return view.legal
    .filter((move) => move.startsWith(`${pile}>`))
    .map((move) => ({ move, ...readTransfer(move) }))
    .filter(({ size }) => index < 0 || size === cards.length - index)
    .map((choice) => ({ choice, rank: rank(choice) }))
    .sort((a, b) => a.rank.map((key, n) => key - b.rank[n]).find(Boolean) ?? 0)
    .map(({ choice }) => choice);
}

/** Remembers where taps have sent one card, so that tapping on sends it to every target in turn. */
export class TapCycle {
  /** The card and the pile that the last tap sent it to. */
  #reached = "";
  /** @type {Set<string>} */
  #visited = new Set();

  /** @param {View} view @param {MoveChoice[]} choices Best first. */
  next(view, choices) {
    const [best] = choices;
    const { source, size } = best;
    const card = view.piles[source].at(-size);
    /** A pile's key. All empty columns share one, as do all empty cells. @param {string} pile @param {number} others */
    const stop = (pile, others) => (others ? pile : pile[0]);
    /** @param {MoveChoice} choice */
    const isNew = (choice) =>
      choice.size === size &&
      !isIdle(view, choice) &&
      !this.#visited.has(stop(choice.target, view.piles[choice.target].length));
    if (this.#reached !== `${card} ${source}` || !choices.some(isNew)) this.#visited.clear();
    const chosen = isFoundation(best.target) ? best : (choices.find(isNew) ?? best);
    this.#visited.add(stop(source, view.piles[source].length - size));
    this.#reached = `${card} ${chosen.target}`;
    return chosen;
  }
}
