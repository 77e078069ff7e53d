// The automatic finish: a proven win that needs no thought, from cards that the player has seen.

import { suitOf, UNKNOWN } from "../rules/cards.js";
import { after, top } from "../rules/family.js";
import { DRAW, readTransfer, transfer } from "../rules/moves.js";

/** @import { Building } from "../rules/building.js" */
/** @import { Deal } from "../rules/cards.js" */
/** @import { Clearing } from "../rules/clearing.js" */
/** @import { Position, Rules } from "../rules/family.js" */
/** @import { Gathering } from "../rules/gathering.js" */
/** @import { Pairing } from "../rules/pairing.js" */
/** @import { Play } from "../rules/play.js" */

/** The search for a finish runs after every move, so it gives up after this many positions. */
const BUDGET = 600;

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

/**
 * Tries every order of the moves that `obvious` lists.
 * @param {Rules} rules @param {Position} position @param {Deal} deal
 * @param {(position: Position) => string[]} obvious @param {Set<string>} visited
 * @returns {string[] | null}
 */
function search(rules, position, deal, obvious, visited = new Set()) {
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

/** @param {Building} rules @param {Position} position @param {Deal} deal */
function finishBuilding(rules, position, deal) {
  // With several decks it can matter which of two like cards goes up.
  const sources = rules.sources.filter((pile) => !rules.foundations.includes(pile));
  return (
    buildUp(rules, position, deal, sources) ?? buildUp(rules, position, deal, sources.reverse())
  );
}

/** Joins whole runs, each to its own suit. @param {Gathering} rules @param {Position} start @param {Deal} deal */
function finishGathering(rules, start, deal) {
  if (start.piles.stock.length) return null;
  return search(rules, start, deal, (position) =>
    rules.transfers(position, deal).filter((move) => {
      const { source, target, size } = readTransfer(move);
      const [from, to] = [position.piles[source], position.piles[target]];
      const isOwnSuit = to.length > 0 && suitOf(deal[top(to)]) === suitOf(deal[top(from)]);
      return isOwnSuit && size === rules.runLength(position, deal, source);
    }),
  );
}

/**
 * Once no card is covered, takes what fits, and draws only when nothing does.
 * @param {Clearing | Pairing} rules @param {Position} start @param {Deal} deal
 */
function finishPlaces(rules, start, deal) {
  if (rules.freePlaces(start).length < rules.goal - rules.cleared(start)) return null;
  return search(rules, start, deal, (position) => {
    const transfers = rules.transfers(position, deal);
    return transfers.length || !rules.canDraw(position) ? transfers : [DRAW];
  });
}

/** @param {Play} play @returns {string[] | null} */
export function finishingLine(play) {
  const { rules, seen, position } = play;
  if (play.won) return null;
  const deal = play.maskedDeal;
  if ("places" in rules) return finishPlaces(/** @type {Clearing} */ (rules), position, deal);
  if (seen.size < deal.length) return null;
  return rules.family === "building"
    ? finishBuilding(/** @type {Building} */ (rules), position, deal)
    : finishGathering(/** @type {Gathering} */ (rules), position, deal);
}
