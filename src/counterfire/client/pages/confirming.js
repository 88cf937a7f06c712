// A form or a button with `data-confirm` asks that question before the form is sent.

document.addEventListener("submit", (event) => {
  const from = event.submitter ?? /** @type {HTMLFormElement} */ (event.target);
  const question = from.closest("[data-confirm]")?.getAttribute("data-confirm");
  if (question && !confirm(question)) event.preventDefault();
});
