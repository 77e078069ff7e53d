import { suitOf } from "../rules/cards.js";
import { top } from "../rules/family.js";
import { readTransfer } from "../rules/moves.js";
import { search } from "./search.js";

/** @import { Gathering } from "../rules/gathering.js" */
/** @import { Play } from "../rules/play.js" */

/** Joins whole runs, each to its own suit. @param {Gathering} rules @param {Play} play */
export function finishingLine(rules, { position: start, deal, seen }) {
  if (seen.size < deal.length || start.piles.stock.length) return null;
  return search(rules, start, deal, (position) =>
    rules.transfers(position, deal).filter((move) => {
      const { source, target, size } = readTransfer(move);
      const [from, to] = [position.piles[source], position.piles[target]];
      const isOwnSuit = to.length > 0 && suitOf(deal[top(to)]) === suitOf(deal[top(from)]);
      return isOwnSuit && size === rules.runLength(position, deal, source);
    }),
  );
}
