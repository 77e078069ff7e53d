import { ACE, cardName, isRed, KING, rankOf, SUIT_LENGTH, suitOf, UNKNOWN } from "./cards.js";
import { Columns } from "./columns.js";
import { IllegalMoveError } from "./errors.js";
import { drawOrRedeal, packOf, range, shift, top, topsOf } from "./family.js";
import { numbered, transfer } from "./moves.js";

/** @import { ColumnsFields } from "./columns.js" */

/**
 * @typedef {ColumnsFields & {
 *   base_card: boolean,
 *   reserve_size: number,
 *   cell_count: number,
 *   draw_size: number,
 *   runs_move: boolean,
 *   gaps_take: "nothing" | "kings" | "anything",
 *   foundations_give_back: boolean,
 * }} BuildingFields
 */

/** @param {Card} lower @param {Card} higher */
const isOneBelowWrapping = (lower, higher) => rankOf(lower + 1) === rankOf(higher);

/** @param {BuildingFields} fields @param {Card} lower @param {Card} higher */
const goesOn = (fields, lower, higher) =>
  lower !== UNKNOWN &&
  higher !== UNKNOWN &&
  isRed(lower) !== isRed(higher) &&
  isOneBelowWrapping(lower, higher) &&
  (fields.base_card || rankOf(higher) !== ACE);

/**
 * The family of games that build down on columns and up on foundations.
 * @extends {Columns<BuildingFields>}
 * @implements {Rules}
 */
export class Building extends Columns {
  family = "building";
  redealsForever = true;

  /** @param {BuildingFields} fields */
  constructor(fields) {
    super(fields, (lower, higher) => goesOn(fields, lower, higher));
    this.pack = packOf(fields.decks);
    this.cells = numbered("c", fields.cell_count);
    this.sources = [
      ...(fields.draw_size ? ["waste"] : []),
      ...(fields.reserve_size ? ["reserve"] : []),
      ...this.cells,
      ...this.columns,
      ...(fields.foundations_give_back ? this.foundations : []),
    ];
  }

  /** @returns {Position} */
  start() {
    const { base_card, reserve_size, draw_size } = this.fields;
    const dealt = this.dealt(Number(base_card));
    const piles = { ...dealt.piles };
    const first = Number(base_card) + this.dealtToColumns;
    for (const cell of this.cells) piles[cell] = [];
    if (base_card) piles[this.foundations[0]] = [0];
    if (reserve_size) piles.reserve = range(first, first + reserve_size);
    if (draw_size) {
      piles.stock = range(first + reserve_size, this.pack.length).reverse();
      piles.waste = [];
    }
    return { ...dealt, piles };
  }

  score() {
    return null;
  }

  /** @param {Position} position */
  faceUp(position) {
    const { piles } = position;
    const loose = [piles.waste, piles.reserve?.slice(-1), ...this.cells.map((cell) => piles[cell])];
    return this.showing(position).concat(...loose.filter(Boolean));
  }

  /** @param {Position} position */
  canDraw({ piles }) {
    return Boolean(piles.stock?.length || piles.waste?.length);
  }

  /** @param {Position} position @param {Deal} deal @returns {Partial<Traits>} */
  traits(position, deal) {
    const { gaps_take, draw_size } = this.fields;
    const base = this.baseOf(deal);
    return {
      free: topsOf(position.piles, this.sources, (name) => this.movable(position, deal, name)),
      takers: [...this.foundations, ...this.columns, ...this.cells],
      startRank: base === UNKNOWN ? null : rankOf(base),
      gapRank: gaps_take === "kings" ? KING : null,
      gapsClose: gaps_take === "nothing" && !position.piles.reserve?.length,
      redeals: draw_size ? Infinity : 0,
      room: (target, card) =>
        this.takes(position, deal, target, card) ? this.room(position, target) : Infinity,
    };
  }

