// Words for a screen reader, which the eye gets from the board and the log.

import { html } from "../common/dom.js";

const MOST_LINES = 20;

const status = document.body.appendChild(html("div", { id: "spoken", class: "unseen", role: "status" }));
const story = html("div", { id: "spoken-log", class: "unseen", role: "log", "aria-label": "Latest events" });
document.body.append(story);

/**
 * Where the cursor is. The newest takes the place of the last.
 * @param {string} text
 */
export function announce(text) {
  status.textContent = text;
}

/**
 * What has just happened, in order.
 * @param {string[]} lines
 */
export function narrate(lines) {
  const left = lines.length - MOST_LINES;
  const told = left > 0 ? [`${left} earlier lines are in the log.`, ...lines.slice(left)] : lines;
  story.append(...told.map((line) => html("p", {}, line)));
  while (story.children.length > MOST_LINES + 1) story.firstElementChild?.remove();
}
