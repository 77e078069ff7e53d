// Reloads a page that was made for UTC's date with the visitor's own, where that differs.

import { localDate } from "../local-dates.js";

const { today, now = "" } = /** @type {HTMLElement} */ (document.querySelector("[data-today]"))
  .dataset;
const own = localDate(new Date(now));
const url = new URL(location.href);

if (url.searchParams.has("today")) {
  // Left in the address, it would pin a bookmark to this day.
  url.searchParams.delete("today");
  history.replaceState(null, "", url);
} else if (own !== today) {
  url.searchParams.set("today", own);
  location.replace(url);
}
