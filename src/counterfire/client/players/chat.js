// The players' chat. What has not been read is counted on its button, and the latest is shown beside the board.

import { ask, byId } from "../common/dom.js";
import { recall, remember } from "../common/preferences.js";
import { listOf } from "../common/templates.js";
import { Refused } from "../server/server.js";
import { html, render } from "../vendor/lit.js";

/** @import { Message } from "../server/types.js" */
/** @import { Seats } from "./seats.js" */
/** @import { Server } from "../server/server.js" */

export class Chat {
  /** @type {Message[]} */
  #messages = [];

  /**
   * @param {Server} server
   * @param {Seats} seats
   */
  constructor(server, seats) {
    this.server = server;
    this.seats = seats;
    this.dialog = byId("chat", HTMLDialogElement);
    byId("show-chat").onclick = byId("said").onclick = () => {
      ask("chat");
      this.#markRead();
    };
    byId("chat-form").onsubmit = (event) => {
      event.preventDefault();
      this.#send(byId("chat-text", HTMLInputElement));
    };
  }

  /** @param {Message[]} messages */
  receive(messages) {
    // After a restore, a number may belong to another message, so the time is part of its name.
    const lines = listOf(
      messages,
      ({ number, when }) => `${number} ${when}`,
      (message) => this.#line(message),
    );
    render(lines, byId("messages"));
    this.#messages = messages;
    // A player who has just joined need not be alerted to the note that says so.
    const justJoined = recall(this.#key) === null && messages.every(({ seat }) => !seat);
    if (this.dialog.open || justJoined) this.#markRead();
    else this.#showUnread();
  }

  /** @param {HTMLInputElement} field */
  async #send(field) {
    const text = field.value.trim();
    field.value = "";
    try {
      if (text) await this.server.say(text);
      byId("chat-refusal").hidden = true;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      field.value ||= text;
      Object.assign(byId("chat-refusal"), { hidden: false, textContent: error.message });
    }
  }

  #markRead() {
    remember(this.#key, `${this.#messages.at(-1)?.when ?? 0}`);
    byId("messages").scrollTop = byId("messages").scrollHeight;
    this.#showUnread();
  }

  #showUnread() {
    const read = Number(recall(this.#key));
    const unread = this.#messages.filter(({ when, seat }) => when > read && !this.seats.people.includes(seat));
    const last = unread.at(-1);
    byId("unread").textContent = last ? ` (${unread.length})` : "";
    byId("said").hidden = !last;
    byId("said").classList.toggle("note", !last?.seat);
    if (last) byId("said").textContent = last.seat ? `${this.#name(last.seat)}: ${last.text}` : last.text;
  }

  get #key() {
    return `read ${this.server.root}`;
  }

  /** @param {string} seat */
  #name(seat) {
    return this.server.latest?.company.places[seat]?.name || this.seats.name(seat);
  }

  /** @param {Message} message */
  #line({ seat, text, when }) {
    const time = new Date(when * 1000).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    const words = seat ? html`<strong><bdi>${this.#name(seat)}</bdi>: </strong>${text}` : html`<em>${text}</em>`;
    return html`<div class="line ${this.seats.style(seat)}">${words} <small class="muted">${time}</small></div>`;
  }
}
