// What stands beside the board: the turn, the prompt, odds, buttons, hints and cards.

import { byId, html, whilePointedAt } from "../common/dom.js";
import { recall, remember } from "../common/preferences.js";
import { putAside } from "./aside.js";
import { cardView } from "./cards.js";
import { noteList, ruleLink } from "./rule-links.js";

/** @import { Button, Card, Odds, Offer, Refusal, Scene, Screen, Sheet } from "../server/types.js" */
/** @import { Seats } from "../players/seats.js" */

export class Panel {
  #hint = "";
  /**
   * How far each set of sheets was scrolled, by their titles, so that coming back to one keeps the place.
   * @type {Map<string, number>}
   */
  #scrolled = new Map();
  #spread = "";
  /** @type {(name: string) => void} */
  repeat = () => {};

  /**
   * @param {Seats} seats
   * @param {(offer: Offer) => void} take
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
   * @param {HTMLElement[]} tools buttons of the page's own, such as Undo
   */
  draw({ scene, odds }, prompt, speaking, tools) {
    this.#turn(scene);
    byId("order").className = `card ${this.seats.style(speaking)}`;
    byId("odds").replaceChildren(...odds.map(oddsView));
    byId("buttons").replaceChildren(...scene.buttons.map((button) => this.#button(button)), ...tools);
    byId("panels").replaceChildren(...scene.panels.map((card) => this.#card(card)));
    this.#sheets(scene.sheets);
    this.say(prompt);
    this.refuse(null);
    this.#hint = scene.hint;
    this.#showHint();
  }

  /** @param {string} prompt */
  say(prompt) {
    if (byId("prompt").textContent !== prompt) byId("prompt").textContent = prompt;
  }

  /** @param {Refusal | null} refusal */
  refuse(refusal) {
    byId("refusal").hidden = !refusal;
    if (refusal) byId("refusal").replaceChildren(refusal.reason, ...ruleLink(refusal.rule));
  }

  /** @param {Card} card */
  inspect(card) {
    byId("inspector").className = this.seats.style(card.seat);
    byId("inspector").replaceChildren(...cardView(card));
  }

  #showHint() {
    byId("hint").textContent = this.#hint;
    byId("hint").hidden = !(this.#hint && this.hints.checked);
  }

  /** @param {Scene} scene */
  #turn({ turn, seat, phases, phase }) {
    const side = html("span", { class: `side ${this.seats.style(seat)}` }, this.seats.name(seat));
    const steps = phases.map((name) => html("span", { class: "phase" }, name));
    steps[phases.indexOf(phase)]?.setAttribute("aria-current", "step");
    byId("turn").replaceChildren(html("strong", {}, turn), ...(this.seats.all.length > 1 ? [side] : []), ...steps);
  }

  /** @param {Sheet[]} sheets */
  #sheets(sheets) {
    const element = byId("sheets");
    this.#scrolled.set(this.#spread, element.scrollTop);
    this.#spread = sheets.map(({ title }) => title).join();
    element.replaceChildren(
      ...sheets.flatMap(({ title, text, cards, style }) => [
        html("h2", {}, title),
        ...(text ? [html("p", { class: "prose" }, text)] : []),
        html(
          "div",
          { class: `spread ${style}`, "data-key": title, ...(style === "track" && { tabindex: 0 }) },
          ...cards.map((card) => this.#card(card)),
        ),
      ]),
    );
    putAside();
    element.scrollTop = this.#scrolled.get(this.#spread) ?? 0;
  }

  /** @param {Card} card */
  #card(card) {
    const buttons = html("div", { class: "buttons" }, ...card.buttons.map((button) => this.#button(button)));
    const style = ["card", this.seats.style(card.seat), ...card.styles].join(" ");
    const named = { "aria-label": card.title, "data-key": card.title, tabindex: -1 };
    return html("section", { class: style, ...named }, ...cardView(card), buttons);
  }

  /** @param {Button} button */
  #button({ label, offer, note, primary, repeats, barred }) {
    const element = tool(label, () => (repeats ? this.repeat(repeats) : this.take(offer)), primary ? "primary" : "");
    element.disabled = barred;
    if (repeats) element.dataset.repeats = repeats;
    if (note) element.append(html("small", {}, note));
    whilePointedAt(element, (over) => this.showTrail(over ? offer : null));
    return element;
  }
}

/**
 * @param {string} label
 * @param {() => void} act
 */
export function tool(label, act, style = "") {
  const element = html("button", { type: "button", class: style, "data-key": label }, label);
  element.onclick = act;
  return element;
}

/** @param {Odds} odds */
function oddsView({ title, chances, notes }) {
  const shares = html("div", { class: "shares" });
  const words = html("div", { class: "chances" });
  chances.forEach(({ name, exact, percent }, index) => {
    if (!percent) return;
    shares.appendChild(html("span", { class: `share-${index}` })).style.width = `${percent}%`;
    const figure = html("strong", {}, percent < 1 ? "<1%" : `${Math.round(percent)}%`);
    // A fraction can run to dozens of digits; a long one is left to the tooltip.
    const fraction = exact.length > 11 || percent === 100 ? "" : ` (${exact})`;
    words.append(html("span", { class: `chance share-${index}`, title: exact }, figure, ` ${name}${fraction}`));
  });
  return html(
    "div",
    { class: chances.length > 4 ? "odds many" : "odds" },
    html("details", {}, html("summary", {}, title), noteList(notes)),
    shares,
    words,
  );
}
