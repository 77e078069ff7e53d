// A deal's link: /GAME/#<code>, then each option that is not at its default, as in &wrap=false.
// Where a game's deals are numbered, a number may stand for the code.

import { dealCode, readDealCode } from "../rules/cards.js";
import { RulesError } from "../rules/errors.js";
import { createRules, defaultOptions } from "../rules/game.js";

import { numberedDeal } from "../rules/numbered-deals.js";

/** @import { Declaration, Options } from "../rules/game.js" */

/** What follows the # of a deal's link. @param {Declaration} game @param {Options} options @param {string} code */
export function dealFragment(game, options, code) {
  const usual = defaultOptions(game);
  const changed = Object.keys(usual).filter((id) => id in options && options[id] !== usual[id]);
  return [code, ...changed.map((id) => `${id}=${options[id]}`)].join("&");
}

/** @param {Declaration} game @param {Options} options @param {string} code */
export const practiceLink = (game, options, code) =>
  `${location.origin}/${game.id}/#${dealFragment(game, options, code)}`;

/** The date in a link from the archive, /GAME/#<code>&daily=D. @param {string} fragment */
export const dailyIn = (fragment) => /&daily=(\d{4}-\d\d-\d\d)/.exec(fragment)?.[1];

/** The choice, if any, whose pack is exactly these cards. @param {Declaration} game @param {string} code */
function optionsOfPack(game, code) {
  /** @param {string} letters */
  const sorted = (letters) => [...letters].sort().join("");
  return game.options
    .flatMap(({ id, choices }) => choices.map(({ value }) => ({ [id]: value })))
    .find((options) => sorted(dealCode(createRules(game, options).pack)) === sorted(code));
}

/**
 * Throws a RulesError that names the fault of a link that is not a whole deal.
 * @param {Declaration} game @param {string} fragment
 */
export function readFragment(game, fragment) {
  // A link takes on the punctuation of the sentence that it was pasted into.
  const [code, ...pairs] = fragment.replace(/(%[0-9a-f]{2}|[^a-z0-9])+$/i, "").split("&");
  const options = { ...defaultOptions(game), ...optionsOfPack(game, code) };
  for (const pair of pairs) {
    const [id, text] = pair.split("=");
    // It names the past daily that had these cards.
    if (id === "daily") continue;
    const choices = game.options.find((option) => option.id === id)?.choices;
    const choice = choices?.find(({ value }) => String(value) === text);
    if (!choice) {
      const option = pair.slice(0, 40);
      throw new RulesError(`${game.name} has no option '${option}'. It may have been cut short.`);
    }
    options[id] = choice.value;
  }
  const rules = createRules(game, options);
  const number = game.has_numbered_deals && /^\d+$/.test(code) ? Number(code) : null;
  const deal = number === null ? readDealCode(code, rules.pack) : numberedDeal(number);
  return { options, rules, deal, number };
}
