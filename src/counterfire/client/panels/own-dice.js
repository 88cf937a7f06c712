// Entering dice that were rolled by hand.

import { elementOf } from "../common/templates.js";
import { html, render } from "../vendor/lit.js";
import { buttonsView } from "./buttons.js";

/**
 * @param {{count: number, sides: number}} dice
 * @param {(choice: string) => void} choose
 */
export function dicePad({ count, sides }, choose) {
  const pad = elementOf(html`<div class="dice-pad" role="group" aria-label="Your dice"></div>`);
  const draw = (/** @type {number[]} */ faces) => {
    const barred = faces.length < count;
    const keys = Array.from({ length: sides }, (_, index) => ({
      label: `${index + 1}`,
      act: () => draw([...faces, index + 1].slice(0, count)),
    }));
    const actions = [
      { label: "Enter the roll", act: () => choose(`rolled ${faces.join(" ")}`), style: "primary", barred },
      { label: "Clear", act: () => draw([]) },
      { label: "Roll for me", act: () => choose("roll-for-me") },
    ];
    const view = html`
      <p role="status">${faces.map((face) => html`<span class="die">${face}</span>`)} ${faces.length} of ${count}</p>
      <div class="buttons">${buttonsView(keys)}</div>
      <div class="buttons">${buttonsView(actions)}</div>`;
    render(view, pad);
    if (!barred) /** @type {HTMLElement} */ (pad.querySelector(".primary")).focus();
  };
  draw([]);
  return pad;
}
