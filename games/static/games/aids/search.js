import { after } from "../rules/family.js";

/** @import { Deal } from "../rules/cards.js" */
/** @import { Position, Rules } from "../rules/family.js" */

/** The search runs after every move, so it gives up after this many positions. */
const BUDGET = 600;

/**
 * Finds a win in some order of the moves that `obvious` lists.
 * @param {Rules} rules @param {Position} position @param {Deal} deal
 * @param {(position: Position) => string[]} obvious @param {Set<string>} visited
 * @returns {string[] | null}
 */
export function search(rules, position, deal, obvious, visited = new Set()) {
  if (rules.cleared(position) === rules.goal) return [];
  const tops = Object.values(position.piles).map((pile) => `${pile.length}:${pile.at(-1)}`);
  const key = `${tops} ${position.redeals}`;
  if (visited.has(key) || visited.size >= BUDGET) return null;
  visited.add(key);
  for (const move of obvious(position)) {
    const rest = search(rules, after(rules, position, deal, move), deal, obvious, visited);
    if (rest) return [move, ...rest];
  }
  return null;
}
