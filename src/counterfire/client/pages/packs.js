// Installing a pack, whether it was chosen as a file or dropped anywhere on the page.

import { byId } from "../common/dom.js";

const form = byId("install-pack", HTMLFormElement);
const file = byId("pack-file", HTMLInputElement);

file.addEventListener("change", install);
form.addEventListener("submit", () => say("Checking the pack…"));
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
// It captures, so that a pack is not taken for a friend's turn, which may be dropped here too.
document.addEventListener(
  "drop",
  (event) => {
    const dropped = event.dataTransfer?.files;
    if (!dropped?.length || (event.target instanceof HTMLInputElement && event.target.files)) return;
    if (document.getElementById("open-link") && ![...dropped].some(({ name }) => /\.zip$/i.test(name))) return;
    event.preventDefault();
    event.stopPropagation();
    if (dropped.length > 1) return say("Drop one pack at a time.");
    file.files = dropped;
    install();
  },
  true,
);
// After Back, the browser shows the page as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  form.reset();
  say("");
});

function install() {
  const chosen = file.files?.[0];
  if (!chosen) return;
  if (chosen.size > Number(file.dataset.limit) * 2 ** 20) {
    form.reset();
    return say(`That is larger than a pack's limit of ${file.dataset.limit} MB.`);
  }
  say("");
  form.requestSubmit();
  // If it could not be sent, choosing the same file again must count as a change.
  if (!byId("pack-opening").textContent) form.reset();
}

/** @param {string} words */
function say(words) {
  byId("pack-opening").textContent = words;
  if (words) byId("pack-opening").scrollIntoView({ block: "nearest" });
}
