// The odds of a roll as percentages and a bar. The fractions and the working open under "why?".

import { elementOf } from "../common/templates.js";
import { html } from "../vendor/lit.js";
import { noteList } from "./rule-links.js";

/** @import { Chance, Odds } from "../server/types.js" */

/** A fraction can run to dozens of digits; if one is finer than this, all are rounded, and left to the tooltip. */
const FINEST_FRACTION = 1296;
const ROUND_NUMBERS = [2, 3, 4, 5, 6, 7, 8, 9, 10];

/** @param {Odds} odds */
export function oddsView({ title, chances, overlap, notes }) {
  // The last outcome is the one in which nothing happens.
  const style = (/** @type {number} */ index) => `share-${index && index === chances.length - 1 ? "last" : index}`;
  const possible = chances.map((chance, index) => ({ ...chance, style: style(index) })).filter((it) => it.percent);
  const rough = possible.some(({ exact }) => Number(exact.split("/")[1]) > FINEST_FRACTION);
  const inWords = rough ? roughly : asFraction;
  return html`<div class="odds">
    <details name="odds">
      <summary>
        ${title} <span class="why">why?</span>
        ${overlap ? "" : html`<span class="shares">${possible.map(shareView)}</span>`}
        <span class="chances">${possible.map(chanceView)}${overlap && possible[1] ? "These chances overlap." : ""}</span>
      </summary>
      <div class="working">
        ${noteList(notes)}
        <table>
          <thead><tr><th scope="col">Result</th><th scope="col">Chance</th></tr></thead>
          <tbody>${possible.map((it) => html`<tr><td>${it.name}</td><td title=${it.exact}>${inWords(it)}</td></tr>`)}</tbody>
        </table>
      </div>
    </details>
  </div>`;
}

/**
 * The nearest fraction that can be taken in at a glance.
 * @param {Chance} chance
 */
function roughly({ exact, percent }) {
  if (exact === "1") return "certain";
  const rarer = Math.min(percent, 100 - percent);
  if (rarer < 1) return percent < 1 ? "under 1 in 100" : "over 99 in 100";
  const times = (/** @type {number} */ outOf) => Math.round((percent * outOf) / 100);
  const error = (/** @type {number} */ outOf) => Math.abs((100 * times(outOf)) / outOf - percent);
  const outOf = [...ROUND_NUMBERS, Math.round(100 / rarer)].reduce((best, each) =>
    error(each) < error(best) ? each : best,
  );
  return `about ${times(outOf)} in ${outOf}`;
}

/** @param {Chance} chance */
function asFraction({ exact, percent }) {
  const parts = exact.split("/").map((part) => Number(part).toLocaleString("en-GB"));
  return percent < 100 ? parts.join(" in ") : "certain";
}

/** @param {Chance & {style: string}} chance */
function shareView({ percent, style }) {
  const share = elementOf(html`<span class=${style}></span>`);
  // The security policy forbids a style attribute.
  share.style.width = `${percent}%`;
  return share;
}

/** @param {Chance & {style: string}} chance */
function chanceView({ name, exact, percent, rounded, style }) {
  const figure = !rounded ? "<1%" : rounded === 100 && percent < 100 ? ">99%" : `${rounded}%`;
  return html`<span class="chance ${style}" title=${exact}><strong>${figure}</strong> ${name}</span> `;
}
