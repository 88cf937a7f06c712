// Helpers for lit-html, which puts every value in as text, so nothing that a user wrote can become markup.

import { render, repeat } from "../vendor/lit.js";

/**
 * A list in which each item keeps its element, with its focus and open folds, for as long as its name is listed.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} nameOf
 * @param {(item: T) => unknown} view
 */
export function listOf(items, nameOf, view) {
  const counts = new Map();
  const keys = items.map(nameOf).map((name) => {
    // Two cards may have one title, but `repeat` needs keys that differ.
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `${counts.get(name)} ${name}`;
  });
  return repeat(items, (_, index) => keys[index], view);
}

/** @param {unknown} template of one element, which is drawn once */
export function elementOf(template) {
  const holder = document.createDocumentFragment();
  render(template, holder);
  return /** @type {HTMLElement} */ (holder.firstElementChild);
}
