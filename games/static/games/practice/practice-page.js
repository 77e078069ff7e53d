// The practice page. The whole deal is in the browser, and the server hears nothing unless asked.

import { SolverHelp } from "../hints/solver-help.js";
import { dealFragment, practiceLink } from "../play/deal-links.js";
import { figuresOf, resultOf } from "../play/results.js";
import * as screen from "../play/screen.js";
import { Session } from "../play/session.js";
import { share } from "../play/share-link.js";
import { counted } from "../plumbing/counting.js";
import { all, byId, readBoot, write } from "../plumbing/dom.js";
import { dealCode } from "../rules/cards.js";
import { RulesError } from "../rules/errors.js";
import { createRules } from "../rules/game.js";
import { Play } from "../rules/play.js";
import { canSolve } from "../solver/client.js";
import {
  connectNumberForm,
  connectStatistics,
  followDealSettings,
  showDealSettings,
  showNumber,
} from "./menu.js";
import { checkedDeal, readDealSettings, shuffledDeal } from "./new-deals.js";
import { dailyIn, readFragment } from "./read-link.js";
import { SavedGames, timeMoves } from "./saved-games.js";
import { countMoves, readStatistics } from "./statistics.js";

/** @import { Game } from "../play/session.js" */
/** @import { SavedGame } from "./saved-games.js" */

/** @type {{game: Game}} At its latest rules. The game on the table, `current.game`, may be older. */
const { game } = readBoot();
const usualRules = createRules(game);
const asksServer = !canSolve(usualRules);

const session = new Session(game, usualRules, {
  onMoves(moves) {
    if (current) countMoves(game.id, current.play, moves.length);
    if (current) timeMoves(current, session.clock.ms);
    dealsAsked++;
    runClock();
    save();
  },
  onEnd: showWin,
  stuckNote: () => ({
    text: "No moves left.",
    offers: [
      { label: "Replay deal", action: "restart" },
      { label: "Take me back", action: "take-back", detail: asksServer ? "asks the server" : "" },
      dailyIn(location.hash)
        ? { label: "My rank", action: "rank" }
        : { label: "Share", action: "share-game" },
    ],
  }),
});
const savedGames = new SavedGames(game);
const solverHelp = new SolverHelp(session);

/** @type {SavedGame | null} */
let current = null;
/** @type {SavedGame | null} A game in progress that a new one has just replaced. */
let interrupted = null;
/** A counter that rises whenever a checked deal on its way stops being wanted. */
let dealsAsked = 0;

/** Runs the clock from the first move, while the table is in view. */
function runClock() {
  const hasBegun = session.isPlaying && !!current?.play.log.length;
  session.clock.set(hasBegun && !document.hidden && !screen.isDialogOpen());
}

function save() {
  if (!current) return;
  current.ms = session.clock.ms;
  savedGames.save(current);
}

/** @param {SavedGame} saved */
function resume(saved) {
  current = saved;
  dealsAsked++;
  // The address must not name another deal than the one on the table.
  const link = linkIfAny();
  const isLinked = link?.fragment === saved.fragment;
  if (!isLinked) history.replaceState(null, "", location.pathname);
  showNumber(isLinked ? link.number : null);
  session.clock.set(false, saved.ms);
  session.load(saved.play, { game: saved.game });
  showDealSettings(game, saved.options);
  runClock();
}

/** Starts a new game on the deal that a link's fragment names. @param {string} fragment */
function begin(fragment, note = "") {
  interrupted = session.isPlaying && current?.play.turns.length ? current : null;
  if (interrupted) save();
  const { game: played, options, rules, deal } = readFragment(game, fragment);
  const hadFocus = document.activeElement?.closest(".curtain");
  resume({ fragment, game: played, options, play: new Play(rules, deal), ms: 0, times: [] });
  save();
  if (hadFocus) session.table.keyboard.focus();
  const offers = interrupted ? [{ label: "Back to last game", action: "go-back" }] : [];
  if (note || interrupted) session.say({ text: note || "A fresh start.", offers });
}

async function dealAnew() {
  const settings = readDealSettings(game);
  const { options, solvableOnly } = settings;
  if (!solvableOnly) return begin(dealFragment(game, options, shuffledDeal(game, options)));
  const asked = ++dealsAsked;
  if (!current) screen.setPhase("playing");
  session.say({ text: "Finding a deal that can be won…", offers: [] });
  const { code, note } = await checkedDeal(game, settings);
  if (asked === dealsAsked) begin(dealFragment(game, options, code), note);
}

