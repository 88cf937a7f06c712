// The drawer, which holds the log and the details. It stays as the player left it, except on a phone.

import { byId } from "../common/dom.js";
import { narrow } from "../common/narrow.js";
import { recall, remember } from "../common/preferences.js";

const drawer = byId("drawer");
const switches = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-drawer]")]);

/** @param {string} part "log", "details", or "" to close it */
function open(part) {
  drawer.dataset.open = part;
  byId("game").classList.toggle("in-detail", part === "details");
  for (const button of switches) button.setAttribute("aria-expanded", `${button.dataset.drawer === part}`);
  byId("log").scrollTop = byId("log").scrollHeight;
}

/**
 * @param {string} part
 * @param {HTMLElement} [focused] for a key, what takes the focus when it opens
 */
export function toggleDrawer(part, focused) {
  const opening = drawer.dataset.open !== part;
  const within = drawer.matches(":focus-within");
  open(opening ? part : "");
  remember("drawer", opening ? part : "");
  if (opening) focused?.focus();
  else if (focused || within) byId("order").focus();
}

for (const button of switches) button.onclick = () => toggleDrawer(button.dataset.drawer ?? "");
open(narrow.matches ? "" : (recall("drawer") ?? ""));
