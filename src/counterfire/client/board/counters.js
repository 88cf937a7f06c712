// The look of one piece: a counter on a hex map, or a model on an open table.

import { extent } from "./captions.js";
import { svg } from "./svg.js";

/** @import { Piece, Point } from "../server/scene-types.js" */

const HALF = 24;

/**
 * @param {Piece} piece
 * @param {string} colour
 * @param {number} count the size of the stack that it tops, or 0
 */
export function counter(piece, colour, count) {
  const round = piece.styles.includes("round");
  const box = (/** @type {string} */ style, grow = 0, drop = 0) => {
    const half = HALF + grow + (round ? 3 : 0);
    const size = { x: drop / 2 - half, y: drop - half, width: 2 * half, height: 2 * half };
    return svg("rect", { class: style, ...size, rx: round ? half : 6 + grow });
  };
  const turned = `rotate(${piece.facing ?? 0})`;
  const element = svg("g", { class: ["piece", colour, ...piece.styles].join(" "), "data-piece": piece.id });
  element.append(box("shadow", 0, round ? 7 : 2), box("ring", 3.5), box("token"));
  if (piece.facing !== null) element.append(svg("path", { class: "nose", d: "M0-40 9-27H-9z", transform: turned }));
  element.append(
    svg("use", { href: `#${piece.symbol}`, transform: turned }),
    svg("text", { y: round ? -17 : -16.5 }, piece.caption),
    svg("text", { class: "figures", y: round ? 16 : 16.5 }, piece.figures),
  );
  element.append(...marks(piece, colour, [round ? -HALF - 4 : -HALF - 1, 3], HALF + 9));
  if (piece.badge) element.append(badge(piece.badge, "", [HALF + 4, -HALF + 3]));
  if (count) element.append(badge(`×${count}`, "count", [HALF + 4, HALF - 2]));
  return element;
}

/**
 * @param {Piece} piece
 * @param {Point} size
 * @param {string} colour
 */
export function model(piece, [wide, long], colour) {
  const box = (/** @type {string} */ style, /** @type {number} */ grow) => {
    const [width, height] = [wide + 2 * grow, long + 2 * grow];
    return svg("rect", { class: style, x: -width / 2, y: -height / 2, width, height, rx: 3 + grow });
  };
  const { wide: beside, high: below } = extent(piece);
  const turn = ((piece.facing ?? 0) * Math.PI) / 180;
  /** @type {Point} */
  const flank = [(-wide / 2 - 1) * Math.cos(turn), (-wide / 2 - 1) * Math.sin(turn)];
  const body = [box("grip", 9), box("ring", 4), box("token", 0), svg("use", { href: `#${piece.symbol}` })];
  return svg(
    "g",
    { class: ["piece model", colour, ...piece.styles].join(" "), "data-piece": piece.id },
    svg("g", { transform: `rotate(${piece.facing ?? 0})` }, ...body),
    ...marks(piece, colour, flank, Math.max(beside, below) + 7),
    svg("text", { class: "caption", y: below + 11 }, piece.caption),
    svg("text", { class: "figures", y: -below - 12 }, piece.figures),
    ...(piece.badge ? [badge(piece.badge, "", [wide / 2 + 6, -below + 4])] : []),
  );
}

/**
 * Marks for those who cannot tell colours apart: the seat's shape, cross-hairs if it is aimed at, and corners if it is selected.
 * @type {(piece: Piece, colour: string, at: Point, radius: number) => SVGElement[]}
 */
function marks({ styles }, colour, at, radius) {
  const square = (/** @type {number} */ half) => svg("rect", { x: -half, y: -half, width: 2 * half, height: 2 * half });
  const side = colour ? [svg("g", { class: "side-mark", transform: `translate(${at})` }, square(8), square(5))] : [];
  const quarter = styles.includes("aimed") ? `M0 ${radius - 5}v14` : `M${radius - 11} ${radius}h11v-11`;
  if (!styles.includes("aimed") && !styles.includes("selected")) return side;
  const quarters = [0, 90, 180, 270].map((turn) => svg("path", { d: quarter, transform: `rotate(${turn})` }));
  return [svg("g", { class: "sights" }, ...quarters), ...side];
}

/**
 * @param {string} text
 * @param {string} style
 * @param {Point} at
 */
function badge(text, style, at) {
  const place = { class: `badge ${style}`, transform: `translate(${at})` };
  return svg("g", place, svg("circle", { r: 9.5 }), svg("text", {}, text));
}
