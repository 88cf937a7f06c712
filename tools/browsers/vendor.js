// Fails unless each library and typeface in the package is the version in package.json, unchanged.
// With --write, makes the copies.

import { cpSync, existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

const VENDOR = "src/counterfire/client/vendor";
const typeface = (/** @type {string} */ name) =>
  ["latin", "latin-ext", "greek", "cyrillic"].map((script) => `files/${name}-${script}-wght-normal.woff2`);
const PACKAGES = {
  "lit-html": ["lit-html.js", "directive.js", "directive-helpers.js", "directives/keyed.js", "directives/repeat.js"],
  idiomorph: ["dist/idiomorph.esm.js"],
  "@fontsource-variable/sofia-sans": typeface("sofia-sans"),
  "@fontsource-variable/sofia-sans-condensed": typeface("sofia-sans-condensed"),
};

const manifest = (/** @type {string} */ folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

for (const [name, files] of Object.entries(PACKAGES)) {
  const [installed, pinned] = [join("node_modules", name), manifest(".").devDependencies[name]];
  if (!existsSync(installed) || manifest(installed).version !== pinned) {
    console.error(`${installed} is not version ${pinned}: run npm ci`);
    process.exit(1);
  }
  for (const file of ["LICENSE", ...files]) {
    const [original, copy] = [join(installed, file), join(VENDOR, basename(name), file)];
    if (process.argv.includes("--write")) cpSync(original, copy);
    if (existsSync(copy) && readFileSync(copy).equals(readFileSync(original))) continue;
    console.error(`${copy} is not as ${name} ${pinned} has it: run make format`);
    process.exitCode = 1;
  }
}
