// The board that goes beside the table.

import * as screen from "./screen.js";

/** Wires its button, and gives the function that shows and hides it. @param {{isPlaying: boolean}} session */
export function offerBoard(session) {
  /** On a narrow screen the board covers the table. @param {boolean | null} shown Null leaves it to the phase. */
  function showBoard(shown) {
    const { dataset } = screen.byId("game");
    if (shown === null) delete dataset.board;
    else dataset.board = String(shown);
    const isOpen = shown ?? !session.isPlaying;
    for (const button of screen.all("[data-action=board]")) button.ariaExpanded = String(isOpen);
  }

  screen.onAction({
    board: () => showBoard(!screen.byId("beside").offsetParent),
  });
  screen.byId("sheet").addEventListener("click", ({ target, currentTarget }) => {
    if (target === currentTarget && session.isPlaying) showBoard(null);
  });

  return showBoard;
}
