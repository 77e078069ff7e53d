// Redirects to the page of the visitor's own date.

import { localDate } from "../local-dates.js";

const now = /** @type {string} */ (document.getElementById("today")?.dataset.now);
location.replace(`${localDate(new Date(now))}/`);
