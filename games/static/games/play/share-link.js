// The dialog that shares a link. It is selectable, as plain HTTP has no share or clipboard API.

import { copy } from "../plumbing/clipboard.js";
import { byId, write } from "../plumbing/dom.js";
import { openDialog } from "./screen.js";

/** @param {string} title @param {string} url */
export function share(title, url) {
  /** @type {HTMLInputElement} */
  const field = byId("share-link");
  const status = byId("share-status");
  field.value = url;
  write(status, "");
  byId("share-send").hidden = !navigator.share;
  // Closing the system's share sheet rejects too, and needs no word.
  byId("share-send").onclick = () => navigator.share({ title, url }).catch(() => field.select());
  byId("share-copy").onclick = async () => write(status, await copy(field));
  openDialog("share");
  field.select();
}
