// Rows of buttons.

import { listOf } from "../common/templates.js";
import { html, nothing } from "../vendor/lit.js";
import { diceView } from "./trays.js";

/** @import { Die } from "../server/scene-types.js" */

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => void} act
 * @property {string} [style]
 * @property {string} [note]
 * @property {string} [icon] on a phone, it stands for the label
 * @property {string} [repeats] as in a scene's Button
 * @property {boolean} [barred]
 * @property {boolean} [ends] as in a scene's Button
 * @property {Die[]} [dice] as in a scene's Button
 * @property {boolean} [folded] as in a scene's Button
 * @property {boolean} [peer] one of a row of primary buttons, none of which is the main one
 * @property {boolean} [expanded] it opens a fold, which is open or not
 * @property {boolean} [steady] it means the same after a redraw, so the click guard does not hold it again
 * @property {(over: boolean) => void} [pointAt]
 */

/** @param {Action[]} actions */
export function buttonsView(actions) {
  return listOf(actions, ({ label }) => label, buttonView);
}

/** @param {Action} action */
function buttonView({ label, act, style, note, icon, repeats, barred, steady, pointAt, dice, expanded }) {
  const [enter, leave] = [() => pointAt?.(true), () => pointAt?.(false)];
  const words = html`${icon ? iconView(icon, label) : label}${note && html`<small>${note.replaceAll(" #", "\u00a0#")}</small>`}`;
  return html`<button type="button" class=${style ?? ""} ?disabled=${barred} aria-expanded=${expanded ?? nothing}
    data-key=${label} data-repeats=${repeats || nothing} ?data-steady=${steady} ?data-dice=${dice?.length}
    @click=${act} @pointerenter=${enter} @focus=${enter} @pointerleave=${leave} @blur=${leave}
  >${dice?.length ? html`${diceView(dice)}<span>${words}</span>` : words}</button>`;
}

/** @type {(name: string, label: string) => unknown} */
function iconView(name, label) {
  const drawing = html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><use href="#icon-${name}"></use></svg>`;
  return html`${drawing}<span class="name">${label}</span>`;
}
