import { localDate } from "../local-dates.js";

const now = /** @type {string} */ (document.getElementById("today")?.dataset.now);
location.replace(`${localDate(new Date(now))}/`);
