// The people at the table: who is here, invitations, and what they ask of each other.

import { copied } from "../common/clipboard.js";
import { ask, byId, html } from "../common/dom.js";
import { tool } from "../panels/panel.js";

/** @import { Place, Position, Push, Table } from "../server/types.js" */
/** @import { Seats } from "./seats.js" */
/** @typedef {(route: "resignation" | "take-back" | "take-back/answer" | "stand-in", more?: object) => void} Send */

export class Company {
  /** @type {Required<Pick<Push, "connected" | "gone" | "present" | "watching">>} */
  #line = { connected: true, gone: false, present: [], watching: 0 };
  #drawn = "";

  /**
   * @param {Table} table
   * @param {Seats} seats
   * @param {Send} send
   */
  constructor(table, seats, send) {
    this.table = table;
    this.seats = seats;
    this.send = send;
    this.afar = table.pace !== "screen";
    byId("show-menu").onclick = () => ask("menu");
    byId("watch").replaceChildren(this.#link(table.watch, "The spectators' link"));
    this.#sure("resign", "Resign? Your side loses the game.", "resignation");
    const agreement = this.afar ? "The other players are asked first." : "Do all players agree?";
    this.#sure("take-back", `Take back your last order, and all that followed? ${agreement}`, "take-back");
  }

  /** @param {Push} push */
  hear({ connected, gone, present, watching }) {
    const known = this.#line;
    this.#line = {
      connected: connected ?? known.connected,
      gone: gone ?? known.gone,
      present: present ?? known.present,
      watching: watching ?? known.watching,
    };
  }

  /**
   * A person's name, or else their seat's.
   * @param {Position} position
   * @param {string} seat
   */
  name({ company }, seat) {
    const place = company.places[seat];
    return (place?.player === "person" && place.name) || this.seats.name(seat);
  }

  /** @param {Position} position */
  draw(position) {
    const { company, result, seat, last_played } = position;
    // Drawing anew would take the focus from a button or a link.
    const key = JSON.stringify([company, this.#line, result, seat, last_played > 0, this.#late(position)]);
    if (key === this.#drawn) return;
    this.#drawn = key;
    byId("places").replaceChildren(...Object.entries(company.places).map((own) => this.#place(position, ...own)));
    byId("watching").textContent = this.#line.watching ? `${this.#line.watching} watching now.` : "";
    byId("resign").hidden = !seat || Boolean(result);
    byId("take-back").hidden = byId("resign").hidden || !last_played;
    byId("notices").replaceChildren(...this.#notices(position));
  }

  /**
   * The other people whom the game waits for.
   * @param {Position} position
   */
  #late({ waiting }) {
    return this.afar ? waiting.filter((seat) => !this.seats.people.includes(seat)) : [];
  }

  /**
   * @param {Position} position
   * @param {string} id
   * @param {Place} place
   */
  #place(position, id, place) {
    const [own, bot] = [this.seats.people.includes(id), place.player !== "person"];
    const presence = this.#line.present.includes(id) ? "here" : "away";
    const person = place.open ? "not taken yet" : `${place.name || "a player"}, ${own ? "you" : presence}`;
    const who = bot ? `the computer (${place.player})` : own && !place.name ? "you" : person;
    const words = html("p", { class: "aim" }, html("strong", {}, this.seats.name(id)), `: ${who}`);
    const element = html("li", { class: this.seats.style(id) }, words);
    if (place.invitation) {
      const advice = html("p", { class: "kicker" }, "Send this link to a friend. The first to use it takes the seat.");
      element.append(advice, this.#link(place.invitation, `The invitation for ${this.seats.name(id)}`));
    }
    const mayChange = bot ? own : own || place.open || this.#late(position).includes(id);
    if (position.seat && !position.result && mayChange) {
      const label = bot ? "Take the seat back" : own ? "Let the computer play for me" : "Give the seat to the computer";
      element.append(tool(label, () => this.#fromMenu(() => this.send("stand-in", { at: id, computer: !bot }))));
    }
    return element;
  }

  /**
   * @param {Position} position
   * @returns {Generator<HTMLElement, void, undefined>}
   */
  *#notices(position) {
    const { company, result, seat } = position;
    if (this.#line.gone) return yield notice("This game was deleted, or this link was replaced.");
    if (!this.#line.connected) yield notice("The connection is lost. Trying again…");
    if (!seat) return yield notice("You are watching, and see only what is public.");
    if (!result && Object.values(company.places).some((place) => place.invitation && place.player === "person")) {
      yield notice(
        "A seat is still free.",
        tool("Invite", () => ask("menu"), "primary"),
      );
    }
    if (!result && company.places[seat]?.player !== "person") {
      const takeSeat = () => this.send("stand-in", { at: seat, computer: false });
      yield notice("The computer is playing for you.", tool("Take the seat back", takeSeat));
    }
    if (company.taking_back.length) yield this.#takingBack(position, seat);
    const rematch = html("button", { type: "submit", form: "rematch", class: "primary" }, "Rematch");
    if (result && document.getElementById("rematch"))
      yield notice(company.rematch ? "A rematch has been offered." : "Play again?", rematch);
  }

  /**
   * @param {Position} position
   * @param {string} seat
   */
  #takingBack(position, seat) {
    const asked = position.company.taking_back;
    const answer = (/** @type {boolean} */ agree) => () => this.send("take-back/answer", { agree });
    if (asked.includes(seat))
      return notice("Waiting for agreement to take the order back.", tool("Never mind", answer(false)));
    const question = `${this.name(position, asked[0] ?? "")} asks to take back their last order, and all that followed.`;
    return notice(question, tool("Agree", answer(true), "primary"), tool("Refuse", answer(false)));
  }

  /**
   * @param {string} id a button of the menu
   * @param {string} question
   * @param {"resignation" | "take-back"} route
   */
  #sure(id, question, route) {
    byId(id).onclick = () =>
      this.#fromMenu(async () => {
        byId("question-text").textContent = question;
        if ((await ask("question")) === "yes") this.send(route);
      });
  }

  /** @param {() => void} act */
  #fromMenu(act) {
    byId("menu", HTMLDialogElement).close();
    act();
  }

  /**
   * @param {string} secret
   * @param {string} label
   */
  #link(secret, label) {
    const field = html("input", { readonly: "", value: `${this.table.origin}/games/${secret}`, "aria-label": label });
    field.onfocus = () => field.select();
    const copy = tool("Copy", async () => {
      copy.textContent = (await copied(field)) ? "Copied" : "Now copy it";
    });
    const code = html("img", { src: `/games/${secret}/code`, alt: `${label}, as a QR code`, loading: "lazy" });
    return html("div", { class: "link" }, field, copy, html("details", {}, html("summary", {}, "QR code"), code));
  }
}

/**
 * @param {string} text
 * @param {...HTMLElement} buttons
 */
function notice(text, ...buttons) {
  return html("div", { class: "notice" }, html("span", {}, text), ...buttons);
}
