// What stands round the board or over it: the turn, the prompt, odds, buttons, hints and cards.

import { byId } from "../common/dom.js";
import { forThePointer } from "../common/pointer.js";
import { recall, remember } from "../common/preferences.js";
import { listOf } from "../common/templates.js";
import { html, keyed, nothing, render } from "../vendor/lit.js";
import { arrange } from "./arranging.js";
import { putAside } from "./aside.js";
import { buttonsView } from "./buttons.js";
import { cardView, houseKey } from "./cards.js";
import { carry } from "./dropping.js";
import { keyView } from "./key.js";
import { oddsView } from "./odds.js";
import { ruleLink } from "./rule-links.js";
import { drawTopBar, scoreView } from "./top-bar.js";
import { drawTrays } from "./trays.js";

/** @import { Seats } from "../players/seats.js" */
/** @import { Budget, Button, Card, Offer, Refusal, Scene, Sheet } from "../server/scene-types.js" */
/** @import { Screen } from "../server/types.js" */
/** @import { Action } from "./buttons.js" */

/** @typedef {{pad?: HTMLElement, actions?: Action[]}} Tools the page's own controls: the dice pad, Undo and the like */

export class Panel {
  #drawings = 0;
  /** How far each set of sheets was scrolled, by their titles, so that coming back to one keeps the place. */
  #scrolled = new Map();
  #sheetTitles = "";
  /** @type {(name: string) => void} */
  repeat = () => {};

  /**
   * @param {Seats} seats
   * @param {(offer: Offer, label?: string) => void} take
   * @param {(offer: Offer | null) => void} showTrail
   */
  constructor(seats, take, showTrail) {
    this.seats = seats;
    this.take = take;
    this.showTrail = showTrail;
    byId("order").tabIndex = -1;
    for (const [id, name] of Object.entries({ sheets: "Cards", panels: "Standings" })) {
      byId(id).tabIndex = 0;
      byId(id).setAttribute("role", "region");
      byId(id).setAttribute("aria-label", name);
    }
    byId("inspector").tabIndex = 0;
    this.hints = byId("hints", HTMLInputElement);
    this.hints.checked = recall("hints") !== "off";
    this.hints.onchange = () => {
      remember("hints", this.hints.checked ? "on" : "off");
      this.#showHint();
    };
  }

  /**
   * @param {Screen} screen
   * @param {string} prompt
   * @param {string | null} speaking the seat whose colour the prompt takes
   * @param {Tools} tools
   */
  draw(screen, prompt, speaking, tools = {}) {
    this.drawStandings(screen.scene);
    this.drawOrder(screen, prompt, speaking, tools);
  }

  /**
   * While an order is acted out these are left as they were, or they would give its result away.
   * @param {Scene} scene
   */
  drawStandings(scene) {
    drawTopBar(scene, this.seats);
    drawTrays(scene.trays, this.seats);
    this.#drawControls("panels", this.#cards(scene.panels));
    hideInspectedPanel();
  }

  /** @type {(screen: Screen, prompt: string, speaking: string | null, tools: Tools) => void} */
  drawOrder({ scene, odds }, prompt, speaking, { pad, actions = [] }) {
    byId("order").className = `night ${this.seats.style(speaking)} ${odds.length > 1 ? "many-odds" : ""}`;
    render([listOf(odds, titleOf, oddsView), keyView(scene.key)], byId("odds"));
    this.#drawButtons([...scene.buttons.map((button) => this.#action(button)), ...actions], pad);
    this.#drawBudget(scene.budget);
    this.#drawSheets(scene.sheets);
    this.say(prompt);
    this.refuse(null);
    byId("hint").textContent = forThePointer(scene.hint);
    this.#showHint();
    // A button that stayed under the pointer or in focus gets no event of its own, and its trail may have changed.
    for (const button of document.querySelectorAll("[data-drawing] button:enabled:is(:hover, :focus)")) {
      button.dispatchEvent(new PointerEvent("pointerenter"));
    }
  }

  /** @type {(prompt: string, actions: Action[], hint?: string) => void} */
  offerOnly(prompt, actions, hint = "") {
    this.say(prompt);
    this.#drawButtons(actions);
    byId("hint").textContent = hint;
    byId("hint").hidden = !hint;
  }

  /**
   * The figures on show were for another place.
   * @param {string} prompt
   */
  dropForecast(prompt) {
    this.say(prompt);
    render(nothing, byId("odds"));
  }

