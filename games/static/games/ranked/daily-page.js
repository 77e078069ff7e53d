// The daily's page: its start, its ranked attempt, its result and its board.

import { connectBoardToggle } from "../play/board-toggle.js";
import { practiceLink } from "../play/deal-links.js";
import { figuresOf, resultOf } from "../play/results.js";
import * as screen from "../play/screen.js";
import { share } from "../play/share-link.js";
import { requestAsPlayer } from "../plumbing/api.js";
import { all, byId, readBoot, write } from "../plumbing/dom.js";
import { createRules } from "../rules/game.js";
import { againstPar } from "./par.js";
import { RankedSession } from "./ranked-session.js";

/** @import { Attempt } from "./outbox.js" */
/** @import { Par } from "./par.js" */
/** @import { Game } from "../play/session.js" */

/** @typedef {Par & {date: string, closes_at: string, deal: string | null}} Daily */

/** @type {{game: Game, options: Options, daily: Daily, attempt: Attempt | null, now: number}} */
const { game, options, daily, attempt, now } = readBoot();
const rules = createRules(game, options);
const closesAt = new Date(daily.closes_at);
const closing = closesAt.toLocaleString("en-GB", {
  weekday: "long",
  hour: "2-digit",
  minute: "2-digit",
});
const ranked = new RankedSession(game, rules, {
  showResult,
  stuckNote: () => ({
    text: `No moves left. Undo, or finish. You can replay this deal from ${closing}.`,
  }),
});
const showBoard = connectBoardToggle(ranked.session);
let isStarting = false;
/** @type {{rank: number, count: number} | undefined} */
let standing;

async function start() {
  if (isStarting) return;
  isStarting = true;
  screen.enable("start", false);
  const answer = await requestAsPlayer(`dailies/${game.id}/${daily.date}/attempt/`, {});
  isStarting = false;
  screen.enable("start", true);
  write(byId("start-problem"), answer.body.detail ?? "");
  if (!answer.body.deal) return;
  ranked.begin(answer.body);
  showBoard(null);
  document.dispatchEvent(new CustomEvent("attempt", { detail: answer.body }));
  if (ranked.session.isPlaying) ranked.session.table.keyboard.focus();
}

/** @param {Attempt | null} ended */
function showResult(ended) {
  const { play, clock } = ranked.session;
  if (!play) return;
  const result = ended?.result ?? resultOf(play, clock.ms);
  const win = result.assists ? "You won, with help" : "You won";
  screen.showResult({
    title: result.won ? win : "Game finished",
    text: againstPar(result, daily),
    figures: figuresOf(result, rules.goal),
  });
  byId("result").classList.toggle("won", result.won);
  offerReplay(ended);
  showBoard(null);
}

/** Offers the replay, and loads the sharing code now so that a tap need not wait. @param {Attempt | null} ended */
function offerReplay(ended) {
  const { play } = ranked.session;
  const id = ended?.replay;
  byId("result-replay").hidden = !id;
  if (!play || !id) return;
  byId("result-review").setAttribute("href", `/r/${id}#move=1`);
  const sharing = () => import("../replay/share-game.js");
  sharing().catch(console.warn);
  const title = `Peaks & Demons: ${game.name} daily, ${daily.date}`;
  const context = () => ({ title, par: daily.par, standing, result: ended.result });
  screen.onAction({
    "share-game": async () => (await sharing()).shareRanked(play, id, context()),
  });
}

screen.onAction({
  start,
  share: () => share(game.name, location.origin + location.pathname),
});

document.addEventListener("standing", (event) => {
  const { rank, count } = /** @type {CustomEvent} */ (event).detail;
  standing = { rank, count };
  write(
    byId("standing"),
    `Rank ${rank.toLocaleString("en-GB")} of ${count.toLocaleString("en-GB")}`,
  );
});

for (const link of /** @type {HTMLAnchorElement[]} */ (all("[data-replay]"))) {
  link.href = practiceLink(game, options, daily.deal ?? "");
}
for (const time of all("[data-closing]")) write(time, closing);
// The server ends every attempt when the daily closes.
if (closesAt.getTime() > now) setTimeout(() => ranked.refresh(), closesAt.getTime() - now + 1000);

if (attempt) ranked.begin(attempt);
else screen.setPhase("ready");
showBoard(null);
