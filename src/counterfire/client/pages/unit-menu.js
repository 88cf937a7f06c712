// The odds page's menu of units: their pictures on shelves, and a search.

import { ask, byId } from "../common/dom.js";
import { paintPictures } from "./pictures.js";

const [menu, units, find] = [byId("menu", HTMLDialogElement), byId("units"), byId("find", HTMLInputElement)];
/** "t34" finds the T-34, and "konig" the Königstiger. @param {string | null} text */
const letters = (text) =>
  (text ?? "")
    .normalize("NFD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

byId("close").onclick = () => menu.close();
menu.onclick = ({ target }) => {
  const unit = target instanceof Element && target.closest("#units button");
  if (unit instanceof HTMLButtonElement) menu.close(unit.value);
  if (target === menu) menu.close();
};
find.oninput = () => {
  const words = find.value.split(" ").map(letters);
  for (const unit of units.querySelectorAll("button"))
    unit.hidden = !words.every((word) => letters(unit.textContent).includes(word));
  for (const shelf of units.querySelectorAll("section")) shelf.hidden = !shelf.querySelector("button:not([hidden])");
  byId("none").hidden = Boolean(units.querySelector("section:not([hidden])"));
};

/**
 * The id of the unit that is chosen, or nothing if the menu is closed.
 * @param {HTMLTemplateElement} shelves
 * @param {string} present
 */
export function chooseUnit(shelves, present) {
  units.replaceChildren(shelves.content.cloneNode(true));
  paintPictures(units);
  const sections = [...units.querySelectorAll("section")];
  byId("shelves").replaceChildren(...(sections[1] ? sections.map(shortCut) : []));
  showAll();
  const chosen = ask("menu");
  const current = [...units.querySelectorAll("button")].find((unit) => unit.value === present);
  units.scrollTop = 0;
  current?.setAttribute("aria-current", "true");
  current?.scrollIntoView({ block: "center" });
  return chosen;
}

function showAll() {
  find.value = "";
  find.dispatchEvent(new Event("input"));
}

/** @param {HTMLElement} shelf */
function shortCut(shelf) {
  const button = document.createElement("button");
  button.textContent = shelf.querySelector("h2")?.textContent ?? "";
  button.onclick = () => {
    showAll();
    shelf.scrollIntoView();
  };
  return button;
}
