// The editor's forms. A field is sent as it is changed, and a refusal or a problem is shown under it.

import { listOf } from "../common/templates.js";
import { html, nothing } from "../vendor/lit.js";

/** @import { Edit } from "./draft.js" */
/** @import { Fault, Field } from "./editor-types.js" */

const TYPING_MILLISECONDS = 600;

export class Forms {
  /** @type {Fault[]} */
  faults = [];
  /** @type {Map<string, string>} what has been typed and is not yet stored, by path */
  #typed = new Map();
  /** @type {Map<string, string>} */
  #refusals = new Map();
  /** @type {Map<string, number>} */
  #timers = new Map();
  /** @type {Set<string>} the groups that are unfolded */
  #open = new Set();

  /**
   * @param {(edit: Edit) => Promise<string>} send gives the reason for a refusal
   * @param {() => void} redraw
   */
  constructor(send, redraw) {
    this.send = send;
    this.redraw = redraw;
  }

  get unsent() {
    return this.#timers.size > 0;
  }

  /** After Undo, or when paths come to name other things, what was typed and refused no longer belongs. */
  forget() {
    this.#typed.clear();
    this.#refusals.clear();
  }

  /** @param {string} path */
  unfoldTo(path) {
    path.split(".").forEach((_, depth, steps) => {
      this.#open.add(steps.slice(0, depth + 1).join("."));
    });
  }

  /** @type {(fields: Field[]) => unknown} */
  view(fields) {
    return listOf(
      fields,
      ({ path }) => path,
      (field) => (field.kind === "group" ? this.#group(field) : this.#single(field)),
    );
  }

  /**
   * A group's fields with no fold round them.
   * @param {Field} field
   */
  inside(field) {
    return field.kind === "group"
      ? [this.#complaints(field), this.view(field.fields), this.#adder(field)]
      : this.view([field]);
  }

  /** @param {Field} field */
  #group(field) {
    const { path, label, help, fields, adds, removable } = field;
    const isList = adds || fields.some((each) => each.listed || (each.removable && each.kind !== "group"));
    if (isList && !removable && !field.listed) {
      return html`<fieldset class="list" id=${path}>
        <legend>${label}</legend>${help && html`<small>${help}</small>`}${this.inside(field)}
      </fieldset>`;
    }
    const troubled = this.faults.some((fault) => `${fault.path}.`.startsWith(`${path}.`));
    const toggled = (/** @type {Event} */ { target }) =>
      this.#open[/** @type {HTMLDetailsElement} */ (target).open ? "add" : "delete"](path);
    return html`<details class="group ${troubled ? "troubled" : ""}" id=${path} .open=${this.#open.has(path)} @toggle=${toggled}>
      <summary>${label}</summary>
      ${help && html`<small>${help}</small>`}${this.inside(field)}
      <div class="buttons">
        ${field.listed && !path.endsWith(".0") ? this.#button(field, "raise", "Move up") : nothing}
        ${removable ? this.#button(field, "remove", "Remove") : nothing}
      </div>
    </details>`;
  }

  /** @param {Field} field */
  #adder(field) {
    const { path, label, adds, choices } = field;
    if (!adds) return nothing;
    const add = (/** @type {unknown} */ value) => {
      this.unfoldTo(`${path}.${field.fields.length}`);
      this.#change(path, { do: "add", path, value });
    };
    if (!choices.length)
      return html`<button type="button" aria-label="${adds}: ${label}" @click=${() => add(null)}>${adds}</button>`;
    const chosen = (/** @type {Event} */ { target }) => {
      const menu = /** @type {HTMLSelectElement} */ (target);
      add(choices[menu.selectedIndex - 1]?.[0]);
      menu.selectedIndex = 0;
    };
    return html`<select class="adder" aria-label="${adds}: ${label}" @change=${chosen}>
      <option>${adds}…</option>${choices.map(([, name]) => html`<option>${name}</option>`)}
    </select>`;
  }

  /** @param {Field} field */
  #single(field) {
    const { path, label, help, kind, listed, removable } = field;
    return html`<div class="entry ${kind} ${listed ? "listed" : ""}">
      <label for=${path} class=${listed ? "unseen" : nothing}>${label}</label>
      ${this.#control(field)}
      ${removable ? this.#button(field, "remove", "×") : nothing}
      ${help && html`<small id="${path}:help">${help}</small>`}${this.#complaints(field)}
    </div>`;
  }

  /** @param {Field} field */
  #control({ path, kind, value, choices, least, most, whole, help }) {
    const fillIn = (/** @type {unknown} */ filled) => this.#change(path, { do: "fill-in", path, value: filled });
    const [about, text] = [help ? `${path}:help` : nothing, this.#typed.get(path) ?? `${value ?? ""}`];
    const control = (/** @type {Event} */ event) => /** @type {HTMLInputElement & HTMLSelectElement} */ (event.target);
    if (kind === "menu") {
      return html`<select id=${path} aria-describedby=${about} @change=${(/** @type {Event} */ event) => fillIn(choices[control(event).selectedIndex]?.[0])}>
        ${choices.map(([each, name]) => html`<option .selected=${each === value}>${name}</option>`)}
      </select>`;
    }
    if (kind === "switch") {
      return html`<input type="checkbox" id=${path} aria-describedby=${about} .checked=${value === true}
        @change=${(/** @type {Event} */ event) => fillIn(control(event).checked)}>`;
    }
    const typed = (/** @type {Event} */ event) => {
      const now = control(event).value;
      this.#typed.set(path, now);
      clearTimeout(this.#timers.get(path));
      const store = async () => {
        this.#timers.delete(path);
        const refusal = await fillIn(now === "" ? null : kind === "number" ? Number(now) : now);
        if (!refusal && this.#typed.get(path) === now) this.#typed.delete(path);
        this.redraw();
      };
      // Half a number is another number, so one is sent only when it is whole.
      if (event.type === "change") store();
      else if (kind !== "number" && now) this.#timers.set(path, window.setTimeout(store, TYPING_MILLISECONDS));
      else this.#timers.delete(path);
      this.redraw();
    };
    if (kind === "prose") {
      return html`<textarea id=${path} rows="3" aria-describedby=${about} .value=${text} @input=${typed} @change=${typed}></textarea>`;
    }
    return html`<input id=${path} type=${kind} aria-describedby=${about} min=${least ?? nothing} max=${most ?? nothing}
      step=${whole ? nothing : "any"} autocomplete="off" .value=${text} @input=${typed} @change=${typed}>`;
  }

  /** @type {(field: Field, action: string, words: string) => unknown} */
  #button({ path, label }, action, words) {
    // A second click would act on the entry that takes this one's place.
    const press = (/** @type {MouseEvent} */ event) => event.detail > 1 || this.#change(path, { do: action, path });
    const name = `${action === "raise" ? words : "Remove"}: ${label}`;
    return html`<button type="button" class="quiet" aria-label=${name} @click=${press}>${words}</button>`;
  }

  /** @param {Field} field */
  #complaints({ path }) {
    const texts = [
      this.#refusals.get(path),
      ...this.faults.filter((fault) => fault.path === path).map(({ text }) => text),
    ];
    return texts.map((text) => (text ? html`<p class="refusal">${text}</p>` : nothing));
  }

  /** @type {(path: string, edit: Edit) => Promise<string>} */
  async #change(path, edit) {
    const refusal = await this.send(edit);
    if (edit.do !== "fill-in") this.forget();
    this.#refusals.set(path, refusal);
    this.redraw();
    return refusal;
  }
}
