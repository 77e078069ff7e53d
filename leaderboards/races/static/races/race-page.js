// A race's page: its lobby, its table, and what follows.

import { connectBoardToggle } from "../games/play/board-toggle.js";
import * as screen from "../games/play/screen.js";
import { share } from "../games/play/share-link.js";
import { request } from "../games/plumbing/api.js";
import { clockText } from "../games/plumbing/clock.js";
import { counted } from "../games/plumbing/counting.js";
import { all, byId, readBoot, write } from "../games/plumbing/dom.js";
import { RankedSession } from "../games/ranked/ranked-session.js";
import { createRules } from "../games/rules/game.js";
import { LiveRace } from "./live-race.js";
import { showRacers } from "./racers.js";

/** @import { Attempt } from "../games/ranked/outbox.js" */
/** @import { Game } from "../games/play/session.js" */
/** @import { Race } from "./live-race.js" */

const MOST_PLAYERS = 16;
const TICK_MS = 200;
const RETRY_MS = 1000;
const LAST_CALL_MS = 30_000;

/** @type {{game: Game, race: Race, attempt: Attempt | null}} */
const boot = readBoot();
const rules = createRules(boot.game, boot.race.options);
const liveRace = new LiveRace(boot.race, show);
const ranked = new RankedSession(boot.game, rules, {
  showResult() {
    showResult();
    showBoard(null);
  },
  stuckNote: () => ({ text: "No moves left. Undo, or give up." }),
  isRace: true,
});
const showBoard = connectBoardToggle(ranked.session);
/** Things that are done once. @type {Set<string>} */
const done = new Set();

/** @param {string} what @returns {boolean} */
const isFirst = (what) => !done.has(what) && !!done.add(what);

/** @param {string} action @param {unknown} isOffered */
function offer(action, isOffered) {
  for (const button of all(`.curtain [data-action=${action}]`)) button.hidden = !isOffered;
}

function show() {
  const { race } = liveRace;
  showRacers(race, rules.goal);
  byId("qr").hidden = race.status !== "lobby";
  tick();
  if (race.attempt && isFirst("attempt")) fetchAttempt(race.attempt);
  if (!ranked.session.play) showLobby();
  else if (!ranked.session.isPlaying) showResult();
  if (race.status !== "ended" || race.expired) return;
  if (isFirst("last look")) ranked.refresh();
  if (isFirst("chart")) drawChart();
}

async function drawChart() {
  const { showChart } = await import("./chart.js");
  if (!(await showChart(liveRace.race, rules.goal))) setTimeout(drawChart, RETRY_MS);
}

/** @param {string} id */
async function fetchAttempt(id) {
  const { status, body } = await request(`attempts/${id}/`);
  if (status !== 200) setTimeout(fetchAttempt, RETRY_MS, id);
  // The lobby was open while the game got new rules, and this page has the old ones.
  else if (body.rules_version !== boot.game.rules_version) location.reload();
  else begin(body);
}

/** @param {Attempt} attempt */
function begin(attempt) {
  done.add("attempt");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  ranked.begin(attempt);
  showBoard(null);
  if (ranked.session.isPlaying && !boot.attempt) ranked.session.table.keyboard.focus();
}

/** @returns {[title: string, text: string]} */
function lobbyWords() {
  const { race, mine } = liveRace;
  if (race.expired) return ["This race has expired", "Its lobby stood idle for too long."];
  if (race.status === "ended") return ["This race has ended", "Here is how it went."];
  if (race.status === "countdown" || (mine && race.status === "running")) {
    return ["Get ready", mine ? "" : "It has started without you, but you can watch."];
  }
  if (race.status === "running")
    return ["The race is on", "It has already started, but you can watch."];
  if (race.awaiting_deal)
    return [
      "Almost there",
      "No checked deal is ready, so the race must wait. It starts as soon as one is.",
    ];
  if (!mine) {
    const isFull = race.players.length >= MOST_PLAYERS;
    return isFull
      ? ["This race is full", "You can still watch it."]
      : ["Come and race", "The same unseen cards, at the same moment. You need no account."];
  }
  if (race.players.length < 2)
    return ["Waiting for rivals", "Send the link, or let them scan the code."];
  return mine.host
    ? ["Ready when you are", "Start once everyone is here."]
    : ["You are in", "The host starts the race."];
}

function showLobby() {
  const { race, mine } = liveRace;
  const [title, text] = lobbyWords();
  const isOpen = race.status === "lobby";
  write(byId("start-title"), title);
  write(byId("lobby-text"), text);
  offer("join", isOpen && !mine && race.players.length < MOST_PLAYERS);
  offer("invite", isOpen && mine);
  offer("leave", isOpen && mine);
  offer("start", isOpen && mine?.host && race.players.length > 1 && !race.awaiting_deal);
  byId("another").hidden = race.status !== "ended";
  screen.setPhase("ready");
}

function showResult() {
  const { race, mine } = liveRace;
  if (!mine) return;
  const { won, cleared } = ranked.session.play ?? mine;
  const rank = race.players.indexOf(mine) + 1;
  const hasEnded = race.status === "ended";
  const rivals = race.players.filter((racer) => racer !== mine && racer.playing).length;
  const isWinner = hasEnded && rank === 1 && mine.time_ms > 0;
  const waiting = rivals ? `${counted(rivals, "rival")} still playing.` : "";
  const unfinished = won ? "All cleared" : "You are out";
  screen.showResult({
    title: hasEnded ? (isWinner ? "You won the race" : "The race is over") : unfinished,
    text: hasEnded && race.rematch ? "A rematch is waiting for you." : waiting,
    figures: [
      ["Place", `${rank} of ${race.players.length}`],
      ["Cleared", `${Math.max(cleared, mine.cleared)}/${rules.goal}`],
      ["Time", clockText(mine.time_ms)],
    ],
  });
  byId("result").classList.toggle("won", hasEnded ? isWinner : won);
  offer("rematch", hasEnded);
}

function tick() {
  const { status, starts_at, ends_at, players } = liveRace.race;
  const left = Math.max(0, liveRace.msUntil(ends_at));
  const note = status === "running" ? `${clockText(left)} left` : counted(players.length, "player");
  write(byId("racers-note"), note);
  byId("countdown").hidden = status !== "countdown";
  if (status === "countdown") {
    const seconds = Math.ceil(liveRace.msUntil(starts_at) / 1000);
    write(byId("countdown"), seconds > 0 ? String(seconds) : "Go");
  }
  if (
    ranked.session.isPlaying &&
    status === "running" &&
    left < LAST_CALL_MS &&
    isFirst("last call")
  ) {
    ranked.session.say({ text: `${counted(Math.round(left / 1000), "second")} left.` });
  }
}

/** @param {"join" | "leave" | "start"} act */
const send = (act) => async () => write(byId("start-problem"), await liveRace.send(act));

screen.onAction({
  join: send("join"),
  leave: send("leave"),
  start: send("start"),
  hint: () => ranked.session.say({ text: "A race has no hints." }),
  invite: () => share(`${boot.game.name} race`, location.origin + boot.race.url),
  async rematch() {
    const { body } = await request(`races/${boot.race.id}/rematch/`, {});
    if (body.url) location.assign(body.url);
    else write(byId("result-problem"), body.detail);
  },
});

write(byId("share-title"), "Invite to this race");
write(all("[for=share-link]")[0], "This link brings a friend to the race.");
if (boot.attempt) begin(boot.attempt);
show();
showBoard(null);
setInterval(tick, TICK_MS);
