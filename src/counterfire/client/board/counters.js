// The look of one piece: a counter on a hex map, or a model on an open table.

import { label, RANK } from "./labels.js";
import { drawn } from "./shapes.js";
import { svg } from "./svg.js";

/** @import { Piece, Point } from "../server/scene-types.js" */
/** @import { Box } from "./boxes.js" */

const HALF = 26;

/**
 * The room that a piece takes, as it is turned.
 * @type {(piece: Piece) => Box}
 */
export function body({ at: [x, y], size, facing }) {
  if (!size) return { x, y, wide: HALF + 3, high: HALF + 3 };
  const turn = ((facing ?? 0) * Math.PI) / 180;
  const [sin, cos] = [Math.abs(Math.sin(turn)), Math.abs(Math.cos(turn))];
  return { x, y, wide: (cos * size[0] + sin * size[1]) / 2 + 3, high: (cos * size[1] + sin * size[0]) / 2 + 3 };
}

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
    return svg("rect", { class: style, ...size, rx: round ? half : 5 + grow });
  };
  const turned = `rotate(${piece.facing ?? 0})`;
  const element = svg("g", { class: ["piece counter", colour, ...piece.styles].join(" "), "data-piece": piece.id });
  element.append(box("shadow", 0, round ? 9 : 3), box("ring", 3.5), box("token"), box("sheen"));
  if (piece.facing !== null) element.append(svg("path", { class: "nose", d: "M0-42 10-28H-10z", transform: turned }));
  element.append(svg("g", { class: "drawing" }, svg("use", { href: `#${piece.symbol}`, transform: turned })));
  if (piece.styles.includes("captioned")) {
    const rank = piece.styles.includes("objective") ? RANK.order : RANK.name;
    element.append(label(piece.caption, "caption", { about: body(piece), rank }));
  } else if (piece.caption) element.append(svg("text", { class: "fine caption", y: -18 }, piece.caption));
  // From too far to read its print, its name stands beside it.
  if (piece.styles.includes("named-afar")) {
    element.append(label(piece.caption, "afar", { about: body(piece), rank: RANK.name }));
  }
  if (piece.figures) element.append(svg("text", { class: "fine figures", y: 18 }, piece.figures));
  element.append(...marks(piece, colour, [round ? -HALF - 3 : -HALF, 2], HALF + 9), ...health(piece, HALF + 6));
  if (piece.badge) element.append(badge(piece.badge, "", [HALF + 1, -HALF + 1]));
  if (count) element.append(badge(`×${count}`, "count", [HALF + 1, HALF - 1]));
  return element;
}

/**
 * @param {Piece} piece
 * @param {Point} size
 * @param {string} colour
 * @param {number} count as for a counter
 */
export function model(piece, [wide, long], colour, count) {
  const box = (/** @type {string} */ style, /** @type {number} */ grow) => {
    const [width, height] = [wide + 2 * grow, long + 2 * grow];
    return svg("rect", { class: style, x: -width / 2, y: -height / 2, width, height, rx: 3 + grow, fill: "none" });
  };
  const [about, facing] = [body(piece), piece.facing ?? 0];
  const turn = (facing * Math.PI) / 180;
  /** @type {Point} */
  const flank = [(-wide / 2 - 1) * Math.cos(turn), (-wide / 2 - 1) * Math.sin(turn)];
  // The badge is astern, as the handle that turns a model is ahead.
  /** @type {Point} */
  const stern = [(-long / 2 - 4) * Math.sin(turn), (long / 2 + 4) * Math.cos(turn)];
  // A game's art may give the base an edge and a shadow, which falls the same way however the model is turned.
  const cast = svg("g", { transform: `rotate(${-facing}) translate(2 3) rotate(${facing})` }, box("cast", 2.5));
  const base = [box("grip", 9), cast, box("ring", 4), box("plinth", 2), box("token", 0)];
  const withBar = { ...about, high: about.high + (piece.health ? 7 : 0) };
  const parts = [...base, svg("use", { href: `#${piece.symbol}` }), ...piece.card.picture.map((layer) => drawn(layer))];
  return svg(
    "g",
    { class: ["piece model", colour, ...piece.styles].join(" "), "data-piece": piece.id },
    svg("g", { transform: `rotate(${facing})` }, ...parts, ...turret(piece.symbol, (piece.turret ?? facing) - facing)),
    ...marks(piece, colour, flank, Math.max(about.wide, about.high) + 4),
    ...health(piece, about.high + 2),
    ...(piece.caption ? [label(piece.caption, "caption", { about: withBar, rank: RANK.name })] : []),
    ...(piece.figures ? [label(piece.figures, "figures", { about: withBar, rank: RANK.order })] : []),
    ...(piece.badge ? [badge(piece.badge, "", stern)] : []),
    ...(count ? [badge(`×${count}`, "count", [HALF + 1, HALF - 1])] : []),
  );
}

/**
 * A turret is drawn in its place on the hull, and turns about the point `data-pivot` ahead of the middle or behind it.
 * @type {(symbol: string, angle: number) => SVGElement[]}
 */
function turret(symbol, angle) {
  const drawing = document.getElementById(`${symbol}-turret`);
  const transform = `rotate(${angle} 0 ${drawing?.getAttribute("data-pivot") ?? 0})`;
  return drawing ? [svg("use", { class: "turret", href: `#${drawing.id}`, transform })] : [];
}

/** @type {(piece: Piece, y: number) => SVGElement[]} */
function health(piece, y) {
  if (!piece.health) return [];
  const [share, bar] = [piece.health[0] / piece.health[1], { x: -HALF, y, height: 5 }];
  const [whole, left] = [svg("rect", { ...bar, width: 2 * HALF }), svg("rect", { ...bar, width: 2 * HALF * share })];
  return [svg("g", { class: `health ${share < 1 / 3 ? "low" : share < 2 / 3 ? "half" : ""}` }, whole, left)];
}

/**
 * Marks for those who cannot tell colours apart: the seat's shape, cross-hairs if it is aimed at, and corners if it is selected.
 * @type {(piece: Piece, colour: string, at: Point, radius: number) => SVGElement[]}
 */
function marks({ styles }, colour, at, radius) {
  const square = (/** @type {number} */ half) => svg("rect", { x: -half, y: -half, width: 2 * half, height: 2 * half });
  const side = colour ? [svg("g", { class: "side-mark", transform: `translate(${at})` }, square(7), square(4))] : [];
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
  const width = Math.max(17, 6 + 6 * text.length);
  const pill = svg("rect", { x: -width / 2, y: -8.5, width, height: 17, rx: 8.5 });
  return svg(
    "g",
    { class: `badge ${style}`, transform: `translate(${at})` },
    svg("g", {}, pill, svg("text", {}, text)),
  );
}
