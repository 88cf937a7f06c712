// A card's picture, words and facts.

import { drawn } from "../board/shapes.js";
import { html, nothing } from "../vendor/lit.js";
import { ruleLink } from "./rule-links.js";

/** @import { Card, Fact, Shape } from "../server/scene-types.js" */

const HOUSE_VALUE = "A house value: our sources do not give this figure";

/** @param {Card} card */
export function cardView({ title, facts, rule, text, symbol, picture }) {
  return [
    symbol && pictureView(symbol, picture),
    html`<h3 class=${symbol ? "pictured" : nothing}>${title}${ruleLink(rule, "rule")}</h3>`,
    text && html`<p class="prose">${text}</p>`,
    html`<dl>${facts.map(factView)}</dl>`,
  ];
}

/**
 * A drawing that is not the size of a counter's gives its own view box in `data-box`.
 * @param {string} symbol
 * @param {Shape[]} [layers]
 */
export function pictureView(symbol, layers = []) {
  const box = document.getElementById(symbol)?.getAttribute("data-box") ?? "-22 -16 44 32";
  // A game's art picks the backdrop by what is drawn.
  const drawings = [symbol, ...layers.map((layer) => layer.symbol)].join(" ");
  return html`<svg class="emblem" viewBox=${box} data-drawings=${drawings} aria-hidden="true">
    <use href="#${symbol}"></use><use href="#${symbol}-turret"></use>${layers.map((layer) => drawn(layer))}
  </svg>`;
}

/** @param {Fact} fact */
function factView({ label, value, source, gauge, boxes }) {
  if (gauge && boxes)
    return html`<dt class="tally">${label}</dt><dd class="tally">${boxesView(gauge, boxes)}<span>${value}</span></dd>`;
  const bar = gauge && html`<meter value=${gauge[0]} max=${gauge[1]} aria-label=${label}></meter> `;
  const mark = source === "house" ? houseMark() : "";
  return html`<dt>${label}</dt><dd>${bar}${value}${mark}</dd>`;
}

/**
 * What the lozenge means, if any of these cards has one.
 * @param {Card[]} cards
 */
export function houseKey(cards) {
  if (!cards.some(({ facts }) => facts.some(({ source }) => source === "house"))) return nothing;
  return html`<p class="house-key"><span class="house-mark"></span> ${HOUSE_VALUE}.</p>`;
}

/** A tap gives it focus, which spells its title out. */
function houseMark() {
  return html`<span class="house-mark" role="img" tabindex="-1" title=${HOUSE_VALUE} aria-label=${HOUSE_VALUE}></span>`;
}

/** @type {(gauge: [number, number], across: number) => unknown} */
function boxesView([left, most], across) {
  const box = (/** @type {number} */ at) => [
    at && at % across === 0 ? html`<br>` : nothing,
    html`<i class=${at < left ? nothing : "lost"}></i>`,
  ];
  return html`<span class="boxes ${most > across ? "rows" : ""}" aria-hidden="true">${[...Array(most).keys()].map(box)}</span>`;
}
