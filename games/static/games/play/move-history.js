// Reads a play's past moves: what can be redone, and whether the stock has been gone through.

import { DRAW, UNDO } from "../rules/moves.js";

/** The moves that redo would make again, the next one last. @param {string[]} log */
export function redoable(log) {
  /** @type {[string[], string[]]} */
  const [standing, undone] = [[], []];
  for (const move of log) {
    if (move === UNDO) undone.push(...standing.splice(-1));
    else {
      standing.push(move);
      if (undone.pop() !== move) undone.length = 0;
    }
  }
  return undone;
}

/** Whether the latest moves are draws that went through the stock from end to end. @param {Play} play */
export function drewWholePass({ turns, position }) {
  let sawEnd = position.piles.stock?.length === 0;
  for (let n = turns.length - 1; turns[n]?.move === DRAW; n--) {
    const { stock, waste } = turns[n].before.piles;
    if (sawEnd && waste?.length === 0) return true;
    sawEnd ||= !stock.length;
  }
  return false;
}
