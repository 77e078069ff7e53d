// The cards on the screen: one element for each place in the deal, slid about and never rebuilt.

import { suitOf } from "../rules/cards.js";
import { faceOf, PRINTS } from "./card-faces.js";
import { CARD_RATIO, centreOf } from "./geometry.js";
import { cardsAt, isAwaited, isPinned, shownCard } from "./view.js";
import { SUIT_WORDS } from "./words.js";

/** @import { Card } from "../rules/cards.js" */
/** @import { Print } from "./card-faces.js" */
/** @import { Box, Plan, Spread } from "./geometry.js" */
/** @import { View } from "./view.js" */

/** A little longer than a card takes to slide. */
const FLIGHT_MS = 260;

/**
 * @typedef {object} Drawn An element, with what it last showed.
 * @property {HTMLElement} element
 * @property {string} seat
 * @property {string} box
 * @property {string} face
 * @property {string[]} looks
 * @property {number} landsAt
 */

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Lays an element of the usual card size over a box. @param {HTMLElement} element @param {Box} box @param {number} cardWidth */
export function lay(element, box, cardWidth) {
  const { x, y } = centreOf(box);
  const [left, top] = [x - cardWidth / 2, y - (cardWidth * CARD_RATIO) / 2];
  element.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  element.style.scale = (box.width / cardWidth).toFixed(3);
}

/** Shakes what cannot do as it was asked. @param {HTMLElement} element */
export function nudge(element) {
  const frames = prefersStillness()
    ? { filter: ["brightness(0.75)", "brightness(0.75)"] }
    : { transform: [0, -9, 8, -5, 3, 0].map((shift) => `translateX(${shift}%)`) };
  element.animate(frames, { duration: 280, id: "nudge" });
}

/** Sets the classes that are true, and leaves alone those that others set. @param {Drawn} card @param {Record<string, boolean>} classes */
function dress(card, classes) {
  const looks = Object.keys(classes).filter((name) => classes[name]);
  if (looks.join() === card.looks.join()) return;
  card.element.classList.remove(...card.looks);
  card.element.classList.add(...looks);
  card.looks = looks;
}

/**
 * @param {Drawn} card @param {Card | null} shown @param {Print | null} print Null for a buried
 * card, which is left blank.
 * @param {number} index @param {boolean} animated
 */
function turn(card, shown, print, index, animated) {
  const face = shown === null ? "" : `${shown} ${print && `${print} ${index}`}`;
  if (face === card.face) return;
  const { element } = card;
  card.face = face;
  const turns = (shown === null) === !!element.dataset.suit;
  if (shown === null || !print) element.replaceChildren();
  else element.innerHTML = faceOf(shown, print, index);
  if (shown === null) delete element.dataset.suit;
  else element.dataset.suit = SUIT_WORDS[suitOf(shown)];
  // Only the second half of a turn is played, so that the card can be read at once.
  if (animated && turns && print) {
    element.animate({ transform: ["scaleX(0.1)", "none"] }, { duration: 170, easing: "ease-out" });
  }
}

export class Deck {
  /** @type {Drawn[]} */
  #cards = [];
  /** Only ever rises, so the card that moved last flies over the others. */
  #layer = 1;
  #element = document.createElement("div");

  /** @param {HTMLElement} table */
  constructor(table) {
    this.#element.className = "cards";
    this.#element.setAttribute("aria-hidden", "true");
    table.append(this.#element);
  }

  /** @param {number} place */
  element(place) {
    return this.#card(place).element;
  }

  /**
   * @param {View} view @param {Plan} plan @param {Map<string, Spread>} spreads
   * @param {{flips: boolean, except?: number[]}} how `except` stay where they were carried.
   */
  show(view, plan, spreads, { flips, except }) {
    const animated = flips && !prefersStillness();
    const now = performance.now();
    const usual = PRINTS[plan.print].index;
    for (const [pile, { spot, boxes, index }] of spreads) {
      const places = cardsAt(view, pile);
      const cards = places.map((place) => this.#card(place));
      this.#stack(pile, cards);
      cards.forEach((card, n) => {
        const box = `${boxes[n].x} ${boxes[n].y} ${boxes[n].width} ${plan.cardWidth}`;
        if (card.box === box || except?.includes(places[n])) return;
        lay(card.element, boxes[n], plan.cardWidth);
        Object.assign(card, { box, landsAt: animated ? now + FLIGHT_MS : 0 });
      });
      cards.forEach((card, n) => {
        const place = places[n];
        // A card is on top as soon as those on it are lifted.
        const isTop = n === places.length - 1 || places[n + 1] === except?.[0];
        const covered = !isTop && boxes[n + 1].x === boxes[n].x && boxes[n + 1].y === boxes[n].y;
        // Every painted card adds to the cost of a frame, so one that is covered stays painted
        // only until it and the card on it have landed.
        const isLanding = covered && Math.max(card.landsAt, cards[n + 1].landsAt) > now;
        const buried = covered && (!isLanding || card.looks.includes("buried"));
        const pinned = view.shades && isPinned(view, pile, place);
        const looks = {
          covered,
          sideways: spot.fan === "right" && !isTop,
          plain: spot.fan ? !isTop : pinned,
          shaded: pinned || pile === "out",
          awaited: isAwaited(view, place),
        };
        dress(card, buried ? { buried, awaited: looks.awaited } : looks);
        const print = buried ? null : plan.print;
        turn(card, shownCard(view, place), print, isTop ? usual : index, animated);
      });
    }
  }

  /** Raises each card that is new to its seat, and all that lie on it. @param {string} pile @param {Drawn[]} cards */
  #stack(pile, cards) {
    let raised = false;
    cards.forEach((card, n) => {
      raised ||= card.seat !== `${pile} ${n}`;
      if (!raised) return;
      card.seat = `${pile} ${n}`;
      card.element.dataset.pile = pile;
      card.element.style.zIndex = String(this.#layer++);
    });
  }

  /** Has a card follow the pointer, until the next `show`. @param {number} place @param {Box} box @param {number} cardWidth */
  carry(place, box, cardWidth) {
    const card = this.#card(place);
    if (card.box) card.element.style.zIndex = String(this.#layer++);
    card.box = "";
    lay(card.element, box, cardWidth);
  }

  /** @param {number} place */
  #card(place) {
    if (!this.#cards[place]) {
      const element = document.createElement("div");
      element.className = "card";
      element.dataset.place = String(place);
      this.#element.append(element);
      this.#cards[place] = { element, seat: "", box: "", face: "", looks: [], landsAt: 0 };
    }
    return this.#cards[place];
  }
}
