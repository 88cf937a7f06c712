// "Are you sure?", on any page.

import { html } from "../vendor/lit.js";
import { ask, byId } from "./dom.js";
import { elementOf } from "./templates.js";

const DIALOG = html`<dialog id="question" aria-label="Are you sure?">
  <p id="question-text" class="prose"></p>
  <form method="dialog" class="buttons">
    <button type="submit" id="question-yes" value="yes" class="primary"></button>
    <button type="submit" value="no">Cancel</button>
  </form>
</dialog>`;

/**
 * @param {string} question
 * @param {string} deed the label of the button that agrees, which says what will be done
 */
export async function confirmed(question, deed) {
  if (!document.getElementById("question")) document.body.append(elementOf(DIALOG));
  byId("question-yes").textContent = deed;
  byId("question-text").textContent = question;
  return (await ask("question")) === "yes";
}
