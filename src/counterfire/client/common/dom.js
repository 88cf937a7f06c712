// Making elements. Text only ever goes in as text nodes, so nothing that a user wrote can become markup.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [kind]
 * @returns {E}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page has no #${id}`);
  return /** @type {E} */ (/** @type {Element} */ (element));
}

/**
 * Make a part of a drawing work as a button, for the keyboard too. The whole board is one stop for Tab.
 * @param {SVGElement} element
 * @param {string} label its name, which is also its tooltip
 * @param {(byKey: boolean) => void} act
 */
export function asButton(element, label, act) {
  fill(element, { role: "button", tabindex: -1 }, [svg("title", {}, label)]);
  element.onclick = () => act(false);
  element.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    act(true);
  };
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {(over: boolean) => void} tell
 */
export function whilePointedAt(element, tell) {
  element.onpointerenter = element.onfocus = () => tell(true);
  element.onpointerleave = element.onblur = () => tell(false);
}

/**
 * Open a dialog, and give the value of the button that closes it.
 * @param {string} id
 * @returns {Promise<string>}
 */
export function ask(id) {
  const dialog = byId(id, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/** The player has asked the system for less motion. */
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
