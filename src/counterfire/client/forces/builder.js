// The force builder: a purchase is made up in a dialog, which shows its price as the server gives it.

import { here } from "../common/address.js";
import { paintPictures } from "../pages/pictures.js";

const PLACE = "builder-place";
const purchases = () => /** @type {HTMLFormElement[]} */ ([...document.querySelectorAll("form[data-price]")]);
const inDialog = (/** @type {string} */ selector) => purchases().find((form) => form.parentElement?.matches(selector));
let asked = 0;

paintPictures();
comeBack();

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const { opens, changes, step, closes } = button.dataset;
  if (opens) open(inDialog(`#${opens}`), { replace: "" });
  if (changes) change(JSON.parse(changes));
  if (step) count(button, Number(step));
  if (closes !== undefined) button.closest("dialog")?.close();
});

document.addEventListener("input", ({ target }) => {
  showPrice(inDialog("[open]"));
  if (target instanceof Element && target.id === "name")
    document.querySelector(".f-state")?.replaceChildren("Not saved");
});

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement) || target.dataset.submits === undefined) return;
  target.form?.requestSubmit(document.getElementById(target.dataset.submits));
});

// A name that has been typed goes with whichever form is sent next.
document.addEventListener("formdata", ({ formData }) => {
  const name = document.getElementById("name");
  if (name instanceof HTMLInputElement) formData.set("name", name.value);
});

// Each change loads the page again, which then looks as if it had stayed.
document.addEventListener("submit", () => {
  inDialog("[open]")?.closest("dialog")?.close();
  const place = [here(), scrollY, document.getElementById("force")?.scrollTop, document.activeElement?.id];
  sessionStorage.setItem(PLACE, JSON.stringify(place));
});

function comeBack() {
  const [page, down, listDown, focus] = JSON.parse(sessionStorage.getItem(PLACE) ?? "[]");
  sessionStorage.removeItem(PLACE);
  open(inDialog("[data-open]"), {});
  if (page !== here() || document.querySelector(".refusal")) return;
  // The words are not their final size until the typefaces have come.
  document.fonts.ready.then(() => {
    scrollTo(0, down);
    document.getElementById("force")?.scrollTo(0, listDown);
  });
  document.getElementById(focus)?.focus({ preventScroll: true });
}

/** Open the form that bought a purchase, as it was filled in. @param {Record<string, string>} fields */
function change(fields) {
  const bought = (/** @type {HTMLFormElement} */ form) => {
    const sends = Object.entries(JSON.parse(form.dataset.sends ?? "{}"));
    return sends.every(([name, value]) => fields[name] === value);
  };
  open(purchases().find(bought), fields);
}

/** @type {(form: HTMLFormElement | undefined, fields: Record<string, string>) => void} */
function open(form, fields) {
  if (!(form?.parentElement instanceof HTMLDialogElement)) return;
  form.reset();
  for (const [name, value] of Object.entries(fields)) {
    const field = form.elements.namedItem(name);
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = Boolean(value);
    else if (field instanceof HTMLInputElement || field instanceof HTMLSelectElement) field.value = value;
  }
  form.parentElement.showModal();
  showPrice(form);
}

/** @type {(button: HTMLButtonElement, step: number) => void} */
function count(button, step) {
  const field = button.parentElement?.querySelector("input");
  field?.stepUp(step);
  field?.dispatchEvent(new Event("input", { bubbles: true }));
}

/** If the price cannot be had, the form can still be sent. @param {HTMLFormElement | undefined} form */
async function showPrice(form) {
  const [submit, output] = [form?.querySelector(".primary"), form?.querySelector("output")];
  if (!(form && output && submit instanceof HTMLButtonElement)) return;
  const [number, address] = [++asked, form.dataset.price ?? ""];
  const query = new URLSearchParams(/** @type {any} */ (new FormData(form)));
  submit.textContent = query.get("replace") ? "Make the change" : (submit.dataset.verb ?? "");
  const answer = await fetch(`${address}${address.includes("?") ? "&" : "?"}${query}`).catch(() => null);
  const { text, barred } = answer?.ok ? await answer.json() : { text: "", barred: false };
  if (number !== asked) return;
  output.textContent = text;
  output.classList.toggle("f-barred", barred);
  submit.disabled = barred;
}
