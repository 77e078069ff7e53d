import { request } from "./api.js";

/** Makes a guest unless this browser has a player, from a page that has set no cookie so far. */
export async function signIn() {
  if (!/(^|; )csrftoken=/.test(document.cookie)) await request("session/");
  return request("session/", {});
}
