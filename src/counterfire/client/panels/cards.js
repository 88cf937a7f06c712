// A card's picture, words and facts.

import { html, svg } from "../common/dom.js";
import { ruleLink } from "./rule-links.js";

/** @import { Card, Fact } from "../server/types.js" */

/** @param {Card} card */
export function cardView({ title, facts, rule, text, symbol }) {
  const picture = svg("svg", { class: "emblem", viewBox: "-22 -16 44 32" }, svg("use", { href: `#${symbol}` }));
  return [
    html("h3", symbol ? { class: "pictured" } : {}, ...(symbol ? [picture] : []), title, ...ruleLink(rule)),
    ...(text ? [html("p", { class: "prose" }, text)] : []),
    html("dl", {}, ...facts.flatMap(factView)),
  ];
}

/** @param {Fact} fact */
function factView({ label, value, source, gauge }) {
  const bar = gauge ? [html("meter", { value: gauge[0], max: gauge[1], "aria-label": label }), " "] : [];
  const mark = source === "house" ? [" ", html("span", { class: "source house" }, "house")] : [];
  return [html("dt", {}, label), html("dd", { title: source && `Source: ${source}` }, ...bar, value, ...mark)];
}
