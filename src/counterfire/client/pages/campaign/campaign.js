// Small comforts for the campaign's pages. Every form works without them.

import { copyByButton } from "../../common/clipboard.js";

const WALL_TURNS_AFTER = 8000;

/**
 * @param {string} selector
 * @param {(button: HTMLElement) => void} act
 */
function onClick(selector, act) {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest(selector);
    if (button instanceof HTMLElement) act(button);
  });
}

/** @param {HTMLElement} button */
async function copy(button) {
  const source = document.getElementById(button.dataset.copy ?? "") ?? button.previousElementSibling;
  if (!(source instanceof HTMLInputElement || source instanceof HTMLTextAreaElement)) return;
  await copyByButton(source, button);
}

/**
 * Offer only the companies of the chosen side.
 * @param {HTMLFormElement} form
 */
function matchCompanies(form) {
  const side = new FormData(form).get("side");
  for (const option of form.querySelectorAll("option")) {
    if (!option.dataset.side || !side) continue;
    option.hidden = option.disabled = option.dataset.side !== side;
    if (option.disabled) option.selected = false;
  }
}

/**
 * Head each column of a result with its player, since on a phone the lists of players have scrolled away.
 * @param {HTMLFormElement} form
 */
function nameColumns(form) {
  for (const head of form.querySelectorAll("th")) {
    const list = form.elements.namedItem(head.dataset.names ?? "");
    const name = list instanceof HTMLSelectElement && list.selectedOptions[0]?.dataset.name;
    if (name) head.textContent = name;
  }
}

function followForms() {
  for (const form of document.forms) {
    matchCompanies(form);
    nameColumns(form);
  }
}

onClick("[data-copy]", copy);
onClick("[data-print]", () => print());
onClick("[data-back]", () => history.back());
onClick("[data-fullscreen]", () => document.documentElement.requestFullscreen());
// An iPhone has no full screen, nor has Safari before 16.4.
if (!document.fullscreenEnabled) document.querySelector("[data-fullscreen]")?.remove();

followForms();
for (const kind of ["change", "refreshed"]) document.addEventListener(kind, followForms);

// Each visit gives such a form a new key, so sending it after Back adds another entry, while a double click adds one.
addEventListener("pageshow", () => {
  for (const key of document.querySelectorAll("[data-repeatable] [name=key]")) {
    if (key instanceof HTMLInputElement) key.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  }
});

// Typing replaces a count, so nobody has to delete its 0 first.
document.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target.type === "number") target.select();
});

// On a phone a chain of abilities is wider than the screen, so scroll to the first that is not yet held.
for (const next of document.querySelectorAll(".c-held + li:not(.c-held)")) {
  if (next instanceof HTMLElement) next.parentElement?.scrollTo(next.offsetLeft, 0);
}

/** Nobody scrolls a wall, so tables that do not fit are shown a screenful at a time. */
function turnWall() {
  const tables = document.querySelector(".c-wall .c-board-body");
  if (!tables) return;
  const atEnd = tables.scrollTop + tables.clientHeight >= tables.scrollHeight - 1;
  tables.scrollTo(0, atEnd ? 0 : tables.scrollTop + 0.85 * tables.clientHeight);
}

if (document.getElementById("wall")) setInterval(turnWall, WALL_TURNS_AFTER);
