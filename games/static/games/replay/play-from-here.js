// Hands a position of a replay over to the practice page.

import { dealFragment, practiceLink } from "../play/deal-links.js";
import { SavedGames } from "../practice/saved-games.js";
import { countMoves } from "../practice/statistics.js";
import { readDealCode } from "../rules/cards.js";
import { createRules } from "../rules/game.js";
import { Play } from "../rules/play.js";

/** @import { Game } from "../play/session.js" */
/** @import { Frame, Replay } from "./frames.js" */

/** Saves the game so far and opens it. @param {Game} game @param {Replay} replay @param {Frame[]} frames Up to that position. */
export function playFromHere(game, { options, deal }, frames) {
  const moves = frames.slice(0, -1).map(({ move = "" }) => move);
  const times = frames.slice(1).map(({ result }) => result.time_ms);
  const rules = createRules(game, options);
  const play = Play.replay(rules, readDealCode(deal, rules.pack), moves);
  const fragment = dealFragment(game, options, deal);
  new SavedGames(game).save({ fragment, game, options, play, times, ms: times.at(-1) ?? 0 });
  if (moves.length) countMoves(game.id, play, moves.length);
  location.assign(practiceLink(game, options, deal));
}
