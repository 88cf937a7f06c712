// A card's picture, words and facts.

import { html, nothing } from "../vendor/lit.js";
import { ruleLink } from "./rule-links.js";

/** @import { Card, Fact } from "../server/scene-types.js" */

/**
 * The inspector lays these parts out in one line, so there must be no white space between them.
 * @param {Card} card
 */
export function cardView({ title, facts, rule, text, symbol }) {
  const picture = symbol && html`<svg class="emblem" viewBox="-22 -16 44 32"><use href="#${symbol}"></use></svg>`;
  return [
    html`<h3 class=${symbol ? "pictured" : nothing}>${picture}${title}${ruleLink(rule)}</h3>`,
    text && html`<p class="prose">${text}</p>`,
    html`<dl>${facts.map(factView)}</dl>`,
  ];
}

/** @param {Fact} fact */
function factView({ label, value, source, gauge }) {
  const bar = gauge && html`<meter value=${gauge[0]} max=${gauge[1]} aria-label=${label}></meter> `;
  const mark = source === "house" ? html` <span class="source house">house</span>` : "";
  return html`<dt>${label}</dt><dd title=${source && `Source: ${source}`}>${bar}${value}${mark}</dd>`;
}
