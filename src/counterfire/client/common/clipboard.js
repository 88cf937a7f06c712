// Copying a field's text. A page that is not on HTTPS has no clipboard of its own, and a browser may block it.

/** @param {HTMLInputElement | HTMLTextAreaElement} field it is left selected, to be copied by hand if this fails */
export async function copied(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/**
 * What a Copy button does. It then says how that went.
 * @type {(field: HTMLInputElement | HTMLTextAreaElement, button: HTMLElement) => Promise<void>}
 */
export async function copyByButton(field, button) {
  button.textContent = (await copied(field)) ? "Copied" : "Now copy it";
}
