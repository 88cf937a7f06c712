// The card of what is pointed at, shown in the column beside the board, or else over a corner of the board.

import { byId } from "../common/dom.js";
import { render } from "../vendor/lit.js";
import { cardView } from "./cards.js";

/** @import { Seats } from "../players/seats.js" */
/** @import { Card } from "../server/scene-types.js" */

/** A finger points only while it is down, so its card stays for this long after. */
const TOUCH_MILLISECONDS = 3500;
const CLEARANCE_PIXELS = 70;

export class Peek {
  #element = byId("peek");
  /** @type {PointerEvent | null} */
  #pointer = null;
  #timer = 0;
  #pointing = false;
  /** The game has moved on, and the player has done nothing since. */
  #idle = false;
  /** @type {Card | null} */
  #inHand = null;

  /** @param {Seats} seats */
  constructor(seats) {
    this.seats = seats;
    const board = byId("board", SVGSVGElement);
    for (const name of /** @type {const} */ (["pointerover", "pointermove"])) {
      board.addEventListener(name, (event) => this.#follow(event), true);
    }
    board.addEventListener("keydown", () => this.#wake(), true);
    board.addEventListener("pointerleave", () => this.hide());
    new ResizeObserver(() => (this.#pointing ? this.#dock() : this.#rest())).observe(byId("card-room"));
  }

  /**
   * The card of the piece in hand stays in the column while nothing else is pointed at. A card that lies on the board
   * goes, as there is something new to see there.
   * @param {Card | null} card
   */
  keep(card) {
    this.#inHand = card;
    this.#idle = true;
    if (!this.#pointing || !this.#element.classList.contains("docked")) this.#rest();
  }

  /** @param {Card} card */
  show(card) {
    // What slides under a still pointer is not pointed at.
    if (byId("board", SVGSVGElement).hasAttribute("data-gliding")) return this.hide();
    // The open drawer shows the same card.
    if (byId("inspector").offsetParent) return this.hide();
    clearTimeout(this.#timer);
    this.#pointing = true;
    if (!this.#draw(card) && this.#idle) this.#rest();
    else if (this.#pointer) this.#follow(this.#pointer);
  }

  /** A finger's tap has begun an order, and on a phone the card would lie on what is to be chosen next. */
  giveWay() {
    if (this.#pointer?.pointerType === "touch") this.#rest();
  }

  hide() {
    clearTimeout(this.#timer);
    const delay = this.#pointer?.pointerType === "touch" ? TOUCH_MILLISECONDS : 60;
    this.#timer = setTimeout(() => this.#rest(), delay);
  }

  #wake() {
    this.#idle = false;
  }

  #rest() {
    this.#pointing = false;
    this.#element.hidden = !(this.#inHand && byId("card-room").offsetHeight && this.#draw(this.#inHand));
  }

  /**
   * Returns whether the card is in the column.
   * @param {Card} card
   */
  #draw(card) {
    render(cardView(card), this.#element);
    this.#element.className = `night ${this.seats.style(card.seat)}`;
    this.#element.hidden = false;
    return this.#dock();
  }

  #dock() {
    const { classList } = this.#element;
    const fits = () => this.#element.getBoundingClientRect().bottom < byId("card-room").getBoundingClientRect().bottom;
    classList.add("docked");
    classList.remove("brief");
    // Without its picture it may fit, and if not, it hides less of the board.
    classList.toggle("brief", !fits() && byId("card-room").offsetWidth > 0);
    return classList.toggle("docked", fits());
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    if (event !== this.#pointer && (event.type === "pointermove" || event.pointerType === "touch")) this.#wake();
    this.#pointer = event;
    const { hidden, offsetWidth, offsetHeight, classList } = this.#element;
    const stage = document.querySelector(".stage");
    if (hidden || !stage) return;
    const { x, y, right } = stage.getBoundingClientRect();
    const below = (/** @type {{x: number, y: number}} */ point) =>
      point.x - x - CLEARANCE_PIXELS < offsetWidth && point.y - y - CLEARANCE_PIXELS < offsetHeight;
    // It also makes way for the piece in hand, unless the pointer is on the other side.
    const inHand = stage.querySelector(".piece.selected .token")?.getBoundingClientRect();
    const roomAcross = right - event.x > 1.3 * offsetWidth + CLEARANCE_PIXELS;
    classList.toggle("across", below(event) || Boolean(inHand && roomAcross && below(inHand)));
  }
}
