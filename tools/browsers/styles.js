// The features that a style sheet uses.

import { parse, walk } from "css-tree";
import { data } from "./data.js";

/** @import { Feature, Use } from "./data.js" */

const { properties, selectors, types, "at-rules": atRules } = data.css;

/**
 * A function is listed under the type that it gives, however deep. The shallowest entry is the function itself.
 * @param {Feature[]} branches
 * @param {string} name
 * @returns {Feature | undefined}
 */
function typeNamed(branches, name) {
  if (!branches.length) return undefined;
  const below = () => branches.flatMap(({ __compat, ...rest }) => Object.values(rest));
  return branches.find((branch) => branch[name])?.[name] ?? typeNamed(below(), name);
}

/** @param {string} name */
function unit(name) {
  return Object.values(types.length).find((entry) => entry.__compat?.description?.includes(`<code>${name}</code>`));
}

/**
 * @param {string} file
 * @param {string} text
 * @param {object} [part] where in the file the text is, and whether it is less than a whole sheet
 */
export function inStyles(file, text, part = {}) {
  /** @type {Use[]} */
  const uses = [];
  walk(parse(text, { positions: true, parseCustomProperty: true, ...part }), function (node) {
    /** @type {(name: string, feature: Feature | undefined) => void} */
    const use = (name, feature) => uses.push({ place: `${file}:${node.loc?.start.line}`, name, feature });
    const { type, name } = node;
    const property = this.declaration?.property;
    if (type === "Declaration") use(node.property, properties[node.property]);
    if (type === "Identifier" && property) use(`${property}: ${name}`, properties[property]?.[name]);
    if (type === "Identifier" && this.function && name === "from") use("from", types.color.rgb.relative_syntax);
    if (type === "Function") use(`${name}()`, properties[property]?.[name] ?? typeNamed([types], name));
    if (type === "Dimension") use(node.unit, unit(node.unit));
    if (type === "PseudoClassSelector" || type === "PseudoElementSelector") use(`:${name}`, selectors[name]);
    if (type === "Nth" && node.selector) use(":nth-child(… of …)", selectors["nth-child"].of_syntax);
    if (type === "Atrule") use(`@${name}`, atRules[name]);
    if (type === "Feature") use(`(${name})`, atRules.media[name.replace(/^(min|max)-/, "")]);
    if (type === "FeatureRange") use("a range in a media query", atRules.media.range_syntax);
    if (type === "Block" && this.rule?.block === node && node.children.some((child) => child.type !== "Declaration")) {
      use("nesting", selectors.nesting);
    }
  });
  return uses;
}
