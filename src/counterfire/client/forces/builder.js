// The force builder: a purchase is made up in a dialog, which shows its price as the server gives it.

import { here } from "../common/address.js";
import { paintPictures } from "../pages/pictures.js";

const PLACE = "builder-place";
const purchases = () => /** @type {HTMLFormElement[]} */ ([...document.querySelectorAll("form[data-price]")]);
let asked = 0;

paintPictures();
// A campaign's page is redrawn when someone else changes the campaign.
document.addEventListener("refreshed", paintPictures);

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLDialogElement) return target.close();
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const { opens, changes, step, closes } = button.dataset;
  if (opens)
    open(
      purchases().find((form) => form.parentElement?.id === opens),
      { replace: "" },
    );
  if (changes) change(JSON.parse(changes));
  if (step) count(button, Number(step));
  if (closes !== undefined) button.closest("dialog")?.close();
});

document.addEventListener("input", ({ target }) => {
  const form = target instanceof Element && target.closest("form");
  if (form && purchases().includes(form)) showPrice(form);
  const state = document.querySelector(".f-state");
  if (state && form && form.id === "about") state.textContent = "Not saved";
});

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement) || target.dataset.submits === undefined) return;
  target.form?.requestSubmit(document.getElementById(target.dataset.submits));
});

// Each change loads the page again, which then looks as if it had stayed.
document.addEventListener("submit", ({ target }) => {
  const name = document.getElementById("name");
  if (name instanceof HTMLInputElement && target instanceof HTMLFormElement && target !== name.form) {
    target.append(Object.assign(document.createElement("input"), { type: "hidden", name: "name", value: name.value }));
  }
  const focus = document.activeElement?.closest("dialog")?.id.replace(/-form$/, "") ?? document.activeElement?.id;
  sessionStorage.setItem(PLACE, JSON.stringify([here(), scrollY, document.getElementById("force")?.scrollTop, focus]));
});
comeBack();

function comeBack() {
  const [page, down, listDown, focus] = JSON.parse(sessionStorage.getItem(PLACE) ?? "[]");
  sessionStorage.removeItem(PLACE);
  const refused = purchases().find((form) => form.parentElement?.hasAttribute("data-open"));
  if (refused) open(refused, {});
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
  const submit = form?.querySelector(".primary");
  if (!(form?.parentElement instanceof HTMLDialogElement && submit instanceof HTMLElement)) return;
  form.reset();
  for (const [name, value] of Object.entries(fields)) {
    const field = form.elements.namedItem(name);
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = Boolean(value);
    else if (field instanceof HTMLInputElement || field instanceof HTMLSelectElement) field.value = value;
  }
  submit.textContent = new FormData(form).get("replace") ? "Make the change" : (submit.dataset.verb ?? "");
  form.parentElement.showModal();
  showPrice(form);
}

/** @type {(button: HTMLButtonElement, step: number) => void} */
function count(button, step) {
  const field = button.parentElement?.querySelector("input");
  field?.stepUp(step);
  field?.dispatchEvent(new Event("input", { bubbles: true }));
}

/** If the price cannot be had, the form can still be sent. @param {HTMLFormElement} form */
async function showPrice(form) {
  const [number, address] = [++asked, form.dataset.price ?? ""];
  const query = new URLSearchParams(/** @type {any} */ (new FormData(form)));
  const answer = await fetch(`${address}${address.includes("?") ? "&" : "?"}${query}`).catch(() => null);
  const { text, barred } = answer?.ok ? await answer.json() : { text: "", barred: false };
  if (number !== asked) return;
  const output = form.querySelector("output");
  output?.replaceChildren(text);
  output?.classList.toggle("f-barred", barred);
  form.querySelector(".primary")?.toggleAttribute("disabled", barred);
}
