// Turns a part of the page into its fresh copy, and keeps what the reader has typed, ticked, opened and focused.

import { Idiomorph } from "../../vendor/morph.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/** What tells an element from others of its kind, wherever on the page it has moved to. @param {Element} element */
function describe(element) {
  const valued = element.matches("button, [type=radio]");
  const fold = element.matches("details, summary") ? element.closest("details")?.querySelector("summary") : null;
  const own = ["name", "href", valued ? "value" : "type"].map((name) => element.getAttribute(name));
  return [element.tagName, element.closest("form")?.getAttribute("action"), ...own, fold?.textContent].join();
}

/** Elements are matched by their ids, so all that can be typed in, opened or focused gets one. @param {Element} part */
export function identify(part) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const element of part.querySelectorAll("form, input, textarea, select, button, details, summary, a[href]")) {
    const words = `${part.id},${describe(element)}`;
    counts.set(words, (counts.get(words) ?? 0) + 1);
    if (!element.hasAttribute("id")) element.setAttribute("id", encodeURIComponent(`${words},${counts.get(words)}`));
  }
}

/** @type {WeakSet<HTMLFormElement>} */
const refused = new WeakSet();

/** The server filled a refused form in again, but what it holds is still the reader's. @param {string} action */
export function keepAsSent(action) {
  for (const form of document.forms) {
    const actions = [...form.querySelectorAll("[formaction]")].map((button) => button.getAttribute("formaction"));
    if ([form.getAttribute("action"), ...actions].includes(action)) refused.add(form);
  }
}

/** @param {Field} field */
function isEdited(field) {
  if (field.form && refused.has(field.form) && field.type !== "hidden" && field.value) return true;
  if (field instanceof HTMLSelectElement) {
    return field.value !== ([...field.options].find((each) => each.defaultSelected) ?? field.options[0])?.value;
  }
  if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type)) {
    return field.checked !== field.defaultChecked;
  }
  return field.value !== field.defaultValue;
}

/** @param {Element} part */
function editedFields(part) {
  return /** @type {Field[]} */ ([...part.querySelectorAll("input, textarea, select")]).filter(isEdited);
}

/** @type {(part: Element, fresh: Element) => boolean} whether something is typed in a field that has gone */
export function wouldLoseTyping(part, fresh) {
  const typed = editedFields(part).filter((field) => field.matches("textarea, [type=text], [type=number]"));
  return typed.some((field) => !fresh.ownerDocument.getElementById(field.id));
}

/** @type {(part: Element, fresh: Element) => void} */
export function morph(part, fresh) {
  const edited = editedFields(part);
  // A form that is half filled in keeps the revision that it was begun on, so the server can still question it.
  const stamps = edited.flatMap((field) => [...(field.form?.querySelectorAll("[name=key], [name=seen]") ?? [])]);
  const kept = new Set([...edited, ...stamps]);
  const chosen = edited
    .filter((field) => field instanceof HTMLSelectElement)
    .map((list) => ({ list, was: list.value }));
  const focused = document.activeElement;
  const top = focused?.getBoundingClientRect().top ?? -1;

  /** @type {(name: string, element: Element) => boolean} */
  const beforeAttributeUpdated = (name, element) =>
    name !== "open" && !(kept.has(element) && ["value", "checked"].includes(name));
  Idiomorph.morph(part, fresh, { callbacks: { beforeAttributeUpdated } });

  for (const { list, was } of chosen) list.value = was;
  if (!(focused instanceof HTMLElement && part.contains(focused))) return;
  focused.focus({ preventScroll: true });
  if (top >= 0 && top < innerHeight) scrollBy(0, focused.getBoundingClientRect().top - top);
}
