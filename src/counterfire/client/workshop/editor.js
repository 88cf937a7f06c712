// The scenario editor. It draws whatever the game describes, and knows no rule.

import { byId } from "../common/dom.js";
import { Battlefield } from "./battlefield.js";
import { Canvas } from "./canvas.js";
import { Draft } from "./draft.js";
import { drawBar, followBar } from "./editor-bar.js";
import { Forms } from "./forms.js";
import { Gestures } from "./gestures.js";
import { followKeys } from "./keyboard.js";
import { drawPanel, TEST, tabOf } from "./panel.js";
import { mountTesting } from "./testing.js";

/** @import { Edit } from "./draft.js" */
/** @import { DraftView, Fault, Tool } from "./editor-types.js" */

/** @param {string} tab */
const fragmentOf = (tab) => `#tab-${encodeURIComponent(tab.toLowerCase())}`;

export class Editor {
  tab = 0;
  /** @type {Tool | null} */
  tool = null;
  nib = "";
  /** Why the last edit on the board was refused. */
  refusal = "";
  /** @type {[DraftView | null, string]} */
  #drawn = [null, ""];

  /** @param {string} id */
  constructor(id) {
    this.draft = new Draft(id, (edited) => this.#changed(edited));
    this.canvas = new Canvas(byId("board", SVGSVGElement));
    this.gestures = new Gestures(this.canvas, this);
    this.forms = new Forms(
      (edit) => this.draft.send(edit),
      () => this.#draw(),
    );
    this.battlefield = document.getElementById("battlefield") && new Battlefield(`draft/${id}`);
    this.testing = mountTesting(byId("testing"), {
      scenario: `draft/${id}`,
      onHeat: (shapes) => (this.battlefield ?? this.canvas).showHeat(shapes),
      onApply: async (value) => {
        await this.edit({ do: "take", value });
        if (this.refusal) throw new Error(this.refusal);
      },
    });
    followKeys(this.canvas, this);
    followBar(this);
    document.addEventListener("keydown", (event) => this.#key(event));
    window.addEventListener(
      "beforeunload",
      (event) => (this.draft.waiting || this.forms.unsent) && event.preventDefault(),
    );
    this.#open();
  }

  /** The address names the tab, so that a reload or Back returns to it. */
  async #open() {
    await this.edit({ do: "look" });
    if (!this.draft.view) return;
    const named = [...byId("tabs").children].find((tab) => fragmentOf(tab.textContent ?? "") === location.hash);
    if (named instanceof HTMLElement) named.click();
    this.testing.resume(this.draft.view.revision);
  }

  get selected() {
    return this.draft.selected;
  }

  /** @type {(edit: Edit, route?: string) => Promise<void>} */
  async edit(edit, route) {
    this.refusal = await this.draft.send(edit, route);
    if (edit.do !== "look") this.forms.forget();
    const made = edit.do === "use" && this.canvas.things.find(({ path }) => path === this.selected);
    // Counters are placed by the handful. Anything else is new and wants a name or a shape.
    if (made && !made.piece && !this.refusal && !this.tool?.stays) this.tool = null;
    this.#draw();
  }

  /** @param {string} path */
  select = (path) => {
    this.draft.selected = path;
    this.tool = null;
    return this.edit({ do: "look" });
  };

  /** @param {Tool | null} tool */
  pickUp = (tool) => {
    this.tool = tool?.way === "press" ? null : tool;
    this.draft.selected = this.refusal = "";
    if (tool?.way === "press") this.edit({ do: "use", tool: tool.id, seed: Math.floor(Math.random() * 2 ** 31) });
    this.#draw();
  };

  /** @type {(event: PointerEvent, tool: Tool, picture: Element) => void} */
  carry = (event, tool, picture) => this.gestures.carry(event, tool, picture);

  /** @param {string} nib */
  useNib(nib) {
    this.nib = nib;
    this.#draw();
  }

  /** @param {number} tab */
  openTab(tab) {
    this.tab = tab;
    history.replaceState(null, "", fragmentOf(this.draft.view?.tabs[tab]?.name ?? "Test"));
    this.pickUp(null);
  }

  /** @param {Fault} fault */
  async goTo({ path, spots }) {
    const thing = this.canvas.things.find((each) => each.path === path && (each.piece || each.grip));
    const tab = this.draft.view ? tabOf(this.draft.view, path) : TEST;
    this.forms.unfoldTo(path);
    if (tab !== TEST) this.openTab(tab);
    if (thing) await this.select(path);
    const spot = spots[0] ?? thing?.at;
    if (spot) this.canvas.viewport.keepInView(spot);
    const field = spot ? null : document.getElementById(path);
    field?.closest(".settings")?.setAttribute("open", "");
    field?.scrollIntoView({ block: "center" });
  }

  /** @param {boolean} edited */
  #changed(edited) {
    if (edited) this.testing.changed(this.draft.view?.revision);
    this.#draw();
  }

  #draw() {
    const { view, selected, waiting } = this.draft;
    byId("game").setAttribute("aria-busy", `${waiting > 0}`);
    byId("game").dataset.way = this.tool?.way ?? "";
    if (!view) {
      byId("hand").textContent = this.refusal;
      return;
    }
    if (view !== this.#drawn[0] || selected !== this.#drawn[1]) this.canvas.draw(view, selected);
    this.#drawn = [view, selected];
    drawPanel(this, view);
    this.battlefield?.draw();
    drawBar(this, view);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.target instanceof Element && event.target.closest("input, textarea, select, dialog")) return;
    const [key, held] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
    if (held && (key === "z" || key === "y")) this.edit({ do: key === "y" || event.shiftKey ? "redo" : "undo" });
    else if (key === "escape") this.pickUp(null);
    else if (
      (key === "delete" || key === "backspace") &&
      this.draft.view?.selected?.removable &&
      this.selected &&
      !this.draft.waiting
    ) {
      this.edit({ do: "remove", path: this.selected });
    } else return;
    this.gestures.cancel();
    event.preventDefault();
  }
}

new Editor(byId("game").dataset.draft ?? "");
