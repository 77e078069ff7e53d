// A ranked attempt on the table: a session whose moves go to the server, and whose help has a cost.

import * as screen from "../play/screen.js";
import { Session } from "../play/session.js";
import { poll } from "../plumbing/api.js";
import { counted } from "../plumbing/counting.js";
import { all, byId, write } from "../plumbing/dom.js";
import { UNDO } from "../rules/moves.js";
import { describeMove } from "../table/words.js";
import { Outbox } from "./outbox.js";

/** @import { Answer } from "../plumbing/api.js" */
/** @import { Attempt } from "./outbox.js" */
/** @import { Note } from "../play/screen.js" */
/** @import { Game } from "../play/session.js" */

/**
 * @typedef {object} Page
 * @property {(attempt: Attempt | null) => void} showResult Null while the server has yet to confirm it.
 * @property {() => Note} stuckNote
 * @property {boolean} [isRace] Then an undo costs only time.
 */

/** Moves that have waited this long are called not saved, even if no request has failed. */
const SLOW_MS = 2000;
/** How far out the clock must be to be corrected, so that it does not stutter. */
const CLOCK_SLACK_MS = 750;

const ASSISTS =
  "What you have cleared so far stays yours, but from here on you rank below anyone who gets further without help.";

export class RankedSession {
  /** @type {Outbox | null} */
  #outbox = null;
  /** @type {number | undefined} */
  #slowTimer;
  /** @type {number | null} The length of the log for which a hint is on its way. */
  #askedAt = null;
  #showsResult = false;
  /** The last answer's cards and hints, to tell whether the next adds any. */
  #knew = "";
  #rules;
  #page;

