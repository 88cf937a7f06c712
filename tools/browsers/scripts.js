// The features that the scripts use. The type checker says whose member each name is.

import { relative, resolve } from "node:path";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { data, placeIn } from "./data.js";
import { inStyles } from "./styles.js";

/** @import { Feature, Use } from "./data.js" */
/** @import { Node } from "typescript/ast" */

const { builtins, classes, regular_expressions, statements } = data.javascript;
/** The checker's names for what browsers fold into these, such as ParentNode. */
const MIXED_INTO = ["Element", "HTMLElement", "Document", "Window", "Navigator", "Response"];

/**
 * @param {string | undefined} owner
 * @param {string} name
 * @returns {Feature | undefined}
 */
function builtIn(owner, name) {
  if (!owner) return data.api[name] ?? builtins[name] ?? data.api.Window[name];
  const plain = owner.replace(/^Readonly|Constructor$/g, "").replace(/^IteratorObject$/, "Iterator");
  const known = data.api[plain] ?? builtins[plain];
  return known ? (known[name] ?? known[`${name}_static`]) : mixedIn(name);
}

/** @param {string} name */
function mixedIn(name) {
  return MIXED_INTO.map((owner) => data.api[owner][name]).find(Boolean);
}

/**
 * Syntax that the type checker's target lets through, and names that it takes for plain text.
 * @param {Node} node
 * @returns {[string, Feature | undefined] | undefined}
 */
function written(node) {
  if (node.kind === SyntaxKind.ClassStaticBlockDeclaration) return ["static {}", classes.static.initialization_blocks];
  if (node.kind === SyntaxKind.ImportAttributes) return ["import … with", statements.import.import_attributes];
  if (node.kind === SyntaxKind.RegularExpressionLiteral && /\(\?<[=!]/.test(node.text)) {
    return ["(?<=…)", regular_expressions.lookbehind_assertion];
  }
  if (node.kind === SyntaxKind.StringLiteral && isGivenTo(node, /addEventListener$/)) {
    return [`the event ${node.text}`, mixedIn(`${node.text}_event`)];
  }
  if (node.kind === SyntaxKind.PropertyAssignment && isGivenTo(node.parent, /^Object\.assign$/)) {
    return [`Element.${node.name.text}`, mixedIn(node.name.text)];
  }
}

/** @type {(node: Node, callee: RegExp) => boolean} */
function isGivenTo({ parent }, callee) {
  return parent.kind === SyntaxKind.CallExpression && callee.test(parent.expression.getText());
}

/**
 * @param {Node} node
 * @param {Node[]} found
 */
function everyNode(node, found = []) {
  found.push(node);
  node.forEachChild((child) => void everyNode(child, found));
  return found;
}

/**
 * @param {string} config
 * @returns {Generator<Use>}
 */
export function* inScripts(config) {
  const api = new API({ cwd: process.cwd() });
  const [{ program, checker }] = api.createSnapshot({ openProjects: [resolve(config)] }).getProjects();
  for (const path of program.getSourceFileNames().filter((name) => name.endsWith(".js"))) {
    const source = program.getSourceFile(path);
    const place = (/** @type {Node} */ node) => placeIn(relative(".", path), source.text, node.end);
    const nodes = everyNode(source);
    for (const node of nodes) {
      const [name, feature] = written(node) ?? [];
      if (name) yield { place: place(node), name, feature };
      if (node.kind === SyntaxKind.StringLiteral && isGivenTo(node, /\.(matches|closest|querySelector(All)?)$/)) {
        yield* inStyles("", node.text, { context: "selectorList" }).map((use) => ({ ...use, place: place(node) }));
      }
    }
    const names = nodes.filter((node) => node.kind === SyntaxKind.Identifier);
    for (const [index, symbol] of checker.getSymbolAtLocation(names).entries()) {
      if (!symbol?.declarations.some((declared) => declared.path.endsWith(".d.ts"))) continue;
      // A class's own members, such as URL.canParse, are declared in a type that has no name.
      const owner = symbol.getParent()?.name.replace("__type", () => names[index].parent.expression?.getText());
      const feature = builtIn(owner, symbol.name) ?? builtIn(owner, symbol.name.replace(/^on(.+)/, "$1_event"));
      yield { place: place(names[index]), name: owner ? `${owner}.${symbol.name}` : symbol.name, feature };
    }
  }
  api.close();
}
