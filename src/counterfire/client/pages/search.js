// Searching the rule reference: an entry stays if it has every word.

import { byId } from "../common/dom.js";

const search = byId("search", HTMLInputElement);
const entries = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-searched]")]);

search.closest(".bar")?.classList.add("searching");
search.oninput = () => {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const entry of entries) {
    const text = `${entry.dataset.searched} ${entry.textContent}`.toLowerCase();
    entry.hidden = !words.every((word) => text.includes(word));
  }
  for (const section of document.querySelectorAll("section")) {
    section.hidden = !section.querySelector("[data-searched]:not([hidden])");
  }
  const found = entries.filter((entry) => !entry.hidden).length;
  byId("matches").textContent = words.length
    ? `${found || "No"} ${found === 1 ? "entry matches" : "entries match"}.`
    : "";
};