  /** @param {Refusal | null} refusal */
  refuse(refusal) {
    byId("refusal").hidden = !refusal;
    // Each refusal gets new nodes, so that a screen reader says it again even if its words are the same.
    if (refusal) render(keyed(refusal, html`${refusal.reason}${ruleLink(refusal.rule)}`), byId("refusal"));
  }

  /** @param {Card} card */
  inspect(card) {
    byId("inspector").className = `card ${this.seats.style(card.seat)}`;
    document.querySelector("#inspector > .muted")?.remove();
    render([cardView(card), houseKey([card])], byId("inspector"));
    hideInspectedPanel();
  }

  /** @param {string} prompt */
  say(prompt) {
    if (byId("prompt").textContent !== prompt) byId("prompt").textContent = prompt;
  }

  #showHint() {
    byId("hint").hidden = !(byId("hint").textContent && this.hints.checked);
  }

  /**
   * A button keeps its element but may now give another order. The click guard tells that from `data-drawing`.
   * @type {(id: string, view: unknown) => void}
   */
  #drawControls(id, view) {
    render(view, byId(id));
    byId(id).dataset.drawing = `${++this.#drawings}`;
  }

  /** @type {(actions: Action[], pad?: HTMLElement, unfolded?: boolean) => void} */
  #drawButtons(actions, pad, unfolded = false) {
    const toggle = () => this.#drawButtons(actions, pad, !unfolded);
    this.#drawControls("buttons", arrange(actions, pad, { unfolded, toggle }));
  }

  /** @param {Sheet[]} sheets */
  #drawSheets(sheets) {
    this.#scrolled.set(this.#sheetTitles, byId("sheets").scrollTop);
    this.#sheetTitles = sheets.map(titleOf).join();
    const view = listOf(sheets, titleOf, (sheet) => this.#sheet(sheet));
    this.#drawControls("sheets", view);
    putAside();
    byId("sheets").scrollTop = this.#scrolled.get(this.#sheetTitles) ?? 0;
  }

  /** @param {Budget | null} budget */
  #drawBudget(budget) {
    byId("budget").hidden = !budget;
    if (!budget) return;
    const { left, bought } = budget;
    const list = buttonsView(bought.map((button) => this.#action(button)));
    const view = html`${left.map((purse) => scoreView(purse, this.seats))}
      <div class="buttons">${bought.length ? list : html`<span class="muted">What you buy is listed here.</span>`}</div>`;
    this.#drawControls("budget", view);
  }

  /** @param {Sheet} sheet */
  #sheet({ title, text, cards, style }) {
    const printable = style.split(" ").includes("printable");
    return html`${printable ? html`<button type="button" class="print-cards" @click=${printCards}>Print</button>` : nothing}
      <h2>${title}</h2>
      ${text && html`<p class="prose">${text}</p>`}
      ${houseKey(cards)}
      <div class="spread ${style}" data-key=${title} tabindex=${style === "track" ? 0 : nothing}>${this.#cards(cards)}</div>`;
  }

  /** @param {Card[]} cards */
  #cards(cards) {
    return listOf(cards, titleOf, (card) => {
      const style = ["card", this.seats.style(card.seat), ...card.styles].join(" ");
      // A barred drop is tried all the same, so that its refusal says why.
      const drop = (/** @type {Button} */ button) =>
        button.barred ? this.take(button.offer) : this.#action(button).act();
      return html`<section class=${style} aria-label=${card.title} data-key=${card.title} tabindex="-1"
        ?data-carried=${card.buttons.some(({ onto }) => onto)}
        @pointerdown=${(/** @type {PointerEvent} */ event) => carry(event, card.buttons, drop)}>
        ${cardView(card)}
        <div class="buttons">${buttonsView(card.buttons.map((button) => this.#action(button)))}</div>
      </section>`;
    });
  }

  /** @type {(button: Button) => Action} */
  #action(button) {
    return {
      ...button,
      act: () => (button.repeats ? this.repeat(button.repeats) : this.take(button.offer, button.label)),
      style: button.primary ? "primary" : "",
      pointAt: (over) => this.showTrail(over ? button.offer : null),
    };
  }
}

/** The page otherwise prints its log. */
function printCards() {
  byId("game").classList.add("printing-cards");
  addEventListener("afterprint", () => byId("game").classList.remove("printing-cards"), { once: true });
  print();
}

/** @param {{title: string}} part */
function titleOf({ title }) {
  return title;
}

/** A panel is not shown under an inspected card that says the same. */
function hideInspectedPanel() {
  const words = (/** @type {Element} */ card) => card.textContent?.replace(/\s/g, "");
  for (const card of byId("panels").querySelectorAll(".card")) {
    card.toggleAttribute("hidden", words(card) === words(byId("inspector")));
  }
}
