// The features that a template, a drawing or the markup in a script uses.

import { data, placeIn } from "./data.js";
import { inStyles } from "./styles.js";

/**
 * @param {string} file
 * @param {string} text
 * @returns {Generator<import("./data.js").Use>}
 */
export function* inMarkup(file, text) {
  const plain = text.replace(/\{[{%#].*?[}%#]\}/g, "");
  for (const { 1: tag, 2: attributes, index } of plain.matchAll(/<([a-zA-Z][\w-]*)([^>]*)>/g)) {
    const place = placeIn(file, plain, index);
    const { elements, global_attributes } = data.html.elements[tag] && !file.endsWith(".svg") ? data.html : data.svg;
    yield { place, name: `<${tag}>`, feature: elements[tag] };
    for (const [, name, value] of attributes.matchAll(/([\w-]+)(?:="([^"]*)")?/g)) {
      const feature = elements[tag]?.[`${name}_${value}`] ?? elements[tag]?.[name] ?? global_attributes[name];
      yield { place, name: `<${tag} ${name}>`, feature };
      if (name === "style" && value) yield* inStyles(file, value, { context: "declarationList" });
    }
  }
}
