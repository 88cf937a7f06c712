// The one renderer: it draws any game's board and scene, and reports what is clicked.

import { asButton, svg, whilePointedAt } from "./dom.js";
import { Dragging, dropped } from "./dragging.js";
import { Pieces } from "./pieces.js";
import { drawn } from "./shapes.js";
import { Viewport } from "./viewport.js";

/** @import { Board, Card, Cell, Drag, Offer, Piece, Scene, Shape } from "./types.js" */
/** @import { Seats } from "./seats.js" */

/** A piece that the order is about has overlays of its own, which its reach would hide. */
const IN_HAND = ["selected", "aimed"];

export class BoardView {
  #cellChoice = "";
  /** @type {Drag | null} */
  #tap = null;

  /**
   * @param {SVGSVGElement} element
   * @param {Board} board
   * @param {Seats} seats
   * @param {(offer: Offer) => void} take
   * @param {(card: Card) => void} inspect
   */
  constructor(element, board, seats, take, inspect) {
    this.seats = seats;
    this.take = take;
    this.inspect = inspect;
    const layer = (/** @type {string} */ name) => element.appendChild(svg("g", { "data-layer": name }));
    layer("ground").append(...board.shapes.map((shape) => this.#shape(shape)));
    this.scenery = layer("scenery");
    layer("cells").append(...board.cells.map((cell) => this.#cell(cell, board.cell_outline)));
    this.reach = layer("reach").appendChild(svg("path"));
    this.under = layer("under");
    this.trail = layer("trail").appendChild(svg("path", { class: "trail" }));
    const pieces = layer("pieces");
    this.over = layer("over");
    this.effects = layer("effects");
    this.viewport = new Viewport(element, board.bounds);
    this.dragging = new Dragging(element, layer("in-hand"));
    this.pieces = new Pieces(pieces, seats, take, (piece) => this.#pointAt(piece), this.dragging);
    element.addEventListener("click", (event) => {
      if (this.#tap && event.target === element) take(dropped(this.#tap, this.dragging.pointOf(event)));
    });
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#cellChoice = scene.cell_choice;
    this.#tap = scene.tap;
    this.scenery.replaceChildren(...scene.ground.map((shape) => this.#shape(shape)));
    this.lay(this.under, scene.under);
    this.lay(this.over, scene.over);
    this.pieces.draw(scene.pieces);
    this.#pointAt(null);
  }

  /**
   * @param {SVGGElement} layer
   * @param {Shape[]} shapes
   */
  lay(layer, shapes) {
    layer.replaceChildren(...shapes.map((shape) => this.#shape(shape)));
  }

  /** @param {Offer | null} offer */
  showTrail(offer) {
    this.trail.setAttribute("d", offer?.trail ?? "");
  }

  /** @param {Piece | null} piece */
  #pointAt(piece) {
    this.showTrail(piece?.offer ?? null);
    this.reach.setAttribute("d", piece && !piece.styles.some((style) => IN_HAND.includes(style)) ? piece.reach : "");
    if (!piece) return;
    this.reach.setAttribute("class", `reach ${this.seats.style(piece.seat)}`);
    this.inspect(piece.card);
  }

  /** @param {Shape} shape */
  #shape(shape) {
    const element = drawn(shape);
    const { offer, drag } = shape;
    if (drag) this.dragging.enable(element, drag, null);
    if (offer) {
      element.classList.add("control");
      element.append(svg("title", {}, shape.title));
      asButton(element, shape.title, () => this.take(offer));
      whilePointedAt(element, (over) => this.showTrail(over ? offer : null));
      element.addEventListener("pointerenter", (event) => inspectCellBelow(/** @type {PointerEvent} */ (event)));
    }
    return element;
  }

  /**
   * @param {Cell} cell
   * @param {string} outline
   */
  #cell(cell, outline) {
    const element = svg("path", {
      class: "cell",
      d: outline,
      transform: `translate(${cell.at})`,
      "data-cell": cell.id,
    });
    element.onpointerenter = () => this.inspect(cell.card);
    element.onclick = () => {
      if (this.pieces.closeFan() || !this.#cellChoice) return;
      this.take({ choices: [this.#cellChoice.replace("{}", cell.id)], restart: false, trail: "", warning: "" });
    };
    return element;
  }
}

/** @param {PointerEvent} event */
function inspectCellBelow({ clientX, clientY }) {
  const cell = document.elementsFromPoint(clientX, clientY).find((element) => element.matches(".cell"));
  cell?.dispatchEvent(new PointerEvent("pointerenter"));
}
