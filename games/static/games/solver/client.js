// The page's side of the solver. The search runs in a worker, so that it never delays a tap.
import { hintsOf } from "../hints/families.js";
import { dealCode, shuffled } from "../rules/cards.js";
import { RulesError } from "../rules/errors.js";
import { createRules } from "../rules/game.js";

/** @import { Advice } from "./answers.js" */
/** @import { Question } from "./worker.js" */

// A search takes milliseconds. These allow for fetching the worker over a slow link.
const DEAL_WAIT_MS = 3000;
const ADVICE_WAIT_MS = 10000;

/** @type {Map<string, Worker>} By file. */
const workers = new Map();

/** Whether the browser can solve this game by itself. @param {{family: string}} rules */
export const canSolve = (rules) => !!hintsOf(rules).solverWorker;

/**
 * Asks for advice on a play: "unknown" if the worker fails. A bad deal or log throws a RulesError.
 * @param {Declaration} game @param {Options} options @param {string} code @param {string[]} log
 * @returns {Promise<Advice>}
 */
export async function advise(game, options, code, log) {
  const advice = await ask({ game, options, play: { code, log } }, ADVICE_WAIT_MS);
  return /** @type {Advice | null} */ (advice) ?? { verdict: "unknown", undos: 0, moves: [] };
}

/**
 * A deal that is proven winnable or, failing that in good time, a plain shuffle.
 * @param {Declaration} game @param {Options} options
 * @returns {Promise<{code: string, checked: boolean}>}
 */
export async function solvableDeal(game, options) {
  const code = await ask({ game, options }, DEAL_WAIT_MS);
  if (typeof code === "string") return { code, checked: true };
  return { code: dealCode(shuffled(createRules(game, options).pack)), checked: false };
}

/**
 * @param {Question} question @param {number} waitMs
 * @returns {Promise<unknown>} Null if the worker fails or is late.
 */
function ask(question, waitMs) {
  const { solverWorker } = hintsOf(question.game.standard);
  const solver = solverWorker && startedWorker(solverWorker);
  if (!solver) return Promise.resolve(null);
  const { port1: inbox, port2: outbox } = new MessageChannel();
  /** @type {() => void} */
  let tidy;
  return new Promise((resolve, reject) => {
    const giveUp = () => resolve(null);
    const timer = setTimeout(giveUp, waitMs);
    tidy = () => {
      clearTimeout(timer);
      solver.removeEventListener("error", giveUp);
      inbox.close();
    };
    solver.addEventListener("error", giveUp);
    inbox.onmessage = ({ data }) =>
      data.problem ? reject(new RulesError(data.problem)) : resolve(data.answer);
    solver.postMessage(question, [outbox]);
  }).finally(() => tidy());
}

/** The worker that serves every question. If it breaks, the next question starts another. @param {string} file */
function startedWorker(file) {
  if (workers.has(file)) return workers.get(file);
  try {
    const worker = new Worker(new URL(file, import.meta.url), { type: "module" });
    worker.addEventListener("error", () => {
      worker.terminate();
      workers.delete(file);
    });
    workers.set(file, worker);
    return worker;
  } catch {
    return null;
  }
}
