// "Show more" under a live board.

import { byId } from "../../games/plumbing/dom.js";
import { showRows } from "./rows.js";

/** @import { LiveBoard } from "../live/live-board.js" */
/** @import { Entry } from "./rows.js" */

/** @param {LiveBoard} board */
export function connectShowMore(board) {
  const [list, more, resume] = ["further", "more", "resume"].map(byId);
  /** @type {Entry[]} */
  let loaded = [];
  /** @type {string | null} */
  let cursor = null;

  board.addEventListener("change", () => {
    const { count = 0, results = [] } = board.top ?? {};
    more.hidden = loaded.length ? cursor === null : count <= results.length;
    resume.hidden = !loaded.length;
  });

  more.addEventListener("click", async () => {
    const asked = cursor;
    const page = await board.read("leaderboard/", asked ? { cursor: asked } : {});
    if (!page || asked !== cursor) return;
    // Someone who has fallen since an earlier page would be there twice.
    const known = new Set(loaded.map((entry) => entry.player.id));
    loaded.push(...page.results.filter((/** @type {Entry} */ each) => !known.has(each.player.id)));
    cursor = page.next && new URL(page.next).searchParams.get("cursor");
    const split = board.top?.results.length;
    board.freeze(true);
    showRows(board.list, loaded.slice(0, split), board.me);
    showRows(list, loaded.slice(split), board.me);
  });

  resume.addEventListener("click", () => {
    [loaded, cursor] = [[], null];
    list.replaceChildren();
    board.freeze(false);
    board.list.focus();
  });
}
