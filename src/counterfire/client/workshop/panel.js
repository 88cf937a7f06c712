// What is beside and below the editor's board: the tabs, the selected thing's form, the problems and the tool in hand.

import { byId } from "../common/dom.js";
import { forThePointer } from "../common/pointer.js";
import { html, keyed, nothing, render } from "../vendor/lit.js";
import { placedView, shelvesView } from "./shelves.js";

/** @import { Editor } from "./editor.js" */
/** @import { DraftView, Fault, Field, Tab, Thing } from "./editor-types.js" */

export const TEST = -1;

/** @type {(path: string, holder: string) => boolean} */
const within = (path, holder) => `${path}.`.startsWith(`${holder}.`);

/** @type {(editor: Editor, view: DraftView) => void} */
export function drawPanel(editor, view) {
  const tab = view.tabs[editor.tab];
  const selected = view.selected?.path === editor.selected && !editor.tool ? view.selected : null;
  editor.forms.faults = view.faults;
  render(tabsView(editor, view), byId("tabs"));
  byId("testing").hidden = Boolean(tab || selected);
  byId("page").hidden = !tab && !selected;
  const shown = selected ? selectedView(editor, selected) : tab && tabView(editor, view, tab);
  render(keyed(selected ? "selected" : editor.tab, html`<div class="scroller">${shown}</div>`), byId("page"));
  render(faultsView(editor, view), byId("faults"));
  render(handView(editor), byId("hand"));
}

/**
 * The number of the tab that has this field or thing.
 * @type {(view: DraftView, path: string) => number}
 */
export function tabOf({ tabs }, path) {
  return tabs.findIndex(({ fields, lists }) =>
    [...fields.map((field) => field.path), ...lists].some((holder) => within(path, holder)),
  );
}

/** @type {(editor: Editor, view: DraftView) => unknown} */
function tabsView(editor, view) {
  const troubled = view.faults.map(({ path }) => tabOf(view, path));
  const button = (/** @type {string} */ name, /** @type {number} */ number) => html`<button type="button"
    class=${number !== TEST && troubled.includes(number) ? "troubled" : nothing} aria-current=${editor.tab === number}
    @click=${() => editor.openTab(number)}>${name}</button>`;
  const tabs = view.tabs.map(({ name }, number) => button(name, number));
  return byId("testing").hasAttribute("data-closed") ? tabs : [...tabs, button("Test", TEST)];
}

/** @type {(editor: Editor, view: DraftView, tab: Tab) => unknown} */
function tabView(editor, { things, colours }, { text, fold, seat, shelves, lists, fields, builder }) {
  const listed = (/** @type {Thing} */ { path }) => lists.some((holder) => within(path, holder));
  const [first] = fields;
  const form = first && !fields[1] && first.kind === "group" ? editor.forms.inside(first) : editor.forms.view(fields);
  return html`<div class=${seat ? `seat-${colours.indexOf(seat)}` : nothing}>
    ${text && html`<p class="muted">${text}</p>`}
    ${fold && html`<details class="settings"><summary>${fold}</summary><div class="form">${form}</div></details>`}
    ${placedView(things.filter(listed), editor)}${shelvesView(shelves, editor)}
    ${fold ? nothing : html`<div class="form">${form}</div>`}
    ${
      builder &&
      html`<p class="builder"><a class="button" href=${byId("game").dataset.builder}>${builder}</a>
      <small class="muted">Your draft is kept in the Workshop. A force that you save is then offered here.</small></p>`
    }
  </div>`;
}

/** @type {(editor: Editor, field: Field) => unknown} */
function selectedView(editor, field) {
  const act = (/** @type {string} */ action) => (/** @type {MouseEvent} */ event) =>
    event.detail > 1 || editor.edit({ do: action, path: field.path });
  return html`<h2>${field.label}</h2>
    <div class="buttons">
      <button type="button" @click=${() => editor.select("")}>Back</button>
      ${field.listed && field.removable ? html`<button type="button" @click=${act("duplicate")}>Add another</button>` : nothing}
      ${field.removable ? html`<button type="button" @click=${act("remove")}>Remove</button>` : nothing}
    </div>
    <div class="form">${editor.forms.inside(field)}</div>`;
}

/** @type {(editor: Editor, view: DraftView) => unknown} */
function faultsView(editor, { faults, seats }) {
  if (!faults.length) return html`<p class="sound">Ready to play.</p>`;
  const item = (/** @type {Fault} */ fault) => html`<li><button type="button" @click=${() => editor.goTo(fault)}>
    ${fault.about && html`<b>${fault.about}:</b>`} ${fault.text}</button></li>`;
  return html`<h2>${seats.length ? "It can be played, but look at this" : "To do before it can be played"}</h2>
    <ul>${faults.map(item)}</ul>`;
}

/** @param {Editor} editor */
function usualHint(editor) {
  if (editor.battlefield && editor.tab === TEST) return "Open another tab to go on editing.";
  if (!editor.draft.view?.tabs.some((tab) => tab.shelves.length))
    return "This game has no drawing tools. Change the scenario in the tabs.";
  return "Pick a tool, or click anything on the board to change it. Drag it to move it.";
}

/** @param {Editor} editor */
function handView(editor) {
  const { tool, refusal } = editor;
  const said = refusal ? html`<p class="refused" role="alert">${refusal}</p>` : nothing;
  const hint = editor.canvas.things.find(({ path }) => path === editor.selected)?.hint;
  if (!tool) return refusal ? said : html`<p>${forThePointer(hint || usualHint(editor))}</p>`;
  const current = tool.nibs.find(({ id }) => id === editor.nib) ?? tool.nibs[0];
  const nibs = tool.nibs.map(
    (nib) =>
      html`<button type="button" aria-pressed=${nib === current} @click=${() => editor.useNib(nib.id)}>${nib.name}</button>`,
  );
  return html`${refusal ? said : html`<p><b>${tool.name}.</b> ${forThePointer(tool.hint)}</p>`}
    <div class="buttons">${nibs[1] ? nibs : nothing}<button type="button" @click=${() => editor.pickUp(null)}>Put it down</button></div>`;
}
