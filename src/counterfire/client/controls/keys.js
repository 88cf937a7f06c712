// The keys, which are the same in every game. One table both binds them and lists them on the page.

import { ask, byId } from "../common/dom.js";
import { elementOf } from "../common/templates.js";
import { isAside, putAside } from "../panels/aside.js";
import { toggleDrawer } from "../panels/drawer.js";
import { html } from "../vendor/lit.js";
import { isShown } from "./focus.js";

/** @import { BoardView } from "../board/board.js" */
/** @import { Point } from "../server/scene-types.js" */

/** @typedef {{shown: string, does: string, keys?: string[], act?: (key: string, shift: boolean) => void}} Key */

const ZOOM_STEP = 1.35;
const PAN_PIXELS = 90;
const ARROWS = ["arrowup", "arrowleft", "arrowdown", "arrowright"];
const PANS = ["w", "a", "s", "d"];

/** @type {(index: number) => Point} up, left, down or right */
const way = (index) => [[0, -1, 0, 1][index] ?? 0, [-1, 0, 1, 0][index] ?? 0];

/** @param {BoardView} board */
export function bindKeys(board) {
  const keys = [...choosingKeys(board), ...viewKeys(board), ...placeKeys()];
  byId("show-keys").onclick = () => ask("keys");
  document.body.append(elementOf(keysDialog(keys)));
  byId("zoom-in").onclick = () => board.viewport.zoom(ZOOM_STEP);
  byId("zoom-out").onclick = () => board.viewport.zoom(1 / ZOOM_STEP);
  byId("zoom-fit").onclick = byId("show-all").onclick = () => board.viewport.fit();
  // This runs before the table's own listener, so that Esc puts back a carried piece without dropping the order too.
  document.addEventListener("keydown", (event) => press(event, keys, board), true);
}

/** @type {(event: KeyboardEvent, keys: Key[], board: BoardView) => void} */
function press(event, keys, board) {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (target.matches("textarea, select, input:not([type=checkbox], [type=range])")) return;
  const name = event.key.toLowerCase();
  const act = boardKey(name, target, board) ?? keys.find((key) => key.keys?.includes(name))?.act;
  if (!act) return;
  event.preventDefault();
  event.stopPropagation();
  act(name, event.shiftKey);
}

/**
 * Off the board, these keys keep their usual work.
 * @type {(name: string, target: Element, board: BoardView) => Key["act"]}
 */
function boardKey(name, target, { element, cursor, dragging }) {
  if (name === "escape" && dragging.carried) return () => dragging.putBack();
  if (!element.contains(target)) return undefined;
  if (ARROWS.includes(name)) return (_, shift) => cursor.step(way(ARROWS.indexOf(name)), shift);
  if (["enter", " "].includes(name) && (target === element || dragging.carried)) return () => cursor.choose();
  return undefined;
}

