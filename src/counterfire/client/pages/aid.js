// A table aid's form. What is entered goes into the address at once, so that the browser's Back finds it again.

import { here } from "../common/address.js";

const form = document.querySelector("main form");
const dice = document.getElementById("dice");

function keep() {
  if (!(form instanceof HTMLFormElement)) return;
  history.replaceState(history.state, "", `${here()}?${new URLSearchParams(/** @type {any} */ (new FormData(form)))}`);
}

form?.addEventListener("input", keep);
form?.addEventListener("click", ({ target }) => {
  const key = target instanceof Element && target.closest("[data-face], #rub-out");
  if (!(key instanceof HTMLElement && dice instanceof HTMLInputElement)) return;
  const faces = dice.value.replace(/\D/g, "");
  dice.value = key.dataset.face ? faces + key.dataset.face : faces.slice(0, -1);
  keep();
});
