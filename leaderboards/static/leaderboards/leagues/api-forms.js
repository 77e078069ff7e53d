// Sends <form data-api="METHOD route"> to the API as JSON. Its button's attributes come first.
//   data-confirm       a question to ask before
//   data-needs-player  makes the visitor a guest, if they are not a player yet
//   data-then          where to go afterwards: an address, "url" for the answer's, or else a reload

import { request, requestAsPlayer } from "../../games/plumbing/api.js";

/** @param {HTMLFormElement} form @param {DOMStringMap} how */
function send(form, how) {
  const fields = Object.fromEntries(new FormData(form));
  const [method, route] = /** @type {string} */ (how.api).split(" ");
  const ask = "needsPlayer" in how ? requestAsPlayer : request;
  return ask(
    route.replace(/{(\w+)}/, (_, name) => String(fields[name])),
    fields,
    { method },
  );
}

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.dataset.api) return;
  event.preventDefault();
  const how = { ...form.dataset, ...event.submitter?.dataset };
  if (form.ariaBusy || (how.confirm && !confirm(how.confirm))) return;
  form.ariaBusy = "true";
  const { body } = await send(form, how);
  if (body.code) {
    /** @type {Element} */ (form.querySelector("[role=alert]")).textContent = body.detail;
    form.ariaBusy = null;
  } else if (how.then) {
    location.assign(how.then === "url" ? body.url : how.then);
  } else {
    location.reload();
  }
});

// The back button may bring the page back just as it was left.
addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});
