// Links to the rule reference. A click shows the rule in place, so that the game stays in view.

import { ask, byId, html } from "../common/dom.js";

/** @import { Note } from "../server/types.js" */

/** @type {Promise<Document> | undefined} */
let reference;

/**
 * @param {string} rule
 * @returns {(Node | string)[]} nothing, if there is no rule
 */
export function ruleLink(rule) {
  if (!rule) return [];
  const address = `${byId("game").dataset.rules}#${encodeURIComponent(rule)}`;
  const link = html("a", { class: "rule", href: address, target: "_blank", title: "Read this rule" }, rule);
  link.onclick = (event) => {
    event.preventDefault();
    show(rule, address).catch(() => {
      reference = undefined;
    });
  };
  return [" ", link];
}

/** @param {Note[]} notes */
export function noteList(notes) {
  return html("ul", { class: "notes" }, ...notes.map(({ text, rule }) => html("li", {}, text, ...ruleLink(rule))));
}

/**
 * @param {string} rule
 * @param {string} address
 */
async function show(rule, address) {
  reference ??= fetch(address).then(async (page) => new DOMParser().parseFromString(await page.text(), "text/html"));
  const article = (await reference).getElementById(rule);
  byId("rule-text").replaceChildren(article?.cloneNode(true) ?? html("p", {}, `The reference has no rule ${rule}.`));
  byId("rule-book", HTMLAnchorElement).href = address;
  await ask("rule");
}