/** @type {(board: BoardView) => Key[]} */
function choosingKeys({ cursor, dragging }) {
  // A barred button cannot take the focus, so N and O would never get past it.
  const buttonsIn = (/** @type {string} */ id) => [...byId(id).querySelectorAll("button")].filter((it) => !it.disabled);
  // Cards may cover the board, be put aside, or stand beside it.
  const offered = () => [
    ...(isShown(cursor.element) ? cursor.invited() : []),
    ...(isShown(byId("sheets")) ? buttonsIn("sheets") : []),
  ];
  const turn = () => {
    cursor.things(".handle")[0]?.focus();
    if (document.activeElement?.matches(".handle")) dragging.pickUp(document.activeElement);
  };
  return [
    {
      shown: "N",
      does: "the next marked piece, hex, arrow or card. With Shift, the one before",
      keys: ["n"],
      act: (_, back) => cycle(offered().length ? offered() : buttonsIn("buttons"), back),
    },
    {
      shown: "O",
      does: "the next button of your order, starting with the main one",
      keys: ["o"],
      act: (_, back) => cycle(buttonsIn("buttons").sort(primaryFirst), back),
    },
    { shown: "Enter", does: "choose it, or the place under the cursor" },
    { shown: "← ↑ → ↓", does: "move the cursor on the board, by a hex or an inch. With Shift, a fifth of an inch" },
    {
      shown: "P",
      does: "the next piece of any side, to read its figures",
      keys: ["p"],
      act: (_, back) => {
        putAside(true);
        cycle(cursor.things(".piece"), back);
      },
    },
    {
      shown: "M",
      does: "on an open table, pick up the piece. The arrows move it, and Enter puts it down",
      keys: ["m"],
      act: () => dragging.pickUp(document.activeElement),
    },
    { shown: "T", does: "on an open table, turn the selected piece with ← and →, then Enter", keys: ["t"], act: turn },
    {
      shown: "1–9",
      does: "enter a die, if you roll your own",
      keys: [..."123456789"],
      act: (face) =>
        buttonsIn("buttons")
          .find((key) => key.matches(`.dice-pad [data-key="${face}"]`))
          ?.click(),
    },
    { shown: "Esc", does: "put a piece back, drop a half-made order, skip the computer's turn, or close a dialog" },
    { shown: "Ctrl+Z", does: "go back a step, or undo" },
  ];
}

/** @type {(board: BoardView) => Key[]} */
function viewKeys({ viewport, cursor }) {
  const pan = (/** @type {string} */ key) => viewport.pan(way(PANS.indexOf(key)), PAN_PIXELS);
  const zoom = (/** @type {string} */ key) => {
    viewport.zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    if (cursor.element.matches(":focus-within")) viewport.keepInView(cursor.at);
  };
  return [
    { shown: "W A S D", does: "pan", keys: PANS, act: pan },
    { shown: "+ −", does: "zoom", keys: ["+", "=", "-"], act: zoom },
    { shown: "0", does: "show the whole board", keys: ["0"], act: () => viewport.fit() },
  ];
}

/** @returns {Key[]} */
function placeKeys() {
  const toBoard = () => {
    putAside(!isAside());
    (isShown(byId("sheets")) ? byId("sheets") : byId("board", SVGSVGElement)).focus();
  };
  return [
    { shown: "B", does: "go to the board, or between it and the cards that lie over it", keys: ["b"], act: toBoard },
    { shown: "L", does: "open or close the log", keys: ["l"], act: () => toggleDrawer("log", byId("log")) },
    {
      shown: "I",
      does: "open or close the details: the figures of what you were last on, and the standings",
      keys: ["i"],
      act: () => toggleDrawer("details", byId("inspector")),
    },
    { shown: "?", does: "show this list", keys: ["?"], act: () => ask("keys") },
  ];
}

/** @type {(one: Element, other: Element) => number} */
function primaryFirst(one, other) {
  return Number(other.matches(".primary")) - Number(one.matches(".primary"));
}

/** @type {(things: (HTMLElement | SVGElement)[], back: boolean) => void} */
function cycle(things, back) {
  const now = things.findIndex((thing) => thing.matches(":focus"));
  // If the focus is on a card because its button has gone, go on with the first button after that card.
  const after = things.findIndex((thing) => document.activeElement?.matches(".spread .card") && follows(thing));
  const next = now < 0 ? Math.max(0, after) - Number(back) : now + (back ? -1 : 1);
  things.at(next % things.length)?.focus();
}

/** @param {Element} thing */
function follows(thing) {
  return (document.activeElement?.compareDocumentPosition(thing) ?? 0) & Node.DOCUMENT_POSITION_FOLLOWING;
}

/** @param {Key[]} keys */
function keysDialog(keys) {
  const rows = keys.map(
    ({ shown, does }) => html`<dt>${shown.split(" ").map((key) => html`<kbd>${key}</kbd>`)}</dt><dd>${does}</dd>`,
  );
  return html`<dialog id="keys" aria-label="Keys">
    <h2>Keys</h2>
    <dl>${rows}</dl>
    <form method="dialog"><button type="submit" class="primary">Close</button></form>
  </dialog>`;
}
