// Asks where a game on a past daily's cards would have ranked. Loaded only for archive links.

import { request } from "../plumbing/api.js";
import { dealCode } from "../rules/cards.js";

/** @param {string} gameId @param {string} date @param {Play} play @param {number} ms */
export async function rankInWords(gameId, date, play, ms) {
  const { log: moves, deal, hints } = play;
  const game = { deal: dealCode(deal), moves, hints: [...hints], time_ms: Math.round(ms) };
  const route = `dailies/${gameId}/${date}/would-rank/`;
  const { status, body } = await request(route, game, { anonymous: true });
  if (status !== 200) return `Its rank is not known. ${body.detail}`;
  const day = new Date(date).toLocaleDateString("en-GB", {
    day: "numeric",
    month: "long",
    timeZone: "UTC",
  });
  if (body.players === 1) return `Nobody played this on ${day}, so you would have led.`;
  const [rank, players] = [body.rank, body.players].map((number) => number.toLocaleString("en"));
  return `On ${day} this would have ranked ${rank} of ${players}.`;
}
