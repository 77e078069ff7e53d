// Shows what the solver found.

import { practiceLink } from "../../games/play/deal-links.js";
import { byId, make } from "../../games/plumbing/dom.js";
import { readDealCode } from "../../games/rules/cards.js";
import { after } from "../../games/rules/family.js";
import { createRules } from "../../games/rules/game.js";
import { DRAW } from "../../games/rules/moves.js";
import { viewOf } from "../../games/table/view.js";
import { describeMove } from "../../games/table/words.js";
import { drawLayout } from "../layout-picture.js";

/** @import { Game } from "../../games/play/session.js" */
/** @import { Advice } from "../../games/solver/answers.js" */
/** @import { DealRecord } from "./server.js" */

const HEADINGS = {
  winnable: "This deal can be won",
  lost: "This deal cannot be won",
  unknown: "The solver could not decide",
};
const EXPLANATIONS = {
  winnable: "Check that this layout matches yours, and then follow the steps.",
  lost: "The solver ruled out every line of play. Check that this layout matches yours.",
  unknown: "It found no win in the time that it has, and no proof that there is none.",
};

/** @param {Game} game @param {DealRecord} record @param {Advice} advice */
export function showSolution(game, record, advice) {
  const rules = createRules(game, record.options);
  const deal = readDealCode(record.deal, rules.pack);
  const section = byId("solution");
  section.hidden = false;
  section.dataset.verdict = advice.verdict;
  byId("verdict").textContent = HEADINGS[advice.verdict];
  byId("explanation").textContent = EXPLANATIONS[advice.verdict];
  byId("play-link").setAttribute("href", practiceLink(game, record.options, record.deal));
  drawLayout(byId("picture"), game.layout, rules, deal);

  const items = stepsOf(rules, deal, advice.moves).map((step) => make("li", {}, step));
  byId("steps").replaceChildren(...items);
  byId("steps").hidden = !items.length;
  byId("verdict").focus({ preventScroll: true });
  section.scrollIntoView();
}

export function hideSolution() {
  byId("solution").hidden = true;
}

/**
 * The moves in words, with a run of draws as one step.
 * @param {Rules} rules @param {Deal} deal @param {string[]} moves
 */
function stepsOf(rules, deal, moves) {
  /** @type {{words: string, times: number}[]} */
  const steps = [];
  let position = rules.start();
  for (const move of moves) {
    const words = describeMove(viewOf(rules, position, deal, { playable: false }), move);
    const last = steps.at(-1);
    if (move === DRAW && last?.words === words) last.times++;
    else steps.push({ words, times: 1 });
    position = after(rules, position, deal, move);
  }
  return steps.map(({ words, times }) => (times > 1 ? `${words} ${times} times` : words));
}
