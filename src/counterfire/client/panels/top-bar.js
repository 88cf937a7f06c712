// The bar above the board: whose turn it is, the phase and the scores.

import { byId } from "../common/dom.js";
import { html, keyed, nothing, render } from "../vendor/lit.js";

/** @import { Seats } from "../players/seats.js" */
/** @import { Scene, Score } from "../server/scene-types.js" */

/**
 * The turn that the page opened on, which is no news.
 * @type {string | undefined}
 */
let opening;

/** @type {(scene: Scene, seats: Seats) => void} */
export function drawTopBar({ turn, seat, phases, phase, scores }, seats) {
  const name = seats.all.length > 1 ? seats.name(seat) : "";
  const side = name && html`<span class="side ${seats.style(seat)}">${name}</span>`;
  const steps = phases.map(
    (step) => html`<span class="phase" aria-current=${step === phase ? "step" : nothing}>${step}</span>`,
  );
  render(html`<strong>${turn}</strong>${side}<span class="phases">${steps}</span>`, byId("turn"));
  render(
    scores.map((score) => scoreView(score, seats)),
    byId("scores"),
  );
  byId("scores").classList.toggle("any", scores.length > 0);
  // New words get a new element, which drops over the bar once.
  const words = [turn, name].filter(Boolean).join(" · ");
  opening ??= words;
  if (words === opening && !byId("banner").firstElementChild) return;
  render(keyed(words, html`<p class=${seats.style(seat)}>${words}</p>`), byId("banner"));
}

/** @type {(score: Score, seats: Seats) => unknown} */
export function scoreView({ label, value, needs, seat, gauge }, seats) {
  const bar = gauge && html`<meter value=${gauge[0]} max=${gauge[1]} aria-label=${label}></meter>`;
  return html`<div class="score ${seats.style(seat)} ${needs ? "" : "bare"}">
    <span>${label}</span> <b>${value}</b> ${needs && html`<small>${needs}</small>`}${bar}
  </div>`;
}
