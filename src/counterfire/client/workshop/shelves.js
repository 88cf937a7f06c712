// A tab's shelves of tools, and its list of what is on the board.

import { drawn } from "../board/shapes.js";
import { listOf } from "../common/templates.js";
import { pictureView } from "../panels/cards.js";
import { html, nothing } from "../vendor/lit.js";

/** @import { Shelf, Thing, Tool } from "./editor-types.js" */

/**
 * @typedef {{tool: Tool | null, pickUp: (tool: Tool | null) => void, select: (path: string) => void,
 *   carry: (event: PointerEvent, tool: Tool, picture: Element) => void}} Hands
 */

/** @type {Map<string, unknown>} A tool's picture is drawn once, though it comes with every answer. */
const pictures = new Map();

/** @type {(shelves: Shelf[], hands: Hands) => unknown} */
export function shelvesView(shelves, hands) {
  const shelfView = (/** @type {Shelf} */ { name, tools, folded }) => html`<details class="shelf" ?open=${!folded}>
    <summary>${name}</summary>
    <div>${listOf(
      tools,
      ({ id }) => id,
      (tool) => toolView(tool, hands),
    )}</div>
  </details>`;
  return listOf(shelves, ({ name }) => name, shelfView);
}

/** @type {(tool: Tool, hands: Hands) => unknown} */
function toolView(tool, { tool: inHand, pickUp, carry }) {
  const held = inHand?.id === tool.id;
  const press = (/** @type {PointerEvent} */ event) => {
    const picture = /** @type {Element} */ (event.currentTarget).querySelector("svg");
    if (["stamp", "press"].includes(tool.way) && picture && event.pointerType !== "touch") carry(event, tool, picture);
  };
  return html`<button type="button" class="tool" aria-pressed=${tool.way === "press" ? nothing : held}
    title=${tool.hint || nothing} @click=${() => pickUp(held ? null : tool)} @pointerdown=${press}>
    ${toolPicture(tool)}<span>${tool.name}</span>
  </button>`;
}

/** @param {Tool} tool */
function toolPicture({ id, symbol, picture, box }) {
  if (!symbol && !picture.length) return nothing;
  if (!pictures.has(id)) {
    const layers = () => picture.map((shape) => drawn(shape));
    pictures.set(
      id,
      symbol
        ? pictureView(symbol, picture)
        : html`<svg class="picture" viewBox=${box.join(" ")} aria-hidden="true">${layers()}</svg>`,
    );
  }
  return pictures.get(id);
}

/** @type {(things: Thing[], hands: Hands) => unknown} */
export function placedView(things, { select }) {
  if (!things.length) return nothing;
  const button = (/** @type {Thing} */ { path, name }) =>
    html`<button type="button" @click=${() => select(path)}>${name}</button>`;
  return html`<details class="shelf placed">
    <summary>Placed so far: ${things.length}</summary><div>${things.map(button)}</div>
  </details>`;
}