/** The address's deal, with its fragment in the usual spelling. Throws a RulesError. */
function readLink() {
  const link = readFragment(game, location.hash.slice(1));
  const fragment = dealFragment(link.game, link.options, dealCode(link.deal));
  return { number: link.number, fragment };
}

function linkIfAny() {
  try {
    return readLink();
  } catch {
    return null;
  }
}

/** Opens the address's deal. @param {boolean} isReload A won deal is dealt again when its link is opened, but not on a reload. */
function followLink(isReload) {
  try {
    const { fragment } = readLink();
    const saved = savedGames.load(fragment);
    if (!saved || (saved.play.won && !isReload)) return begin(fragment);
    resume(saved);
    save();
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    current = null;
    session.clear(game, usualRules);
    write(byId("start-problem"), error.message);
    screen.setPhase("ready");
  }
}

function showWin() {
  if (!current) return;
  const { wins, games } = readStatistics(game.id);
  const result = { ...resultOf(current.play, session.clock.ms), assists: 0 };
  screen.showResult({
    title: "You won",
    text: games ? `That makes ${counted(wins, "win")} in ${counted(games, "game")}.` : "",
    figures: figuresOf(result, current.play.rules.goal),
  });
  screen.setPhase("ended");
  tellRank((words) => write(byId("result-text"), words));
}

/** On a deal from the archive, says where it would have ranked. @param {(words: string) => void} tell */
async function tellRank(tell) {
  const date = dailyIn(location.hash);
  if (!date || !current) return;
  const { play } = current;
  const { rankInWords } = await import("./archive-rank.js");
  const words = await rankInWords(game.id, date, play, session.clock.ms);
  if (current?.play === play) tell(words);
}

/** @param {"hint" | "judge" | "takeBack"} help */
const ask = (help) => () =>
  session.inTurn((play) => current && solverHelp[help](play, current.options));

screen.onAction({
  new: dealAnew,
  restart: () => current && begin(current.fragment),
  "go-back": () => {
    if (interrupted) resume(interrupted);
    save();
  },
  hint: ask("hint"),
  judge: ask("judge"),
  "take-back": ask("takeBack"),
  rank: () =>
    tellRank((text) =>
      session.say({ text, offers: [{ label: "Replay deal", action: "restart" }] }),
    ),
  pause: () => screen.openDialog("paused"),
  "share-game": async () => {
    const { sharePractice } = await import("../replay/share-game.js");
    if (current) sharePractice(current);
  },
  share: () =>
    current &&
    share(game.name, practiceLink(current.game, current.options, dealCode(current.play.deal))),
});
if (!asksServer) for (const remark of all("[data-server]")) remark.remove();
connectStatistics(game, usualRules);
connectNumberForm((number) => {
  history.replaceState(null, "", `#${dealFragment(game, {}, String(number))}`);
  followLink(false);
});
followDealSettings(game, (change) => {
  const { options, solvableOnly } = readDealSettings(game);
  showDealSettings(game, { ...(current?.options ?? options), ...change });
  const changesRules = Object.keys(change).length > 0;
  if (!current || solvableOnly) dealAnew();
  else if (!changesRules) return;
  // The menu's options are those of the latest rules.
  else if (current.game !== game) dealAnew();
  // The same cards are dealt again under the new rule, unless it changes the pack.
  else if (dealCode(createRules(game, options).pack) !== dealCode(current.play.rules.pack))
    dealAnew();
  else begin(dealFragment(game, { ...current.options, ...change }, dealCode(current.play.deal)));
});

function followAttention() {
  const wasRunning = session.clock.running;
  runClock();
  if (wasRunning) save();
}
document.addEventListener("visibilitychange", followAttention);
window.addEventListener("pagehide", () => session.clock.running && save());
new MutationObserver(followAttention).observe(document.body, {
  subtree: true,
  attributeFilter: ["open"],
});
window.addEventListener("hashchange", () => location.hash && followLink(false));

/** Takes up another tab's moves on the same deal, so that it cannot be won twice. */
function catchUp() {
  const saved = current && savedGames.load(current.fragment);
  if (saved && saved.play.log.join() !== current?.play.log.join()) resume(saved);
}
window.addEventListener("storage", ({ key }) => key === savedGames.key && catchUp());
window.addEventListener("pageshow", ({ persisted }) => persisted && catchUp());

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
const isReturn = arrival?.type === "reload" || arrival?.type === "back_forward";
const latest = location.hash ? null : savedGames.load();
showDealSettings(game, readDealSettings(game).options);
if (location.hash) followLink(isReturn);
else if (latest && (isReturn || !latest.play.won)) resume(latest);
else dealAnew();
