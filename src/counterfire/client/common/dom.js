// Finding the parts of a page, opening its dialogs, and waiting.

/**
 * @template {Element} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [kind]
 * @returns {E}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page has no #${id}`);
  return /** @type {E} */ (/** @type {Element} */ (element));
}

/**
 * Open a dialog, and give the value of the button that closes it.
 * @param {string} id
 * @returns {Promise<string>}
 */
export function ask(id) {
  const dialog = byId(id, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/**
 * @param {string} question
 * @param {string} deed the label of the button that agrees, which says what will be done
 */
export async function confirmed(question, deed) {
  byId("question-yes").textContent = deed;
  byId("question-text").textContent = question;
  return (await ask("question")) === "yes";
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
