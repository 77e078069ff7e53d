import { IllegalMoveError } from "./errors.js";
import { packOf } from "./family.js";
import { numbered } from "./moves.js";

/** @typedef {{decks: number, covered_by: number[][]}} PlacesFields */

/**
 * What the families that are played on a layout of covered places have in common.
 * @template {PlacesFields} Fields
 */
export class Places {
  redealsForever = false;

  /** @param {Fields} fields */
  constructor(fields) {
    this.fields = fields;
    this.pack = packOf(fields.decks);
    this.places = numbered("p", fields.covered_by.length);
    this.goal = this.places.length;
  }

  /** @param {Position} position */
  cleared({ piles }) {
    return this.places.filter((name) => !piles[name].length).length;
  }

  /** @param {Position} position */
  freePlaces({ piles }) {
    return this.places.filter(
      (name, n) =>
        piles[name].length > 0 &&
        this.fields.covered_by[n].every((cover) => piles[this.places[cover]].length === 0),
    );
  }

  /** @protected @returns {Piles} */
  dealt() {
    return Object.fromEntries(this.places.map((name, n) => [name, [n]]));
  }

  /** @protected @param {Position} position @param {string} pile */
  checkFree(position, pile) {
    if (this.places.includes(pile) && !this.freePlaces(position).includes(pile)) {
      throw new IllegalMoveError(`${pile} is still covered.`);
    }
  }
}