  /** @param {Position} position @param {Deal} deal */
  transfers(position, deal) {
    const moves = [];
    const targets = [...this.foundations, ...this.columns, ...this.cells];
    for (const source of this.sources) {
      const pile = position.piles[source];
      for (let size = 1, most = this.movable(position, deal, source); size <= most; size++) {
        const card = deal[pile[pile.length - size]];
        for (const target of targets) {
          const fits =
            this.takes(position, deal, target, card) &&
            this.#connects(source, target, size) &&
            size <= this.room(position, target);
          if (fits) moves.push(transfer(source, target, size));
        }
      }
    }
    return moves;
  }

  /** The card whose rank starts every foundation. @param {Deal} deal */
  baseOf(deal) {
    return this.fields.base_card ? deal[0] : ACE;
  }

  /** @param {Position} position @param {Deal} deal @param {string} target @param {Card} card */
  takes({ piles }, deal, target, card) {
    const pile = piles[target];
    if (card === UNKNOWN) return false;
    if (this.foundations.includes(target)) {
      const onto = pile.length ? deal[top(pile)] : this.baseOf(deal);
      if (onto === UNKNOWN || pile.length === SUIT_LENGTH) return false;
      if (!pile.length) return rankOf(card) === rankOf(onto);
      return suitOf(card) === suitOf(onto) && isOneBelowWrapping(onto, card);
    }
    if (this.cells.includes(target)) return !pile.length;
    if (pile.length) return goesOn(this.fields, card, deal[top(pile)]);
    const { gaps_take } = this.fields;
    return gaps_take === "anything" || (gaps_take === "kings" && rankOf(card) === KING);
  }

  /** The longest run that may move to `target` now. @param {Position} position @param {string} target */
  room({ piles }, target) {
    if (!this.cells.length) return this.goal;
    const freeCells = this.cells.filter((cell) => !piles[cell].length).length;
    const gaps = this.columns.filter((name) => !piles[name].length && name !== target).length;
    return (freeCells + 1) << gaps;
  }

  /** How many cards can be lifted. @param {Position} position @param {Deal} deal @param {string} source */
  movable(position, deal, source) {
    if (this.#movesRuns(source)) return this.runLength(position, deal, source);
    return Math.min(position.piles[source].length, 1);
  }

  /** @param {string} source */
  #movesRuns(source) {
    return this.fields.runs_move && this.columns.includes(source);
  }

  /** @param {string} source @param {string} target @param {number} size */
  #connects(source, target, size) {
    if (source === target || !this.sources.includes(source)) return false;
    if (this.foundations.includes(target)) return size === 1 && !this.foundations.includes(source);
    return this.columns.includes(target) || (size === 1 && this.cells.includes(target));
  }

  /** @param {Position} position @returns {Position} */
  draw(position) {
    return { ...position, piles: drawOrRedeal(position.piles, this.fields.draw_size) };
  }

  /** @param {Position} position @param {Deal} deal @param {Transfer} move @returns {Position} */
  transfer(position, deal, { source, target, size }) {
    if (!this.#connects(source, target, size)) {
      const what = size === 1 ? "Cards never go" : "A run never goes";
      throw new IllegalMoveError(`${what} from ${source} to ${target}.`);
    }
    if (size > 1) {
      if (!this.#movesRuns(source)) {
        throw new IllegalMoveError(`Only the top card of ${source} moves.`);
      }
      this.checkRun(position, deal, source, size);
    }
    const pile = position.piles[source];
    const card = deal[pile[pile.length - size]];
    if (!this.takes(position, deal, target, card)) {
      throw new IllegalMoveError(`${cardName(card)} does not go on ${target}.`);
    }
    const room = this.room(position, target);
    if (size > room) throw new IllegalMoveError(`There is room to move only ${room} at once.`);
    const piles = shift(position.piles, source, target, size);
    const refills = !piles[source].length && this.columns.includes(source) && piles.reserve?.length;
    return this.turnedUp(position, refills ? shift(piles, "reserve", source) : piles);
  }
}
