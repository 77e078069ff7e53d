// A challenge's page: a shared deal, played against the ghost of whoever shared it.
// It dispatches "played" on the document as the game changes, for a board to report.

import { SolverHelp } from "../hints/solver-help.js";
import { connectBoardToggle } from "../play/board-toggle.js";
import { dealFragment } from "../play/deal-links.js";
import * as screen from "../play/screen.js";
import { Session } from "../play/session.js";
import { byId, readBoot } from "../plumbing/dom.js";
import { SavedGames, timeMoves } from "../practice/saved-games.js";
import { countMoves } from "../practice/statistics.js";
import { readDealCode } from "../rules/cards.js";
import { createRules } from "../rules/game.js";
import { Play } from "../rules/play.js";
import { framesOf, logOf } from "./frames.js";
import { Ghost } from "./ghost.js";

/** @import { Game } from "../play/session.js" */
/** @import { SavedGame } from "../practice/saved-games.js" */
/** @import { Replay } from "./frames.js" */

const GHOST_TICK_MS = 200;

/** @type {{game: Game, replay: Replay}} */
const { game, replay } = readBoot();
const { options } = replay;
const rules = createRules(game, options);
const deal = readDealCode(replay.deal, rules.pack);
const fragment = dealFragment(game, options, replay.deal);
/** Challenges are saved apart from practice on the same cards. */
const savedGames = new SavedGames(game, `${game.id}:challenges`);
const ghost = new Ghost(replay, framesOf(rules, deal, replay), rules.goal);

/** @returns {SavedGame} */
const freshGame = () => ({
  fragment,
  game,
  options,
  play: new Play(rules, deal),
  times: [],
  ms: 0,
});
let current = savedGames.load(fragment) ?? freshGame();

const session = new Session(game, rules, {
  onMoves(moves) {
    countMoves(game.id, current.play, moves.length);
    timeMoves(current, session.clock.ms);
    runClock();
    report(current.play.won);
  },
  onShow: showGhost,
  onEnd() {
    ghost.showComparison(framesOf(rules, deal, logOf(current)));
    byId("play-on").hidden = current.play.won;
    screen.setPhase("ended");
    showBoard(null);
  },
  stuckNote: () => ({
    text: "No moves left.",
    offers: [
      { label: "Try again", action: "restart" },
      { label: "Compare", action: "finish" },
    ],
  }),
});
const solverHelp = new SolverHelp(session);

/** Runs the clock from the first move, while the table is in view, and saves the game. */
function runClock() {
  const hasBegun = session.isPlaying && current.play.log.length > 0;
  session.clock.set(hasBegun && !document.hidden && !screen.isDialogOpen());
  current.ms = session.clock.ms;
  if (current.play.log.length) savedGames.save(current);
}

function showGhost() {
  const { cleared, log } = current.play;
  ghost.show({ cleared, moves: log.length, time_ms: session.clock.ms });
}

/** @param {boolean} ended */
function report(ended) {
  if (!current.play.log.length) return;
  document.dispatchEvent(new CustomEvent("played", { detail: { ...logOf(current), ended } }));
}

function load({ ended = false } = {}) {
  session.clock.set(false, current.ms);
  session.load(current.play, { ended });
  screen.enable("finish", session.isPlaying);
  showBoard(null);
  runClock();
  report(!session.isPlaying);
}

const showBoard = connectBoardToggle(session);
screen.onAction({
  hint: () => session.inTurn((play) => solverHelp.hint(play, options)),
  "take-back": () => session.inTurn((play) => solverHelp.takeBack(play, options)),
  finish: () =>
    session.inTurn(() => {
      runClock();
      load({ ended: true });
      byId("result").focus();
    }),
  "play-on": () => load(),
  restart: () => {
    current = freshGame();
    savedGames.save(current);
    load();
  },
  "share-game": async () => (await import("./share-game.js")).sharePractice(current),
});

document.addEventListener("visibilitychange", runClock);
new MutationObserver(runClock).observe(document.body, { subtree: true, attributeFilter: ["open"] });
setInterval(showGhost, GHOST_TICK_MS);
load();
if (!current.play.log.length) {
  session.say({ text: `${ghost.name} sets off when you make your first move.` });
}
