// The card editor: the server makes the card from the form as it is typed, and the table's own code draws it.

import { go } from "../common/address.js";
import { byId } from "../common/dom.js";
import { cardView } from "../panels/cards.js";
import { html, render } from "../vendor/lit.js";

/** @import { Card } from "../server/scene-types.js" */

const TYPING_PAUSE = 120;
const form = byId("editor", HTMLFormElement);
const said = byId("said");
/** An entry may have several faces, such as a pilot's at each level. @type {Record<string, Card>} */
let cards = {};
let face = "";
let asked = 0;
let timer = 0;

preview(false);

form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.id === "model") return go(target.value);
  if (target instanceof HTMLSelectElement) keepListOpen(target);
  say("Not saved yet.", "muted");
  clearTimeout(timer);
  timer = setTimeout(preview, TYPING_PAUSE, true);
});

for (const kind of ["focusin", "click"]) {
  form.addEventListener(kind, ({ target }) => {
    const part = target instanceof Element && target.closest("[data-part]")?.getAttribute("data-part");
    if (part && part in cards) draw(part);
  });
}

/** While the form has a fault, the last sound card stays. @param {boolean} typed */
async function preview(typed) {
  const number = ++asked;
  const body = new URLSearchParams(/** @type {any} */ (new FormData(form)));
  body.set("action", "preview");
  const answer = await fetch(form.getAttribute("action") ?? "", { method: "POST", body }).catch(() => null);
  if (!answer?.ok) return;
  /** @type {{cards: Record<string, Card>, problems: [string, string][]}} */
  const made = await answer.json();
  if (number !== asked) return;
  for (const field of form.querySelectorAll("[name]")) {
    const wrong = made.problems.some(([name]) => name === field.getAttribute("name"));
    field.setAttribute("aria-invalid", `${wrong}`);
  }
  if (typed && made.problems.length) say(made.problems.map(([, text]) => text).join("\n"), "refusal");
  if (!made.problems.length) cards = made.cards;
  draw(face);
}

/** @param {string} wanted */
function draw(wanted) {
  face = wanted;
  const card = cards[face] ?? Object.values(cards)[0];
  if (!card) return;
  const view = html`<section class="card seat-0 ${card.styles.join(" ")}">${cardView({ ...card, rule: "" })}</section>`;
  render(view, byId("preview"));
}

/** @type {(words: string, style: string) => void} */
function say(words, style) {
  if (said.textContent !== words) said.textContent = words;
  said.className = style;
}

/** A list of menus ends in an empty one, by which it grows. @param {HTMLSelectElement} menu */
function keepListOpen(menu) {
  const list = menu.closest(".k-list");
  if (!(list instanceof HTMLElement) || !menu.value || !menu.matches(".k-adder")) return;
  if (list.children.length < Number(list.dataset.most)) list.append(menu.cloneNode(true));
  menu.classList.remove("k-adder");
  menu.options[0]?.replaceChildren("Take it away");
}
