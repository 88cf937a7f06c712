// The form that sets up a study shows only the fields that apply.

const choosing = /** @type {HTMLFormElement} */ (document.querySelector("#choosing"));
const sweep = /** @type {HTMLSelectElement} */ (document.querySelector("[name=sweep]"));
const settings = /** @type {HTMLInputElement} */ (document.querySelector("[name=settings]"));

function showFields() {
  document.querySelector("#settings")?.toggleAttribute("hidden", !sweep.value);
  document.querySelector("#path")?.toggleAttribute("hidden", sweep.value !== "other");
}

choosing.querySelector("button")?.remove();
choosing.addEventListener("change", () => choosing.submit());
sweep.addEventListener("change", () => {
  settings.value = sweep.selectedOptions[0]?.dataset.settings ?? "";
  showFields();
});
showFields();
