// Upright boxes on the board.

/** @import { Point } from "../server/scene-types.js" */

/** @typedef {{x: number, y: number, wide: number, high: number}} Box a middle, and half of each side */

/** @type {(point: Point, half: number) => Box} */
export function boxAt([x, y], half) {
  return { x, y, wide: half, high: half };
}

/** @type {(boxes: Box[]) => Box} */
export function around(boxes) {
  const [xs, ys] = [
    boxes.flatMap(({ x, wide }) => [x - wide, x + wide]),
    boxes.flatMap(({ y, high }) => [y - high, y + high]),
  ];
  const [left, top, right, bottom] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  return { x: (left + right) / 2, y: (top + bottom) / 2, wide: (right - left) / 2, high: (bottom - top) / 2 };
}

/** @type {(box: Box, times: number) => Box} */
export function scaled(box, times) {
  return { ...box, wide: box.wide * times, high: box.high * times };
}

/** @type {(box: Box, by: number) => Box} */
export function grown(box, by) {
  return { ...box, wide: box.wide + by, high: box.high + by };
}

/** @type {(inner: Box, outer: Box) => boolean} */
export function inside(inner, outer) {
  const [across, down] = [Math.abs(inner.x - outer.x) + inner.wide, Math.abs(inner.y - outer.y) + inner.high];
  return across <= outer.wide + 0.1 && down <= outer.high + 0.1;
}

/** @type {(one: Box, other: Box) => boolean} */
export function overlap(one, other) {
  const [across, down] = [one.wide + other.wide - 0.1, one.high + other.high - 0.1];
  return Math.abs(one.x - other.x) < across && Math.abs(one.y - other.y) < down;
}

/** @type {(boxes: Box[], from: Point) => Box[]} */
export function nearestFirst(boxes, [x, y]) {
  return [...boxes].sort((one, other) => Math.hypot(one.x - x, one.y - y) - Math.hypot(other.x - x, other.y - y));
}
