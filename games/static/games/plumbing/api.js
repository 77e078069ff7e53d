// Requests to the server's API.

/**
 * @typedef {object} Answer
 * @property {number} status 0 if the server could not be reached.
 * @property {any} body An error's has `code` and `detail`.
 * @property {number} retryAfterMs
 */

const TIMEOUT_MS = 10_000;
/** A solver's answer is asked for again after this long, then less and less often. */
const FIRST_POLL_MS = 120;
const LONGEST_POLL_MS = 1000;

const UNREACHABLE = "The server cannot be reached.";

/** @param {number} ms */
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/**
 * Calls a route of the API. It never throws.
 * @param {string} route @param {object} [body] Makes it a POST.
 * @param {{anonymous?: boolean, outlivesPage?: boolean, method?: string}} [how]
 * @returns {Promise<Answer>}
 */
export async function request(
  route,
  body,
  { anonymous = false, outlivesPage = false, method } = {},
) {
  try {
    const token = anonymous ? undefined : /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1];
    const response = await fetch(`/api/v1/${route}`, {
      method: method ?? (body ? "POST" : "GET"),
      body: body && JSON.stringify(body),
      headers: { "Content-Type": "application/json", ...(token && { "X-CSRFToken": token }) },
      credentials: anonymous ? "omit" : "same-origin",
      keepalive: outlivesPage,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const retryAfterMs = 1000 * (Number(response.headers.get("Retry-After")) || 0);
    const { status } = response;
    return { status, body: status === 204 ? {} : await response.json(), retryAfterMs };
  } catch {
    return { status: 0, body: { code: "unreachable", detail: UNREACHABLE }, retryAfterMs: 0 };
  }
}

/**
 * Calls a route as a player, first making the visitor a guest if need be.
 * @type {typeof request}
 */
export async function requestAsPlayer(route, body, how) {
  const session = await request("session/", {});
  return session.body.player ? request(route, body, how) : session;
}

/**
 * Repeats a request for as long as a solver is at work.
 * @param {() => Promise<Answer>} ask @param {() => boolean} isWanted
 * @returns {Promise<Answer | null>} Null if the answer stopped being wanted first.
 */
export async function poll(ask, isWanted) {
  for (let wait = FIRST_POLL_MS; isWanted(); wait = Math.min(1.5 * wait, LONGEST_POLL_MS)) {
    const answer = await ask();
    if (answer.status !== 202) return answer;
    await sleep(wait);
  }
  return null;
}
