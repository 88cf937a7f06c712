// Telling a screen reader what other players see on the board and in the log.

import { elementOf } from "../common/templates.js";
import { html } from "../vendor/lit.js";

const MOST_LINES = 20;

const status = elementOf(html`<div id="spoken" class="unseen" role="status"></div>`);
const story = elementOf(html`<div id="spoken-log" class="unseen" role="log" aria-label="Latest events"></div>`);
document.body.append(status, story);

/**
 * Say where the cursor is. This replaces what was said before.
 * @param {string} text
 */
export function announce(text) {
  status.textContent = text;
}

/**
 * Say what has just happened, in order.
 * @param {string[]} lines
 */
export function narrate(lines) {
  const left = lines.length - MOST_LINES;
  const told = left > 0 ? [`${left} earlier lines are in the log.`, ...lines.slice(left)] : lines;
  story.append(...told.map((line) => elementOf(html`<p>${line}</p>`)));
  while (story.children.length > MOST_LINES + 1) story.firstElementChild?.remove();
}
