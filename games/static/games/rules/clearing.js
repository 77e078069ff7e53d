import { cardName, KING, rankOf, UNKNOWN } from "./cards.js";
import { IllegalMoveError } from "./errors.js";
import { positionOf, range, shift, top, topsOf, turn } from "./family.js";
import { transfer } from "./moves.js";
import { Places } from "./places.js";

/** @import { PlacesFields } from "./places.js" */

/**
 * @typedef {PlacesFields & {
 *   wrap: boolean,
 *   scoring: {draw_cost: number, tip_bonuses: number[]},
 * }} ClearingFields
 */

/**
 * The family of games that clear a layout on to the waste, in streaks of neighbouring ranks.
 * @extends {Places<ClearingFields>}
 * @implements {Rules}
 */
export class Clearing extends Places {
  family = "clearing";
  countsStreaks = true;

  start() {
    const stock = range(this.goal + 1, this.pack.length).reverse();
    return positionOf({ ...this.dealt(), waste: [this.goal], stock });
  }

  /** @param {Position} position */
  score({ score }) {
    return score;
  }

  /** @param {Position} position */
  faceUp(position) {
    const { piles } = position;
    return piles.waste.concat(...this.freePlaces(position).map((name) => piles[name]));
  }

  /** @param {Card} card @param {Card} onto */
  fits(card, onto) {
    if (card === UNKNOWN || onto === UNKNOWN) return false;
    const gap = Math.abs(rankOf(card) - rankOf(onto));
    return gap === 1 || (this.fields.wrap && gap === KING);
  }

  /** @param {Position} position */
  canDraw({ piles }) {
    return piles.stock.length > 0;
  }

  /** @param {Position} position */
  traits(position) {
    return { free: topsOf(position.piles, this.freePlaces(position)), takers: ["waste"] };
  }

  /** @param {Position} position @param {Deal} deal */
  transfers(position, deal) {
    const { piles } = position;
    return this.freePlaces(position)
      .filter((name) => this.fits(deal[piles[name][0]], deal[top(piles.waste)]))
      .map((name) => transfer(name, "waste"));
  }

  /** @param {Position} position @returns {Position} */
  draw(position) {
    const score = position.score - this.fields.scoring.draw_cost;
    return { ...position, piles: turn(position.piles, "stock", "waste"), score, streak: 0 };
  }

  /** @param {Position} position @param {Deal} deal @param {Transfer} move @returns {Position} */
  transfer(position, deal, { source, target }) {
    const { piles } = position;
    if (!this.places.includes(source) || target !== "waste") {
      throw new IllegalMoveError("Cards go only from the layout to the waste.");
    }
    this.checkFree(position, source);
    const [card, onto] = [deal[piles[source][0]], deal[top(piles.waste)]];
    if (!this.fits(card, onto)) {
      throw new IllegalMoveError(
        `${cardName(card)} is not one rank above or below ${cardName(onto)}.`,
      );
    }
    const streak = position.streak + 1;
    const score = position.score + streak + this.#tipBonus(position, source);
    return { ...position, piles: shift(piles, source, target), score, streak };
  }

  /** @param {Position} position @param {string} place */
  #tipBonus({ piles }, place) {
    const bonuses = this.fields.scoring.tip_bonuses;
    const tips = this.places.slice(0, bonuses.length);
    return tips.includes(place) ? bonuses[tips.filter((tip) => !piles[tip].length).length] : 0;
  }
}
