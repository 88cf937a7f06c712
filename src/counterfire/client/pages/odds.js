// The odds page. Each change goes into the address, and the form and its answer are fetched again.

import { here } from "../common/address.js";
import { byId } from "../common/dom.js";
import { Idiomorph } from "../vendor/morph.js";
import { paintPictures } from "./pictures.js";
import { chooseUnit } from "./unit-menu.js";

const sheet = byId("sheet");
const entries = () => new URLSearchParams(/** @type {any} */ (new FormData(byId("entries", HTMLFormElement))));
/** What is still to be asked for. One request is out at a time. @type {URLSearchParams | null} */
let wanted = null;
/** Units that are chosen or removed, and that the form does not show yet. @type {Map<string, string>} */
const changedUnits = new Map();

paintPictures(sheet);

sheet.addEventListener("input", refresh);
sheet.addEventListener("submit", (event) => event.preventDefault());
// A tap on a number is to replace it.
sheet.addEventListener("focusin", ({ target }) => target instanceof HTMLInputElement && target.select());
sheet.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const { step, chooses, removes } = button.dataset;
  if (step) count(button, Number(step));
  if (removes) setUnit(removes, "");
  if (button.id === "in-full") byId("odds").scrollIntoView();
  if (button.id === "again") refresh();
  if (chooses) {
    const menu = byId(button.closest("section")?.dataset.menu ?? "", HTMLTemplateElement);
    const was = entries().get(chooses) ?? "";
    const unit = await chooseUnit(menu, was);
    if (unit && unit !== was) setUnit(chooses, unit);
  }
});

/** @type {(button: HTMLButtonElement, sign: number) => void} */
function count(button, sign) {
  const field = button.parentElement?.querySelector("input");
  const [least = 0, most = 0, step = 1] = (button.parentElement?.dataset.bounds ?? "").split(" ").map(Number);
  if (!field) return;
  const steps = (Number.parseFloat(field.value.replace(",", ".")) || 0) / step;
  const next = step * (sign > 0 ? Math.floor(steps) + 1 : Math.ceil(steps) - 1);
  field.value = String(Math.min(most, Math.max(least, next)));
  refresh();
}

/** @type {(row: string, unit: string) => void} */
function setUnit(row, unit) {
  changedUnits.set(row, unit);
  refresh();
}

/** The figures that were typed for one unit do not pass to the next. */
function query() {
  const asked = entries();
  for (const [row, unit] of changedUnits) asked.set(row, unit);
  const stale = (/** @type {string} */ name) =>
    [...changedUnits].some(([row, unit]) => name.startsWith(unit ? `${row}.book.` : `${row}.`));
  return new URLSearchParams([...asked].filter(([name, value]) => value && !stale(name)));
}

async function refresh() {
  wanted = query();
  history.replaceState(history.state, "", `${here()}?${wanted}`);
  if (sheet.hasAttribute("aria-busy")) return;
  sheet.setAttribute("aria-busy", "true");
  while (wanted) {
    const asked = wanted;
    wanted = null;
    const fresh = await fetched(asked);
    if (!wanted) show(fresh);
  }
  sheet.removeAttribute("aria-busy");
}

/** The menus come too if the form has gained a panel whose menu the page lacks. @param {URLSearchParams} asked */
async function fetched(asked, part = "sheet") {
  const text = await fetch(`${here()}?${asked}&part=${part}`).then(
    (answer) => answer.text(),
    () => "",
  );
  const page = new DOMParser().parseFromString(text, "text/html");
  for (const menu of page.querySelectorAll("template")) if (!document.getElementById(menu.id)) sheet.after(menu);
  const menus = [...page.querySelectorAll("[data-chooses]")].map((button) => button.closest("section")?.dataset.menu);
  const lacking = menus.some((menu) => !document.getElementById(menu ?? ""));
  if (lacking && part === "sheet") await fetched(asked, "menus");
  return page.getElementById("sheet");
}

/** @param {HTMLElement | null} fresh */
function show(fresh) {
  if (!fresh) {
    // The old odds are not those of the new entries.
    byId("odds").replaceChildren();
    byId("headline").replaceChildren(byId("unreached", HTMLTemplateElement).content.cloneNode(true));
    return;
  }
  changedUnits.clear();
  const callbacks = { beforeAttributeUpdated: (/** @type {string} */ name) => name !== "open" };
  const ignoreActiveValue = document.activeElement instanceof HTMLInputElement;
  // A picture that has been morphed cannot be painted again.
  for (const picture of sheet.querySelectorAll("[data-symbol]")) picture.remove();
  Idiomorph.morph(sheet, [...fresh.children], { morphStyle: "innerHTML", ignoreActiveValue, callbacks });
  paintPictures(sheet);
}
