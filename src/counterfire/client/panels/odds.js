// The odds of a roll: a bar of its outcomes, the same in words, and the working behind them.

import { elementOf } from "../common/templates.js";
import { html } from "../vendor/lit.js";
import { noteList } from "./rule-links.js";

/** @import { Chance, Odds } from "../server/types.js" */

/** @param {Odds} odds */
export function oddsView({ title, chances, notes }) {
  return html`<div class=${chances.length > 4 ? "odds many" : "odds"}>
    <details><summary>${title}</summary>${noteList(notes)}</details>
    <div class="shares">${chances.map(shareView)}</div>
    <div class="chances">${chances.map(chanceView)}</div>
  </div>`;
}

/** @type {(chance: Chance, index: number) => unknown} */
function shareView({ percent }, index) {
  if (!percent) return "";
  const share = elementOf(html`<span class="share-${index}"></span>`);
  // The security policy forbids a style attribute.
  share.style.width = `${percent}%`;
  return share;
}

/** @type {(chance: Chance, index: number) => unknown} */
function chanceView({ name, exact, percent }, index) {
  if (!percent) return "";
  const figure = percent < 1 ? "<1%" : `${Math.round(percent)}%`;
  // A fraction can run to dozens of digits; a long one is left to the tooltip.
  const words = exact.length > 11 || percent === 100 ? ` ${name}` : ` ${name} (${exact})`;
  return html`<span class="chance share-${index}" title=${exact}><strong>${figure}</strong>${words}</span>`;
}
