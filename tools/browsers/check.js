// Fails if a page uses something that the oldest supported browsers lack, by MDN's compatibility data.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inMarkup } from "./markup.js";
import { inScripts } from "./scripts.js";
import { inStyles } from "./styles.js";

const OLDEST = { safari: 16, safari_ios: 16, firefox: 115, chrome: 110 };

/** What the pages look for before they use it, or do as well without. */
const OPTIONAL = [
  // A phone has no pointer or wheel, and a computer no fingers.
  /^cursor: |^the event (wheel|touchmove)$|^<\w+ auto(focus|capitalize)>$/,
  // A phone has no right button to pan with, and never asks before a page is left.
  /^the event (contextmenu|beforeunload)$|^MouseEvent\.movement[XY]$/,
  // The page asks before it uses these.
  /^Notification|^Navigator\.share$|[fF]ullscreen|^DecompressionStream$|^ParentNode\.moveBefore$/,
  // Another rule stands beside each of these.
  /^(user-select|print-color-adjust)|^:-(webkit|moz)-|^font-family: /,
  // Printing is plainer, a disc is a square with round corners, and opening one fold does not close the others.
  /^(@page|size|break-after: avoid|rx|<details name>)$/,
];

/**
 * Whether a browser has had a feature, with no prefix or flag, since that version.
 * @param {import("./data.js").Feature} feature
 * @param {[string, number]} oldest
 */
function has(feature, [browser, version]) {
  return [feature.__compat.support[browser]].flat().some((support) => {
    if (!support?.version_added || support.prefix || support.alternative_name || support.flags) return false;
    const removed = Number.parseFloat(support.version_removed ?? "Infinity");
    return Number.parseFloat(support.version_added.replace("≤", "")) <= version && version < removed;
  });
}

/** @returns {Generator<import("./data.js").Use>} */
function* uses() {
  const folders = ["src", "examples"];
  const files = folders.flatMap((top) => readdirSync(top, { recursive: true }).map((name) => join(top, `${name}`)));
  for (const file of files) {
    if (file.endsWith(".css")) yield* inStyles(file, readFileSync(file, "utf8"));
    if (/\.(html|svg|js)$/.test(file)) yield* inMarkup(file, readFileSync(file, "utf8"));
  }
  yield* inScripts("tsconfig.json");
  yield* inScripts("tools/browsers/vendor.tsconfig.json");
}

for (const { place, name, feature } of uses()) {
  if (!feature?.__compat || OPTIONAL.some((names) => names.test(name))) continue;
  const lacking = Object.entries(OLDEST).filter((oldest) => !has(feature, oldest));
  if (!lacking.length) continue;
  console.error(`${place}: ${name} is missing from ${lacking.map((oldest) => oldest.join(" ")).join(", ")}`);
  process.exitCode = 1;
}
