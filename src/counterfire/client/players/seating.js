// The menu of players: who has each seat and whether they are here, invitations, stand-ins, take-backs and resigning.

import { copied } from "../common/clipboard.js";
import { ask, byId, confirmed } from "../common/dom.js";
import { buttonsView } from "../panels/buttons.js";
import { html, keyed, render } from "../vendor/lit.js";
import { noticesView } from "./notices.js";

/** @import { Place, Position, Push, Table } from "../server/types.js" */
/** @import { Seats } from "./seats.js" */
/** @typedef {(route: "resignation" | "take-back" | "take-back/answer" | "stand-in", more?: object) => void} Send */

export class SeatingView {
  /** @type {Required<Pick<Push, "connected" | "gone" | "present" | "watching">>} */
  connection = { connected: true, gone: false, present: [], watching: 0 };
  /** The game is over, and nothing of it is left to act out. */
  endShown = false;

  /**
   * @param {Table} table
   * @param {Seats} seats
   * @param {Send} send
   */
  constructor(table, seats, send) {
    this.table = table;
    this.seats = seats;
    this.send = send;
    /** The players do not share one screen. */
    this.remote = table.pace !== "screen";
    this.byLink = table.pace === "link";
    byId("show-menu").onclick = () => ask("menu");
    render(this.#link(table.watch, "The spectators' link"), byId("watch"));
    const agreement = this.remote ? "The other players are asked first." : "Do all players agree?";
    const takeBack = `Take back your last order, and all that followed? ${agreement}`;
    byId("take-back").onclick = () => this.#sendIfConfirmed("take-back", takeBack, "Take it back");
    byId("resign").onclick = () =>
      this.#sendIfConfirmed("resignation", "Resign? Your side loses the game.", "Resign the game");
  }

  /** @param {Push} push */
  receive(push) {
    const { connected, gone, present, watching } = { ...this.connection, ...push };
    this.connection = { connected, gone, present, watching };
  }

  /**
   * A person's name, or else their seat's.
   * @type {(position: Position, seat: string) => string}
   */
  name({ company }, seat) {
    const place = company.places[seat];
    return (place?.player === "person" && place.name) || this.seats.name(seat);
  }

  /** @param {Position} position */
  draw(position) {
    const { company, result, seat, last_played } = position;
    const places = Object.entries(company.places).map(([id, place]) => this.#place(position, id, place));
    render(places, byId("places"));
    render(this.connection.watching ? `${this.connection.watching} watching now.` : "", byId("watching"));
    byId("resign").hidden = !seat || Boolean(result) || this.connection.gone || (this.byLink && !position.prompt);
    byId("take-back").hidden = byId("resign").hidden || !last_played || this.byLink;
    render(noticesView(this, position), byId("notices"));
  }

  /** @type {(position: Position, id: string, place: Place) => unknown} */
  #place({ seat, result, waiting, company }, id, place) {
    const [own, bot] = [this.seats.people.includes(id), place.player !== "person"];
    const presence = this.byLink ? "by link" : this.connection.present.includes(id) ? "here" : "away";
    const person = place.open ? "not taken yet" : `${place.name || "a player"}, ${own ? "you" : presence}`;
    const who = bot ? `the computer (${place.player})` : own && !place.name ? "you" : person;
    const invitation = company.challenge
      ? html`<p class="kicker">Every member sees your challenge. You can withdraw it in <a href="/#challenges">your lobby</a>.</p>`
      : html`<p class="kicker">Send this link to a friend. The first to use it takes the seat.</p>
        ${this.#link(place.invitation, `The invitation for ${this.seats.name(id)}`)}`;
    const awaited = this.remote && waiting.includes(id);
    const mayChange = seat && !result && !this.byLink && (own || (!bot && (place.open || awaited)));
    const label = bot ? "Take the seat back" : own ? "Let the computer play for me" : "Give the seat to the computer";
    // With no other person to wait for, the computer does not stop.
    const last = Object.entries(company.places).every(([other, { player }]) => other === id || player !== "person");
    const question = "Let the computer play for you? It plays on to the end, unless you take the seat back first.";
    const act = async () => {
      byId("menu", HTMLDialogElement).close();
      if (bot || !last || (await confirmed(question, "Let it play"))) this.send("stand-in", { at: id, computer: !bot });
    };
    return html`<li class=${this.seats.style(id)}>
      <p class="aim"><strong>${this.seats.name(id)}</strong>: ${who}</p>
      ${place.invitation && keyed(place.invitation, invitation)}${mayChange ? buttonsView([{ label, act }]) : ""}
    </li>`;
  }

  /** @type {(route: "resignation" | "take-back", question: string, deed: string) => Promise<void>} */
  async #sendIfConfirmed(route, question, deed) {
    byId("menu", HTMLDialogElement).close();
    if (await confirmed(question, deed)) this.send(route);
  }

  /** @type {(secret: string, label: string) => unknown} */
  #link(secret, label) {
    const select = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
    return html`<div class="link">
      <input readonly value="${this.table.origin}/games/${secret}" aria-label=${label} @focus=${select}>
      <button type="button" @click=${copyLink}>Copy</button>
      <details><summary>QR code</summary><img loading="lazy" src="/games/${secret}/code" alt="${label}, as a QR code"></details>
    </div>`;
  }
}

/** @param {{target: HTMLElement}} click on the button after a link's field */
async function copyLink({ target }) {
  const field = /** @type {HTMLInputElement} */ (target.previousElementSibling);
  target.textContent = (await copied(field)) ? "Copied" : "Now copy it";
}
