// Dice at rest: on buttons, and in the trays that show what each side has left.

import { cube } from "../board/dice.js";
import { svg } from "../board/svg.js";
import { byId } from "../common/dom.js";
import { html, render } from "../vendor/lit.js";

/** @import { Seats } from "../players/seats.js" */
/** @import { Die, Heap, Tray } from "../server/scene-types.js" */

/** @param {Die[]} dice */
export function diceView(dice) {
  const drawings = dice.map(({ face, symbol, style }) => {
    const parts = [...cube(face), ...(symbol ? [svg("use", { href: `#${symbol}` })] : [])];
    return svg("svg", { class: `thrown ${style}`, viewBox: "-16 -16 34 35" }, ...parts);
  });
  return html`<span class="dice-row" aria-hidden="true">${drawings}</span>`;
}

/** @type {(trays: Tray[], seats: Seats) => void} */
export function drawTrays(trays, seats) {
  const view = trays.map(
    ({
      seat,
      heaps,
      note,
    }) => html`<div class="tray ${seats.style(seat)} ${heaps.length ? "" : "bare"}" data-seat=${seat}>
      <p><b>${seats.name(seat)}</b> <small>${note}</small></p>
      ${heaps.map(heapView)}
    </div>`,
  );
  render(view, byId("trays"));
  pointOutHeaps("", []);
  byId("trays").hidden = !trays.length;
}

/**
 * Until the trays are next drawn.
 * @type {(seat: string, names: string[]) => void}
 */
export function pointOutHeaps(seat, names) {
  for (const heap of byId("trays").querySelectorAll(".heap")) {
    const own = heap.parentElement?.dataset.seat === seat;
    heap.classList.toggle("pointed-out", own && names.includes(heap.textContent?.trim() ?? ""));
  }
}

/** @param {Heap} heap */
function heapView({ name, title, dice, in_hand }) {
  return html`<span class="heap ${in_hand ? "held" : ""}" role="img" aria-label=${title} title=${title}>
    ${diceView(dice)}<small>${name}</small>
  </span>`;
}
