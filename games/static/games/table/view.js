// All that the table is told of a game. Only this file knows one family of rules from another.

import { Building } from "../rules/building.js";
import { rankOf, UNKNOWN } from "../rules/cards.js";
import { Gathering } from "../rules/gathering.js";
import { DRAW } from "../rules/moves.js";
import { Pairing } from "../rules/pairing.js";

/** @import { Card, Deal } from "../rules/cards.js" */
/** @import { Clearing } from "../rules/clearing.js" */
/** @import { Piles, Position, Rules } from "../rules/family.js" */

/**
 * @typedef {object} Traits What depends on the family.
 * @property {Set<number>} free The cards that could be lifted, if they had somewhere to go.
 * @property {string[]} takers The piles that cards are played to.
 * @property {number | null} startRank The rank that an empty foundation takes.
 * @property {number | null} gapRank The only rank that an empty column takes.
 * @property {boolean} gapsClose Whether a column that is emptied now stays empty for good.
 * @property {number} redeals How many are left.
 * @property {number} dealSize Where a draw deals to the columns, how many cards it deals.
 * @property {boolean} pairs Whether cards leave in twos, with the stock's top card in play.
 * @property {boolean} shades Whether a face-up card that is not free is drawn darker.
 * @property {(target: string, card: Card) => number} room The longest run under this card that may
 *   go there: Infinity unless its length is all that could stop it.
 */
/**
 * @typedef {object} Cards
 * @property {Readonly<Piles>} piles
 * @property {Deal} deal A face-up card that is UNKNOWN is on its way.
 * @property {Set<number>} faceUp
 * @property {string[]} legal Empty for a table that is only watched.
 * @property {string | null} whyNoDraw
 * @property {number} streak
 */
/** @typedef {Cards & Traits} View */

const KING = 12;

/** @param {string} pile */
export const isColumn = (pile) => /^t\d/.test(pile);
/** @param {string} pile */
export const isFoundation = (pile) => /^f\d/.test(pile);
/** @param {string} pile */
export const isCell = (pile) => /^c\d/.test(pile);
/** @param {string} pile */
export const isPlace = (pile) => /^p\d/.test(pile);

/** @param {Rules} rules @param {Position} position @param {Deal} deal @returns {Partial<Traits>} */
function traitsOf(rules, position, deal) {
  const { piles } = position;
  /** @param {string[]} names @param {(name: string) => number} [count] */
  const topsOf = (names, count = () => 1) =>
    new Set(names.flatMap((name) => piles[name].slice(-count(name))));

  if (rules instanceof Building) {
    const { gaps_take, draw_size } = rules.fields;
    const base = rules.baseOf(deal);
    return {
      free: topsOf(rules.sources, (name) => rules.movable(position, deal, name)),
      takers: [...rules.foundations, ...rules.columns, ...rules.cells],
      startRank: base === UNKNOWN ? null : rankOf(base),
      gapRank: gaps_take === "kings" ? KING : null,
      gapsClose: gaps_take === "nothing" && !piles.reserve?.length,
      redeals: draw_size ? Infinity : 0,
      room: (target, card) =>
        rules.takes(position, deal, target, card) ? rules.room(position, target) : Infinity,
    };
  }
  if (rules instanceof Gathering) {
    const { columns } = rules;
    const free = topsOf(columns, (name) => {
      // Cards on their way may turn out to continue the run under them.
      const hidden = position.faceDown[columns.indexOf(name)];
      const known = piles[name].filter((dealIndex, n) => n < hidden || deal[dealIndex] !== UNKNOWN);
      const run = rules.runLength({ ...position, piles: { [name]: known } }, deal, name);
      return run + piles[name].length - known.length;
    });
    return { free, takers: columns, dealSize: columns.length, shades: true };
  }
  if (rules instanceof Pairing) {
    const inPlay = [...rules.freePlaces(position), "stock", "waste"];
    const redeals = rules.fields.redeals - position.redeals;
    return { free: topsOf(inPlay), takers: [...inPlay, "out"], redeals, pairs: true, shades: true };
  }
  return { free: topsOf(/** @type {Clearing} */ (rules).freePlaces(position)), takers: ["waste"] };
}

/** @param {Rules} rules @param {Position} position @param {Deal} deal @returns {View} */
export function viewOf(rules, position, deal, { playable = true } = {}) {
  const { piles, streak } = position;
  const legal = playable ? rules.transfers(position, deal) : [];
  const canDraw = rules.canDraw(position);
  if (playable && canDraw) legal.push(DRAW);
  return {
    piles,
    deal,
    legal,
    streak,
    faceUp: new Set(rules.faceUp(position)),
    whyNoDraw: canDraw ? null : (rules.whyNoDraw?.(position) ?? null),
    free: new Set(),
    takers: [],
    startRank: null,
    gapRank: null,
    gapsClose: false,
    redeals: 0,
    dealSize: 0,
    pairs: false,
    shades: false,
    room: () => Infinity,
    ...traitsOf(rules, position, deal),
  };
}

/** The opening layout with every card face down. @param {Rules} rules @returns {View} */
export function undealtView(rules) {
  const deal = rules.pack.map(() => UNKNOWN);
  return { ...viewOf(rules, rules.start(), deal, { playable: false }), faceUp: new Set() };
}

/** Where a tap draws. A stock whose top card is in play has a spot for that, which is no pile. @param {View} view */
export const drawSpot = ({ pairs }) => (pairs ? DRAW : "stock");

/** Whether a tap here asks for a draw. @param {View} view @param {string} pile */
export const isDraw = (view, pile) =>
  pile === drawSpot(view) || (pile === "stock" && !view.piles.stock.length);

/** @param {View} view @param {string} spot */
export const cardsAt = ({ piles }, spot) => piles[spot] ?? [];

/** The only rank that a pile takes while it is empty. @param {View} view @param {string} pile */
export function rankWanted({ startRank, gapRank }, pile) {
  if (isFoundation(pile)) return startRank;
  return isColumn(pile) ? gapRank : null;
}

/** The card at a place, if the player can see it. @param {View} view @param {number | undefined} dealIndex */
export const shownCard = ({ faceUp, deal }, dealIndex) =>
  dealIndex !== undefined && faceUp.has(dealIndex) && deal[dealIndex] !== UNKNOWN
    ? deal[dealIndex]
    : null;

/** Whether a card has been turned up and is still on its way. @param {View} view @param {number | undefined} dealIndex */
export const isAwaited = ({ faceUp, deal }, dealIndex) =>
  dealIndex !== undefined && faceUp.has(dealIndex) && deal[dealIndex] === UNKNOWN;

/** Whether a card that shows is held down by others. @param {View} view @param {string} pile @param {number} dealIndex */
export const isPinned = ({ faceUp, free }, pile, dealIndex) =>
  (isColumn(pile) || isPlace(pile)) && faceUp.has(dealIndex) && !free.has(dealIndex);