  /** @param {Game} game @param {Rules} rules @param {Page} page */
  constructor(game, rules, page) {
    this.#rules = rules;
    this.#page = page;
    this.session = new Session(game, rules, {
      onMoves: () => this.#send(),
      onEnd: () => this.#showResult(),
      onShow: () => this.#showCosts(),
      stuckNote: page.stuckNote,
      beforeUndo: (undo) => {
        if (this.#undoCosts) this.#warnOfAssist("undo", undo);
        else undo();
      },
    });
    screen.onAction({
      hint: () => this.session.inTurn(() => this.#warnOfAssist("hint", () => this.#hint())),
      finish: () => this.session.inTurn(() => this.#askToFinish()),
    });
    screen.enable("finish", false);
    const catchUp = () => document.hidden || this.refresh();
    for (const event of ["visibilitychange", "resume"]) document.addEventListener(event, catchUp);
    window.addEventListener("online", catchUp);
    window.addEventListener("beforeunload", () => this.#outbox?.prepareToLeave());
    window.addEventListener("pagehide", () => this.#outbox?.flush());
  }

  /** @param {Attempt} attempt With its whole log. */
  begin(attempt) {
    this.#outbox = new Outbox(this.#rules, attempt, {
      onAnswer: (replaced) => this.#answered(replaced),
      onFailure: (answer) => this.#failed(answer),
    });
    this.#setClock(this.#outbox);
    this.session.load(this.#outbox.play, { ended: this.#outbox.hasEnded });
    this.#send();
  }

  refresh() {
    if (this.#outbox && !this.#outbox.hasEnded) this.#outbox.refresh();
  }

  #send() {
    this.#outbox?.send();
    if (this.#outbox?.unsaved) this.#watchForDelay();
  }

  #watchForDelay() {
    this.#slowTimer ??= setTimeout(() => this.#showUnsaved("Not saved yet"), SLOW_MS);
  }

  /** @param {string} text */
  #showUnsaved(text) {
    write(byId("unsaved"), text);
  }

  /** @param {Answer} answer */
  #failed({ status }) {
    const isForgotten = [401, 403, 404].includes(status);
    if (!this.#outbox?.owesServer) return;
    clearTimeout(this.#slowTimer);
    this.#showUnsaved(`Not saved yet. ${isForgotten ? "Reload the page." : "Trying again…"}`);
  }

  /** @param {boolean} replaced */
  #answered(replaced) {
    const { session } = this;
    const outbox = this.#outbox;
    if (!outbox) return;
    clearTimeout(this.#slowTimer);
    this.#slowTimer = undefined;
    this.#showUnsaved("");
    if (outbox.unsaved) this.#watchForDelay();
    this.#setClock(outbox);
    const knows = `${outbox.attempt.deal} ${outbox.attempt.hints}`;
    if (replaced || (outbox.hasEnded && !outbox.play.won)) {
      this.#showsResult = false;
      session.load(outbox.play, { ended: outbox.hasEnded });
      if (outbox.hasEnded) byId("result").focus();
      else
        session.say({
          text: outbox.refusal ?? "This game moved on in another tab. Here is how it stands.",
        });
    } else if (this.#showsResult) this.#showResult();
    else if (this.#knew !== knows) session.showNewCards();
    this.#knew = knows;
    document.dispatchEvent(new CustomEvent("attempt", { detail: outbox.attempt }));
  }

  /** @param {Outbox} outbox */
  #setClock({ attempt, hasEnded, play }) {
    const { clock } = this.session;
    const runs = !hasEnded && !play.won;
    const isOut = !clock.running || Math.abs(clock.ms - attempt.time_ms) > CLOCK_SLACK_MS;
    if (!runs || isOut) clock.set(runs, attempt.time_ms);
  }

  #showResult() {
    this.#showsResult = true;
    this.#page.showResult(this.#outbox?.hasEnded ? this.#outbox.attempt : null);
    screen.setPhase("ended");
  }

  get #undoCosts() {
    return !this.#page.isRace && !!this.session.play?.turns.at(-1)?.undoIsAssist;
  }

  #showCosts() {
    const { isPlaying } = this.session;
    for (const cost of all("#undo-cost")) cost.hidden = !(isPlaying && this.#undoCosts);
    screen.enable("finish", isPlaying);
  }

  /** @param {"undo" | "hint"} help @param {() => void} then */
  #warnOfAssist(help, then) {
    if (this.session.play?.assists) return then();
    const why = help === "undo" ? "That move showed you a new card. " : "";
    screen.confirm(
      {
        title: `This ${help} counts as an assist`,
        text: why + ASSISTS,
        yes: help === "undo" ? "Undo anyway" : "Take the hint",
        no: "Play on",
      },
      then,
    );
  }

  #askToFinish() {
    screen.confirm(
      {
        title: "Finish this game?",
        text: "Your best result so far stands. You have one attempt, so you cannot come back to it.",
        yes: "Finish now",
        no: "Play on",
      },
      () => {
        this.#outbox?.finish();
        this.#watchForDelay();
      },
    );
  }

  async #hint() {
    const { session } = this;
    const outbox = this.#outbox;
    if (!outbox || this.#askedAt === outbox.play.log.length) return;
    const { play } = outbox;
    const seq = play.log.length;
    const isWanted = () => outbox.play === play && play.log.length === seq && session.isPlaying;
    session.say({ text: "Looking for a way to win…" });
    this.#askedAt = seq;
    await outbox.send();
    const answer = await poll(() => outbox.ask("hint/", { seq }), isWanted);
    if (this.#askedAt === seq) this.#askedAt = null;
    if (!answer) return;
    const { attempt, move, verdict, undos, detail } = answer.body;
    if (attempt) outbox.receive(attempt);
    if (!isWanted()) return;
    if (answer.status !== 200)
      session.say({ text: answer.status ? detail : `${detail} Play goes on.` });
    else if (!move) session.say({ text: "The solver has no advice here. Asking cost nothing." });
    else {
      const lost = verdict === "lost" ? "This cannot be won. " : "";
      const advice =
        move === UNDO
          ? `${lost}Undo ${counted(undos, "move")}`
          : describeMove(session.table.view, move);
      session.say({ text: `${advice}. That counts as assist ${attempt.assists}.` }, move);
    }
  }
}
