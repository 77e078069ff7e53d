// The live board beside a daily's table.

import { LiveBoard } from "./live-board.js";

const board = new LiveBoard();

board.addEventListener("change", () => {
  if (!board.mine || !board.top) return;
  const detail = { rank: board.mine.rank, count: Math.max(board.top.count, board.mine.rank) };
  document.dispatchEvent(new CustomEvent("standing", { detail }));
});

document.addEventListener("attempt", (event) => {
  const attempt = /** @type {CustomEvent} */ (event).detail;
  board.me = attempt.player.id;
  board.askOwnRank({ now: attempt.status !== "playing" });
});
