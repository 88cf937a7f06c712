// A scene's shapes as SVG.

import { svg } from "./svg.js";

/** @import { Shape } from "../server/scene-types.js" */

/** @param {Shape} shape */
export function drawn({ style, path, symbol, text, at, angle }) {
  if (!symbol && !text) return svg("path", { class: style, d: path });
  const content = symbol ? svg("use", { href: `#${symbol}` }) : svg("text", {}, text);
  return svg("g", { class: style, transform: `translate(${at}) rotate(${angle})` }, content);
}
