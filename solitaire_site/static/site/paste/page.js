import { practiceLink } from "../../games/play/deal-links.js";
import { byId, readBoot } from "../../games/plumbing/dom.js";
import { RulesError } from "../../games/rules/errors.js";
import { atVersion, defaultOptions, gameFields } from "../../games/rules/game.js";
import { chosenOptions, showOptions } from "./options.js";
import { Refusal, readDeal, solve } from "./server.js";
import { hideSolution, showSolution } from "./solution.js";

/** @import { Game } from "../../games/play/session.js" */
/** @import { DealRecord } from "./server.js" */

/** @type {{games: Record<string, Game>, max_bytes: number}} */
const { games, max_bytes: maxBytes } = readBoot();
const form = byId("deal-form");
const gameField = /** @type {HTMLSelectElement} */ (byId("game"));
const cardsField = /** @type {HTMLTextAreaElement} */ (byId("cards"));
const fileField = /** @type {HTMLInputElement} */ (byId("file"));

/** @type {Blob | null} The opened file, which is sent as its own bytes until its text is edited. */
let openedFile = null;
let question = new AbortController();

// Going back to this page restores the form, and fires no event.
addEventListener("pageshow", () => showOptions(gameField.value));
gameField.addEventListener("input", () => showOptions(gameField.value));
form.addEventListener("input", startOver);
cardsField.addEventListener("input", () => {
  openedFile = null;
  fileField.value = "";
});
fileField.addEventListener("change", () => attempt(openFile));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(event.submitter?.getAttribute("value") === "play" ? playDeal : solveDeal);
});

/** Drops the answer to an earlier state of the form, whether shown or on its way. */
function startOver() {
  question.abort();
  question = new AbortController();
  hideSolution();
  byId("progress").textContent = "";
  byId("mistake").hidden = true;
  cardsField.removeAttribute("aria-invalid");
}

/** @param {(signal: AbortSignal) => Promise<void>} task */
async function attempt(task) {
  startOver();
  const { signal } = question;
  try {
    await task(signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal || error instanceof RulesError)) throw error;
    Object.assign(byId("mistake"), { textContent: error.message, hidden: false });
    if (error instanceof Refusal && error.ofTheCards)
      cardsField.setAttribute("aria-invalid", "true");
  } finally {
    if (!signal.aborted) byId("progress").textContent = "";
  }
}

/** Shows the file's text, so that a mistake in it can be mended on the spot. */
async function openFile() {
  const file = fileField.files?.[0];
  if (!file) return;
  try {
    checkSize(file);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
    cardsField.value = new TextDecoder(encoding).decode(bytes);
    openedFile = new Blob([bytes]);
  } catch (error) {
    fileField.value = "";
    throw error instanceof Refusal ? error : new Refusal("That file could not be read.");
  }
}

/** @param {DealRecord} record */
const gameOf = ({ game, rules_version }) => atVersion(games[game], rules_version);

/** @param {AbortSignal} signal */
async function playDeal(signal) {
  const record = await enteredDeal(signal);
  location.assign(practiceLink(gameOf(record), record.options, record.deal));
}

/** @param {AbortSignal} signal */
async function solveDeal(signal) {
  const record = await enteredDeal(signal);
  byId("progress").textContent = "Solving…";
  showSolution(gameOf(record), record, await solve(record, signal));
}

/**
 * Has the server read the form's deal, and shows the game and options that a link brought.
 * @param {AbortSignal} signal @returns {Promise<DealRecord>}
 */
async function enteredDeal(signal) {
  if (!cardsField.value.trim()) {
    throw new Refusal("Enter the cards, or open a file.", { ofTheCards: true });
  }
  const typed = openedFile ?? new Blob([cardsField.value]);
  checkSize(typed);
  byId("progress").textContent = "Reading…";
  const record = await readDeal(gameField.value, typed, signal);
  const { game, options, deal } = record;
  const defaults = defaultOptions(games[game]);
  const changed = Object.entries(options).filter(([id, value]) => value !== defaults[id]);
  gameField.value = game;
  showOptions(game, Object.fromEntries(changed));
  const played = gameOf(record);
  // The form's controls are those of the latest rules, so they say nothing of earlier ones.
  const chosen = played === games[game] ? chosenOptions(game) : {};
  return { ...gameFields(played), deal, options: { ...options, ...chosen } };
}

/** @param {Blob} typed */
function checkSize({ size }) {
  if (size > maxBytes) {
    throw new Refusal(`That is too long for a deal. The limit is ${maxBytes / 1024} KB.`);
  }
}
