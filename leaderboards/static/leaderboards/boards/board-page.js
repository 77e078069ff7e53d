// A daily's whole board: the live top, the spread of results, and the rows around the reader.

import { counted } from "../../games/plumbing/counting.js";
import { byId } from "../../games/plumbing/dom.js";
import { LiveBoard } from "../live/live-board.js";
import { showHistogram } from "./histogram.js";
import { showRows } from "./rows.js";
import { connectShowMore } from "./show-more.js";

/** How often the parts that are each reader's own follow the stream. */
const REFRESH_MS = 5000;

const board = new LiveBoard(Object.fromEntries(new URLSearchParams(location.search)));
const [histogram, around, myRank] = ["histogram", "around", "my-rank"].map(byId);
/** @type {unknown} */
let shownFor;
let resting = false;

async function refresh() {
  if (resting || shownFor === board.top) return;
  [resting, shownFor] = [true, board.top];
  const [bands, page] = await Promise.all([
    board.read("histogram/"),
    board.me && board.read("leaderboard/", { around: "me", limit: "5" }),
  ]);
  if (bands) showHistogram(histogram, bands);
  if (page) around.hidden = !page.me;
  if (page?.me) {
    const standing = `You are number ${page.me.rank.toLocaleString("en")} of ${counted(page.count, "player")}`;
    myRank.textContent =
      page.count > 1 ? `${standing}, ahead of ${page.percentile}% of the others.` : `${standing}.`;
    showRows(/** @type {Element} */ (around.querySelector("ol")), page.results, board.me);
  }
  setTimeout(() => {
    resting = false;
    refresh();
  }, REFRESH_MS);
}

board.addEventListener("change", refresh);
connectShowMore(board);
