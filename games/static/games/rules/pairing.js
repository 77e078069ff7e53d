import { cardName, rankOf, UNKNOWN } from "./cards.js";
import { IllegalMoveError } from "./errors.js";
import { drawOrRedeal, positionOf, range, shift, top, topsOf } from "./family.js";
import { transfer } from "./moves.js";
import { Places } from "./places.js";

/** @import { PlacesFields } from "./places.js" */

/** @typedef {PlacesFields & {redeals: number}} PairingFields */

const TOTAL = 13;

/** A card's value. An unknown card's is too high for it to leave. @param {Card} card */
const pipsOf = (card) => (card === UNKNOWN ? TOTAL + 1 : rankOf(card) + 1);

/**
 * The family of games that clear a face-up layout by pairs which add up to 13.
 * @extends {Places<PairingFields>}
 * @implements {Rules}
 */
export class Pairing extends Places {
  family = "pairing";

  start() {
    const stock = range(this.goal, this.pack.length).reverse();
    return positionOf({ ...this.dealt(), stock, waste: [], out: [] });
  }

  score() {
    return null;
  }

  /** @param {Position} position */
  faceUp({ piles }) {
    const laidOut = this.places.flatMap((name) => piles[name]);
    return laidOut.concat(piles.stock.slice(-1), piles.waste, piles.out);
  }

  /** @param {Position} position */
  canDraw({ piles, redeals }) {
    return piles.stock.length > 0 || (piles.waste.length > 0 && redeals < this.fields.redeals);
  }

  /** @param {Position} position */
  traits(position) {
    const inPlay = [...this.freePlaces(position), "stock", "waste"];
    const free = topsOf(position.piles, inPlay);
    const redeals = this.fields.redeals - position.redeals;
    return { free, takers: [...inPlay, "out"], redeals, pairs: true, shades: true };
  }

  /** @param {Position} position @param {Deal} deal */
  transfers(position, deal) {
    const { piles } = position;
    const inPlay = [...this.freePlaces(position), "stock", "waste"].filter((n) => piles[n].length);
    /** @param {string} name */
    const pips = (name) => pipsOf(deal[top(piles[name])]);
    return inPlay.flatMap((source) =>
      pips(source) === TOTAL
        ? transfer(source, "out")
        : inPlay.filter((n) => pips(source) + pips(n) === TOTAL).map((n) => transfer(source, n)),
    );
  }

  /** @param {Position} position @returns {Position} */
  draw(position) {
    const redeals = position.redeals + Number(!position.piles.stock.length);
    return { ...position, piles: drawOrRedeal(position.piles, 1), redeals };
  }

  /** @param {Position} position @param {Deal} deal @param {Transfer} move @returns {Position} */
  transfer(position, deal, { source, target, size }) {
    const { piles } = position;
    if (size > 1 || source === "out" || source === target) {
      throw new IllegalMoveError("A card leaves with one other, or alone if it is a King.");
    }
    const leaving = target === "out" ? [source] : [source, target];
    for (const name of leaving) {
      if (!piles[name].length) throw new IllegalMoveError(`${name} is empty.`);
      this.checkFree(position, name);
    }
    const cards = leaving.map((name) => deal[top(piles[name])]);
    if (cards.reduce((sum, card) => sum + pipsOf(card), 0) !== TOTAL) {
      throw new IllegalMoveError(`${cards.map(cardName).join(" + ")} is not ${TOTAL}.`);
    }
    return { ...position, piles: leaving.reduce((left, name) => shift(left, name, "out"), piles) };
  }
}
