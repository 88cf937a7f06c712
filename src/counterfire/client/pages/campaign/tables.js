// Sorts and filters a table without leaving the page, so that the keyboard keeps its place.

import { showInPlace } from "./live.js";

/** Shows the table's first page, with one part of its address changed. @type {(name: string, value: string) => void} */
function change(name, value) {
  const query = new URLSearchParams(location.search);
  for (const old of ["page", "done", "again", name]) query.delete(old);
  if (value) query.set(name, value);
  showInPlace(`?${query}`);
}

document.addEventListener("input", ({ target }) => {
  const isField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  if (isField && target.closest("[data-filters]")) change(target.name, target.value);
});
document.addEventListener("submit", (event) => {
  if (event.target instanceof Element && event.target.matches("[data-filters]")) event.preventDefault();
});
document.addEventListener("click", (event) => {
  const head = event.target instanceof Element && event.target.closest("[data-sort]");
  if (!(head instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  change("sort", head.dataset.sort ?? "");
});

// On a slow connection, a filter may have been set before this script came.
const filters = document.querySelector("[data-filters]");
for (const [name, value] of filters instanceof HTMLFormElement ? new FormData(filters) : []) {
  if (name !== "sort" && value !== (new URLSearchParams(location.search).get(name) ?? "")) change(name, `${value}`);
}
