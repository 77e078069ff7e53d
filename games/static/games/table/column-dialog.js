// A dialog with every card of a column that is too long for the table to show.

import { suitOf } from "../rules/cards.js";
import { faceOf } from "./card-faces.js";
import { choicesFor } from "./move-choices.js";
import { shownCard } from "./view.js";
import { cardWords, pileWords, SUIT_WORDS } from "./words.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table @param {string} pile */
export function openColumn(table, pile) {
  const { view } = table;
  const dialog = document.createElement("dialog");
  dialog.className = "open-column";
  dialog.setAttribute("aria-labelledby", "open-column-title");
  dialog.innerHTML = `<form method="dialog"><h2 id="open-column-title">All of ${pileWords(pile)}</h2>
    <button class="button">Close</button></form><ol></ol>`;
  for (const dealIndex of view.piles[pile]) {
    const card = shownCard(view, dealIndex);
    const moves = choicesFor(view, { pile, dealIndex }).length;
    const face = document.createElement(moves ? "button" : "div");
    face.className = moves ? "card hinted" : "card";
    face.setAttribute("aria-label", card === null ? "Face down" : cardWords(card));
    if (card !== null) {
      face.innerHTML = faceOf(card, "compact");
      face.dataset.suit = SUIT_WORDS[suitOf(card)];
    }
    if (moves) {
      face.addEventListener("click", () => {
        dialog.close();
        table.gestures.handle({ pile, dealIndex, pickUp: moves > 1 });
      });
    } else face.setAttribute("role", "img");
    dialog.querySelector("ol")?.appendChild(document.createElement("li")).append(face);
  }
  dialog.addEventListener("close", () => dialog.remove());
  table.element.after(dialog);
  dialog.showModal();
}
