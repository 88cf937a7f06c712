// MDN's compatibility data: a tree in which any branch may say which browsers have it.

import { createRequire } from "node:module";

/** @typedef {Record<string, any>} Feature */
/** @typedef {{place: string, name: string, feature: Feature | undefined}} Use */

/** @type {Feature} */
export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/**
 * @param {string} file
 * @param {string} text
 * @param {number} offset
 */
export function placeIn(file, text, offset) {
  return `${file}:${text.slice(0, offset).split("\n").length}`;
}
