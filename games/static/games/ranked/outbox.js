// Keeps a ranked play and the server's attempt in step. Moves go out in order, one request at a
// time, until the server has them; until then they are also in localStorage.

import { request } from "../plumbing/api.js";
import { asCount, asMoves, load, store } from "../plumbing/storage.js";
import { readDealCode } from "../rules/cards.js";
import { RulesError } from "../rules/errors.js";
import { Play } from "../rules/play.js";

/** @import { Answer } from "../plumbing/api.js" */

/** @typedef {{won: boolean, clean: number, cleared: number, assists: number, score: number | null, moves: number, time_ms: number}} Result */
/**
 * @typedef {object} Attempt
 * @property {string} id
 * @property {"playing" | "won" | "finished"} status
 * @property {number} rules_version
 * @property {string} deal
 * @property {number} moves
 * @property {string[]} log
 * @property {number[]} hints
 * @property {number} assists
 * @property {number} time_ms
 * @property {Result} result
 * @property {string | null} replay Its id, once the attempt has ended.
 * @property {{id: number, name: string}} player
 */
/**
 * @typedef {object} Listener
 * @property {(replaced: boolean) => void} onAnswer `replaced`: the server's log overruled this one.
 * @property {(answer: Answer) => void} onFailure The request will be made again.
 */

const MOVES_PER_REQUEST = 200;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;

export class Outbox {
  /** @type {string | undefined} Why the server would not take a move, if its last answer said so. */
  refusal;
  /** How much of the log the server is known to have. */
  #saved;
  /** Moves from here on stay in localStorage even once the server has them. */
  #keepsFrom = Infinity;
  #wantsNews = false;
  #wantsFinish = false;
  /** @type {Promise<void> | null} */
  #sending = null;
  #stopWaiting = () => {};
  #listener;

  /** @param {Rules} rules @param {Attempt} attempt With its whole log. @param {Listener} listener */
  constructor(rules, attempt, listener) {
    this.attempt = attempt;
    this.#listener = listener;
    this.#saved = attempt.moves;
    const deal = readDealCode(attempt.deal, rules.pack, { allowMasked: true });
    this.play = Play.replay(rules, deal, attempt.log, attempt.hints);
    this.#restore();
  }

  get unsaved() {
    return this.play.log.length - this.#saved;
  }

  /** Whether the player has done something that the server has yet to hear of. */
  get owesServer() {
    return this.unsaved > 0 || (this.#wantsFinish && !this.hasEnded);
  }

  get hasEnded() {
    return this.attempt.status !== "playing";
  }

  /** Sends whatever the play has gained. @returns {Promise<void>} Settles once nothing is left to send. */
  send() {
    if (this.unsaved) this.#remember();
    if (!this.#sending && this.#hasWork) this.#sending = this.#work();
    return this.#sending ?? Promise.resolve();
  }

  /** Asks how the attempt stands, and cuts short any wait to retry. */
  refresh() {
    this.#wantsNews = true;
    this.#stopWaiting();
    return this.send();
  }

  /** Ends the attempt, after the moves before it. */
  finish() {
    this.#wantsFinish = true;
    return this.send();
  }

  /** Keeps the moves in flight stored: the next page may be made before the server has them. */
  prepareToLeave() {
    this.#keepsFrom = this.#saved;
  }

  /** Sends every unsaved move as the page closes, without waiting for answers. */
  flush() {
    for (let seq = this.#saved; seq < this.play.log.length; seq += MOVES_PER_REQUEST) {
      this.#sendMoves(seq);
    }
  }

  /** Makes a request about the attempt. @param {string} route @param {object} [body] */
  ask(route, body, { outlivesPage = false } = {}) {
    const address = `attempts/${this.attempt.id}/${route}?since=${this.#saved}`;
    return request(address, body, { outlivesPage });
  }

  /** Takes in an attempt that came by `ask`, and so perhaps out of turn. @param {Attempt} attempt */
  receive(attempt) {
    if (this.#sending || attempt.moves < this.#saved) this.refresh();
    else this.#adopt(attempt, false);
  }

  get #key() {
    return `attempt:${this.attempt.id}`;
  }

  get #hasWork() {
    return this.owesServer || this.#wantsNews;
  }

  /** @param {number} seq */
  #sendMoves(seq) {
    const moves = this.play.log.slice(seq, seq + MOVES_PER_REQUEST);
    return this.ask("moves/", { seq, moves }, { outlivesPage: true });
  }

  #nextRequest() {
    this.#wantsNews = false;
    if (this.unsaved) return this.#sendMoves(this.#saved);
    return this.#wantsFinish ? this.ask("finish/", { seq: this.#saved }) : this.ask("");
  }

  async #work() {
    let wait = FIRST_RETRY_MS;
    try {
      while (this.#hasWork) {
        const answer = await this.#nextRequest();
        const attempt = answer.status === 200 ? answer.body : answer.body?.attempt;
        if (attempt) {
          wait = FIRST_RETRY_MS;
          this.refusal = answer.status === 422 ? answer.body.detail : undefined;
          this.#adopt(attempt, answer.status !== 200);
          continue;
        }
        this.#listener.onFailure(answer);
        if (!this.#hasWork) break;
        await new Promise((wake) => {
          this.#stopWaiting = () => wake(null);
          setTimeout(wake, Math.max(wait, answer.retryAfterMs));
        });
        wait = Math.min(2 * wait, LONGEST_RETRY_MS);
      }
    } finally {
      this.#sending = null;
    }
  }

  /** @param {Attempt} attempt @param {boolean} wasRefused */
  #adopt(attempt, wasRefused) {
    const { rules, log } = this.play;
    const since = attempt.moves - attempt.log.length;
    const agrees = attempt.log.every((move, n) => log[since + n] === move);
    const isLeftOver = log.length > attempt.moves && (wasRefused || attempt.status !== "playing");
    const deal = readDealCode(attempt.deal, rules.pack, { allowMasked: true });
    const replaced = !agrees || isLeftOver || !this.#learn(deal, attempt.hints);
    if (replaced) {
      this.play = Play.replay(rules, deal, [...log.slice(0, since), ...attempt.log], attempt.hints);
      // The player agreed to finish a position that is no longer the one on the table.
      this.#wantsFinish = false;
    }
    this.attempt = attempt;
    this.#saved = attempt.moves;
    const isIdle = !this.unsaved && !wasRefused;
    if (isIdle) this.#restore();
    this.#remember();
    this.#listener.onAnswer(replaced || (isIdle && this.unsaved > 0));
  }

  /** Whether the unsaved moves stand, now that more is known. @param {Deal} deal @param {number[]} hints */
  #learn(deal, hints) {
    try {
      this.play.learn(deal, hints);
      return true;
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      this.refusal = error.message;
      return false;
    }
  }

  #remember() {
    // Another tab has got further than this one knows, and those moves are its to settle.
    if (!this.unsaved && asCount(load(this.#key).seq) > this.#saved) return;
    const seq = Math.min(this.#saved, this.#keepsFrom);
    const moves = this.play.log.slice(seq).join(" ");
    store(this.#key, moves ? { seq, moves } : null);
  }

  /** Makes again the moves that an earlier visit or another tab did not get to send, if they still follow on. */
  #restore() {
    const kept = load(this.#key);
    const [seq, moves] = [asCount(kept.seq), asMoves(kept.moves)];
    const arrived = this.play.log.slice(seq);
    if (this.hasEnded || seq > this.#saved || arrived.some((move, n) => move !== moves[n])) return;
    try {
      for (const move of moves.slice(arrived.length)) this.play.make(move);
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
    }
  }
}
