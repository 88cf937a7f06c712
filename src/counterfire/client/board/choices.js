// What the player is asked to choose from, as boxes on the board.

import { body } from "./counters.js";

/** @import { BoardView } from "./board.js" */
/** @import { Box } from "./boxes.js" */
/** @import { Scene } from "../server/scene-types.js" */

/**
 * @typedef {object} Choices
 * @property {Box[]} inHand the pieces that the order is about
 * @property {Box[]} places lit hexes, arrows and the region that a tap must fall in
 * @property {Box[]} targets
 * @property {Box[]} ready
 */

/** @type {(board: BoardView, scene: Scene) => Choices} */
export function choicesIn({ element, under, dragging }, { pieces, tap }) {
  const marked = (/** @type {string[]} */ ...marks) =>
    marks.flatMap((mark) => pieces.filter(({ styles }) => styles.includes(mark))).map(body);
  const regions = tap ? [...under.querySelectorAll(".range")] : [];
  const places = [...regions, ...element.querySelectorAll(".control, .handle")].flatMap((place) => {
    const { left, top, right, bottom, width } = place.getBoundingClientRect();
    const [x0, y0] = dragging.pointOf({ clientX: left, clientY: top });
    const [x1, y1] = dragging.pointOf({ clientX: right, clientY: bottom });
    return width ? [{ x: (x0 + x1) / 2, y: (y0 + y1) / 2, wide: (x1 - x0) / 2, high: (y1 - y0) / 2 }] : [];
  });
  return { inHand: marked("aimed", "selected", "next"), places, targets: marked("target"), ready: marked("ready") };
}
