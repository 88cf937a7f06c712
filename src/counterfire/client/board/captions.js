// Where models bunch on an open table, each caption takes a free side of its model, or is hidden until pointed at.

/** @import { Piece } from "../server/scene-types.js" */

/** @typedef {{x: number, y: number, wide: number, high: number}} Box a middle, and half of each side */

const LETTER = 7.4;
const LINE = 13;

/**
 * How far a model reaches east and south of its middle, as it is turned.
 * @param {Piece} piece
 */
export function extent({ size, facing }) {
  const [wide, long] = size ?? [0, 0];
  const turn = ((facing ?? 0) * Math.PI) / 180;
  const [sin, cos] = [Math.abs(Math.sin(turn)), Math.abs(Math.cos(turn))];
  return { wide: (cos * wide + sin * long) / 2, high: (cos * long + sin * wide) / 2 };
}

/** @param {{piece: Piece, element: SVGGElement}[]} shown in the order of drawing, so the last matters most */
export function placeCaptions(shown) {
  const models = shown.filter(({ piece }) => piece.size).reverse();
  const taken = models.map(({ piece }) => ({ x: piece.at[0], y: piece.at[1], ...extent(piece) }));
  for (const { piece, element } of models) {
    const caption = element.querySelector(".caption");
    const box = sides(piece).find((side) => !taken.some((other) => overlap(side, other)));
    if (!box) caption?.classList.add("crowded");
    if (!box || !piece.caption) continue;
    caption?.setAttribute("x", `${box.x - piece.at[0]}`);
    caption?.setAttribute("y", `${box.y - piece.at[1]}`);
    taken.push(box);
  }
}

/**
 * The places to try, in order: below, above (unless its figures are there), right and left.
 * @param {Piece} piece
 * @returns {Box[]}
 */
function sides(piece) {
  const [[x, y], body] = [piece.at, extent(piece)];
  const size = { wide: (LETTER * piece.caption.length) / 2, high: LINE / 2 };
  const [across, down] = [body.wide + size.wide + 6, body.high + 11];
  const above = piece.figures ? [] : [{ x, y: y - down }];
  return [{ x, y: y + down }, ...above, { x: x + across, y }, { x: x - across, y }].map((at) => ({ ...at, ...size }));
}

/** @type {(one: Box, other: Box) => boolean} */
function overlap(one, other) {
  return Math.abs(one.x - other.x) < one.wide + other.wide && Math.abs(one.y - other.y) < one.high + other.high;
}
