// A scene's shapes as SVG.

import { label, RANK } from "./labels.js";
import { encloses, svg } from "./svg.js";

/** @import { Point, Shape } from "../server/scene-types.js" */

const TAGGED = 34;

/**
 * A text is a label, unless its style has "printed" or "fine": those are part of the map, and grow and shrink with it.
 * A label goes beside any piece that stands on its point. The style "tag" leaves room there for a large one, or one that is being dragged.
 * @type {(shape: Shape, rank?: number) => SVGElement}
 */
export function drawn({ style, path, symbol, text, at, angle }, rank = RANK.place) {
  if (!symbol && !text) return svg("path", { class: style, d: path });
  const placed = { class: style, transform: `translate(${at}) rotate(${angle})` };
  if (symbol) return svg("g", placed, svg("use", { href: `#${symbol}` }));
  if (/\b(printed|fine)\b/.test(style)) return svg("g", placed, svg("text", {}, text));
  const half = style.split(" ").includes("tag") ? TAGGED : 0;
  const about = { x: at[0], y: at[1], wide: half, high: half };
  return svg("g", { class: style, transform: `translate(${at})` }, label(text, "", { about, rank }));
}

/**
 * While the pointer is within a path that has the style "unveils", the shapes from it to the next such are "unveiled".
 * @type {(layer: SVGGElement, pointer: Point) => void}
 */
export function unveil(layer, pointer) {
  let within = false;
  for (const shape of layer.children) {
    if (shape instanceof SVGPathElement && shape.matches(".unveils")) within = encloses(shape, pointer);
    shape.classList.toggle("unveiled", within);
  }
}

/** @param {Point[]} way */
export function arrowAlong(way) {
  const [from, to] = [way.at(-2), way.at(-1)];
  if (!from || !to) return "";
  const barb = (/** @type {number} */ turn) => {
    const angle = Math.atan2(from[1] - to[1], from[0] - to[0]) + turn;
    return [to[0] + 18 * Math.cos(angle), to[1] + 18 * Math.sin(angle)];
  };
  return `M${way.join("L")}M${barb(0.5)}L${to}L${barb(-0.5)}`;
}

/**
 * For a small picture of a board, on which words could not be read.
 * @param {Shape[]} shapes
 */
export function drawnWithoutWords(shapes) {
  return shapes.filter(({ text }) => !text).map((shape) => drawn(shape));
}
