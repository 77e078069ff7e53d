import { DRAW } from "../rules/moves.js";
import { search } from "./search.js";

/** @import { Rules } from "../rules/family.js" */
/** @import { Places } from "../rules/places.js" */
/** @import { Play } from "../rules/play.js" */

/**
 * Once no place is covered, takes what fits, and draws only when nothing does.
 * @param {Rules & Places<any>} rules @param {Play} play
 */
export function finishingLine(rules, { position: start, maskedDeal: deal }) {
  if (rules.freePlaces(start).length < rules.goal - rules.cleared(start)) return null;
  return search(rules, start, deal, (position) => {
    const transfers = rules.transfers(position, deal);
    return transfers.length || !rules.canDraw(position) ? transfers : [DRAW];
  });
}
