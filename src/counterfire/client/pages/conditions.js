// Parts of a form that only some answers need. Without this script they are all shown, and the form still works.

/** Each part, and what its form must hold for it to be shown. */
const SHOWN_WITH = {
  ".own-name": ':is([value^="friend"], [value^="challenge"]):checked',
  ".c-if-same": ".c-same:checked",
  ".c-if-slip": ".c-slip :checked",
};
const HIDDEN_WITH = { ".c-if-facts": ".c-slip :checked", ".c-if-people": '[name="computer"]:checked' };

/** @type {(parts: Record<string, string>, shown: boolean) => void} */
function match(parts, shown) {
  for (const [selector, answer] of Object.entries(parts)) {
    for (const part of document.querySelectorAll(selector)) {
      part.classList.toggle("needless", Boolean(part.closest("form")?.querySelector(answer)) !== shown);
    }
  }
}

/** A part may also name the field that it depends on, and the answers that will do there. */
function matchNamed() {
  for (const part of document.querySelectorAll("[data-needs]")) {
    const field = part.closest("form")?.elements.namedItem(part.getAttribute("data-needs") ?? "");
    const answers = part.getAttribute("data-answer")?.split(" ") ?? [];
    const needless = field instanceof HTMLSelectElement && !answers.includes(field.value);
    part.classList.toggle("needless", needless);
  }
}

function follow() {
  matchNamed();
  match(SHOWN_WITH, true);
  match(HIDDEN_WITH, false);
}

follow();
for (const kind of ["change", "refreshed"]) document.addEventListener(kind, follow);
// After Back, the browser fills the form in again without a change event.
addEventListener("pageshow", () => setTimeout(follow));
