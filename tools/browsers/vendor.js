// Fails unless the package's copy of lit-html is the version in package.json, unchanged. With --write, makes the copy.

import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const ORIGINAL = "node_modules/lit-html";
const COPY = "src/counterfire/client/vendor/lit-html";
const FILES = [
  "LICENSE",
  "lit-html.js",
  "directive.js",
  "directive-helpers.js",
  "directives/keyed.js",
  "directives/repeat.js",
];

const manifest = (/** @type {string} */ folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const pinned = manifest(".").devDependencies["lit-html"];

if (!existsSync(ORIGINAL) || manifest(ORIGINAL).version !== pinned) {
  console.error(`${ORIGINAL} is not version ${pinned}: run npm ci`);
  process.exit(1);
}

for (const file of FILES) {
  const [original, copy] = [join(ORIGINAL, file), join(COPY, file)];
  if (process.argv.includes("--write")) cpSync(original, copy);
  if (existsSync(copy) && readFileSync(copy).equals(readFileSync(original))) continue;
  console.error(`${copy} is not as lit-html ${pinned} has it: run make format`);
  process.exitCode = 1;
}
