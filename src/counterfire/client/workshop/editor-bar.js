// The bar above the editor: Undo and Redo, whether the work is kept, and the ways to play, share and print it.

import { ask, byId } from "../common/dom.js";
import { html, render } from "../vendor/lit.js";

/** @import { Editor } from "./editor.js" */
/** @import { DraftView } from "./editor-types.js" */

const ZOOM = 1.4;

/** @param {Editor} editor */
export function followBar(editor) {
  const { viewport } = editor.canvas;
  byId("zoom-in").onclick = () => viewport.zoom(ZOOM);
  byId("zoom-out").onclick = () => viewport.zoom(1 / ZOOM);
  byId("zoom-fit").onclick = () => viewport.fit();
  for (const action of ["undo", "redo"]) byId(action).onclick = () => editor.edit({ do: action });
  for (const name of ["play", "finish"]) {
    byId(`show-${name}`).onclick = async () => {
      await editor.draft.settled();
      byId("packed").replaceChildren();
      await ask(editor.draft.view?.seats.length ? name : "unready");
    };
  }
  byId("pack").addEventListener("click", () => byId("packed").replaceChildren("Look for it among your downloads."));
  byId("save").onclick = async () => {
    await editor.edit({ do: "look" }, "/save");
    byId("not-saved").textContent = editor.refusal;
  };
}

/** @type {(editor: Editor, view: DraftView) => void} */
export function drawBar({ draft, forms }, { title, can_undo, can_redo, saved_as, seats, faults }) {
  byId("name").textContent = title;
  document.title = `${title} · Counterfire`;
  const kept = saved_as ? "In your lobby" : "Draft kept";
  const busy = draft.unanswered ? "Not kept yet: Counterfire is not answering" : "Keeping…";
  byId("kept").textContent = draft.waiting || forms.unsent ? busy : kept;
  byId("kept").classList.toggle("troubled", draft.unanswered);
  byId("undo", HTMLButtonElement).disabled = !can_undo;
  byId("redo", HTMLButtonElement).disabled = !can_redo;
  byId("save").hidden = Boolean(saved_as);
  byId("saved").hidden = !saved_as;
  byId("saved-link", HTMLAnchorElement).href = `/#${encodeURI(saved_as)}`;
  byId("against").hidden = seats.length < 2;
  byId("opponent", HTMLSelectElement).disabled = seats.length < 2;
  const seat = (
    /** @type {DraftView["seats"][0]} */ { id, name, aim },
    /** @type {number} */ number,
  ) => html`<label class="seat seat-${number}">
    <input type="radio" name="seat" value=${id} ?checked=${!number}> <strong>${name}</strong> <span>${aim}</span></label>`;
  render(seats.map(seat), byId("seats"));
  render(
    faults.map(({ about, text }) => html`<li>${about && html`<b>${about}:</b>`} ${text}</li>`),
    byId("still-to-do"),
  );
}
