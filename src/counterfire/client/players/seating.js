// The menu of players: who has each seat and whether they are here, invitations, stand-ins, take-backs and resigning.

import { copyByButton } from "../common/clipboard.js";
import { ask, byId } from "../common/dom.js";
import { confirmed } from "../common/question.js";
import { buttonsView } from "../panels/buttons.js";
import { html, keyed, render } from "../vendor/lit.js";
import { JOIN_REMATCH, noticesView } from "./notices.js";

/** @import { Place, Position, Push, Table } from "../server/types.js" */
/** @import { Seats } from "./seats.js" */
/** @typedef {(route: "resignation" | "take-back" | "take-back/answer" | "stand-in", more?: object) => void} Send */

export class SeatingView {
  /** @type {Required<Pick<Push, "connected" | "gone" | "present" | "watching">>} */
  connection = { connected: true, gone: false, present: [], watching: 0 };
  /** The game is over, and nothing of it is left to act out. */
  endShown = false;
  /**
   * The last person at the table has handed their seat over. The server would finish the game at once, so instead this
   * page has the computer give one order at a time, and only while it is open.
   */
  watchingStandIn = false;
  onStandIn = () => {};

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
    byId("notices").classList.toggle("asking", company.taking_back.length > 0 || company.rematch);
    const again = document.querySelector("#ending [form=rematch]");
    if (again && company.rematch) again.textContent = JOIN_REMATCH;
  }

  /** @type {(position: Position, seat: string, computer: boolean) => void} */
  handOver(position, seat, computer) {
    const last = Object.entries(position.company.places).every(
      ([id, { player }]) => (id === seat) === (player === "person"),
    );
    if (!last) return this.send("stand-in", { at: seat, computer });
    this.watchingStandIn = computer;
    this.draw(position);
    this.onStandIn();
  }

  /** @type {(position: Position, id: string, place: Place) => unknown} */
  #place(position, id, place) {
    const { seat, result, waiting, company } = position;
    const [own, bot] = [this.seats.people.includes(id), place.player !== "person"];
    const handedOver = bot || this.watchingStandIn;
    const presence = this.byLink ? "by link" : this.connection.present.includes(id) ? "here" : "away";
    const person = place.open ? "not taken yet" : `${place.name || "a player"}, ${own ? "you" : presence}`;
    const who = bot ? "the computer" : own && !place.name ? "you" : person;
    const invitation = company.challenge
      ? html`<p class="kicker">Every member sees your challenge. You can withdraw it in <a href="/#challenges">your lobby</a>.</p>`
      : html`<p class="kicker">Send this link to a friend. The first to use it takes the seat.</p>
        ${this.#link(place.invitation, `The invitation for ${this.seats.name(id)}`)}`;
    const awaited = this.remote && waiting.includes(id);
    const mayChange = seat && !result && !this.byLink && (own || (!bot && (place.open || awaited)));
    const label = handedOver
      ? "Take the seat back"
      : own
        ? "Let the computer play for me"
        : "Give the seat to the computer";
    const act = () => {
      byId("menu", HTMLDialogElement).close();
      this.handOver(position, id, !handedOver);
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
function copyLink({ target }) {
  return copyByButton(/** @type {HTMLInputElement} */ (target.previousElementSibling), target);
}
