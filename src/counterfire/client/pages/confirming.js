// A form or a button with `data-confirm` asks that question before the form is sent.

import { confirmed } from "../common/question.js";

/** @type {HTMLFormElement | null} */
let agreed = null;

document.addEventListener("submit", async (event) => {
  const [form, button] = [/** @type {HTMLFormElement} */ (event.target), event.submitter];
  const question = (button ?? form).closest("[data-confirm]")?.getAttribute("data-confirm");
  if (!question || form === agreed) return;
  event.preventDefault();
  if (!(await confirmed(question, button?.textContent?.trim() || "Yes"))) return;
  agreed = form;
  form.requestSubmit(button);
  agreed = null;
});
