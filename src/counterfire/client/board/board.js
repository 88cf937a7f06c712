// The one renderer: it draws any game's board and scene, and reports what is clicked.

import { elementOf } from "../common/templates.js";
import { offerOf } from "../server/server.js";
import { html } from "../vendor/lit.js";
import { hideWhatIsCut } from "./aside.js";
import { Cursor } from "./cursor.js";
import { Dragging } from "./dragging.js";
import { Framing } from "./framing.js";
import { dropped } from "./hold.js";
import { placeLabels, RANK } from "./labels.js";
import { Overview } from "./overview.js";
import { Pieces } from "./pieces.js";
import { arrowAlong, drawn, unveil } from "./shapes.js";
import { asButton, svg, whilePointedAt } from "./svg.js";
import { Viewport } from "./viewport.js";

/** @import { Card, Cell, Drag, Offer, Piece, Point, Scene, Shape } from "../server/scene-types.js" */
/** @import { Suggestion, Table } from "../server/types.js" */
/** @import { Placed } from "./aside.js" */
/** @import { Seats } from "../players/seats.js" */

const HANDLE_PIXELS = 20;
const CROSS_HAIRS = "m-24 0a24 24 0 1 0 48 0a24 24 0 1 0-48 0m-12 0h20m32 0h20m-36-36v20m0 32v20";

/** A piece with these styles has overlays of its own, so its reach is not drawn over them. */
const IN_HAND = ["selected", "aimed"];
/** A tap this near a control is meant for it, if the ground there offers nothing. */
const FINGER_PIXELS = 22;
/** Markers that are styled "close-set" are brought so many pixels apart, at a scale between these two. */
const CLOSE_SET = { pixels: 34, least: 0.85, most: 1.35 };

export class BoardView {
  #cellChoice = "";
  /**
   * The piece whose card is in the inspector. The card is redrawn as the piece changes.
   * @type {Piece | null}
   */
  #inspected = null;
  /** @type {Drag | null} */
  tap = null;
  /**
   * Cells that are no longer as the board has them.
   * @type {Cell[]}
   */
  #changed = [];
  /** @type {WeakMap<Element, Offer>} */
  #offers = new WeakMap();
  /** @type {Placed[]} */
  #ground = [];
  #labelsWait = false;
  #tapAgain = elementOf(html`<p class="tap-again solid" role="status">Now tap the one that you want.</p>`);

  /**
   * @param {SVGSVGElement} element
   * @param {Table} table
   * @param {Seats} seats
   * @param {(offer: Offer) => void} take
   * @param {(card: Card | null, pointedAt: boolean) => void} inspect is given null when the pointer leaves a piece
   */
  constructor(element, { board, sides }, seats, take, inspect) {
    this.element = element;
    this.sides = sides;
    this.cells = board.cells;
    this.seats = seats;
    this.take = take;
    this.inspect = inspect;
    element.setAttribute("role", "application");
    element.setAttribute("tabindex", "0");
    element.setAttribute("aria-label", "The board. N goes to the next choice, and ? lists the keys");
    const layer = (/** @type {string} */ name) =>
      element.appendChild(svg("g", { "data-layer": name, "aria-hidden": `${!/under|pieces|over/.test(name)}` }));
    // The names on top of the ground have a layer of their own, as one that holds text is repainted at every pan.
    const painted = board.shapes.findLastIndex(({ text }) => !text) + 1;
    const ground = layer("ground");
    ground.id = "board-ground";
    // The small map shows a copy, which no style of `#board` reaches.
    ground.classList.add("picture");
    ground.append(...board.shapes.slice(0, painted).map((shape) => this.#shape(shape)));
    this.scenery = layer("scenery");
    layer("names").append(...board.shapes.slice(painted).map((shape) => this.#shape(shape)));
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
    this.cursor = new Cursor(this, layer("cursor"));
    this.framing = new Framing(this);
    this.overview = new Overview(this.viewport, seats);
    this.pieces.onLaidOut = () => this.#placeLabelsSoon();
    this.viewport.onChange.push((_, atRest) => atRest && this.#placeLabelsSoon());
    document.fonts.addEventListener("loadingdone", () => this.#placeLabelsSoon());
    element.addEventListener("covered", () => this.#placeLabelsSoon());
    this.over.addEventListener("click", (event) => this.#magnify(event), true);
    pieces.addEventListener("click", (event) => this.#clickThrough(event), true);
    pieces.addEventListener("pointermove", (event) => this.#pointThrough(this.#litBelow(event)));
    pieces.addEventListener("pointerout", () => this.#pointThrough(undefined));
    element.addEventListener("pointermove", (event) => {
      if (!event.buttons && this.over.querySelector(".unveils")) unveil(this.over, this.dragging.pointOf(event));
    });
    element.addEventListener("click", (event) => this.#unveilAfter(event), true);
    element.addEventListener("click", (event) => {
      if (event.target !== element) return;
      if (this.tap) this.chooseGround(this.dragging.pointOf(event));
      else if (!this.pieces.closeFan()) nearMiss(this.cursor.invited(), event)?.dispatchEvent(new MouseEvent("click"));
    });
  }

  /** @param {Point} point */
  chooseGround(point) {
    if (this.tap) this.take(dropped(this.tap, point));
  }

  /** @param {Cell} cell */
  chooseCell(cell) {
    if (this.pieces.closeFan() || !this.#cellChoice) return;
    this.take(offerOf([this.#cellChoice.replace("{}", cell.id)]));
  }

  /** @param {Cell} cell */
  inspectCell(cell) {
    const { card } = this.#changed.find(({ id }) => id === cell.id) ?? cell;
    this.#inspected = null;
    this.inspect(card, true);
    return card;
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#tapAgain.remove();
    this.#cellChoice = scene.cell_choice;
    this.tap = scene.tap;
    this.#changed = scene.cells;
    this.#ground = scene.ground.map((shape) => ({ element: this.#shape(shape), at: shape.at }));
    this.scenery.replaceChildren(...this.#ground.map(({ element }) => element));
    this.lay(this.under, scene.under);
    this.lay(this.over, scene.over);
    this.pieces.draw(scene.pieces);
    this.overview.draw(scene.pieces);
    this.#pointAt(null);
    if (!this.#inspected) return;
    const { id, card } = this.#inspected;
    const gone = { ...card, text: "It is no longer on the board.", facts: [], symbol: "", picture: [] };
    this.inspect(scene.pieces.find((piece) => piece.id === id)?.card ?? gone, false);
  }

  /**
   * @param {SVGGElement} layer
   * @param {Shape[]} shapes
   */
  lay(layer, shapes) {
    layer.replaceChildren(...shapes.map((shape) => this.#shape(shape, layer === this.over ? RANK.order : RANK.note)));
    this.#placeLabelsSoon();
  }

  /**
   * Ring the pieces that would act, draw the ways that they would move or fire, and mark the places that are picked.
   * @param {Suggestion} suggestion
   */
  showSuggestion({ actors, ways, spots, areas }) {
    this.pieces.closeFan();
    const shown = actors.flatMap((id) => this.pieces.shown.get(id) ?? []);
    const places = shown.map(({ piece }) => piece.at);
    // Models stand too close for rings round them, so their own bases light up.
    for (const { piece, element } of shown) if (piece.size) element.classList.add("advised");
    const rings = shown
      .filter(({ piece }) => !piece.size)
      .map(({ piece: { at } }) => svg("circle", { class: "suggested solid", cx: at[0], cy: at[1], r: 42 }));
    const arrows = ways.map((way) => svg("path", { class: "suggested skirted", d: arrowAlong(way) }));
    const marks = spots.map((at) => svg("path", { class: "suggested solid", d: `M${at}${CROSS_HAIRS}` }));
    this.over.append(...rings, ...arrows, ...marks);
    this.over.prepend(...areas.map((d) => svg("path", { class: "suggested area", d })));
    this.#placeLabelsSoon();
    this.framing.show([...spots, ...places, ...ways.flat()]);
  }

  #handles() {
    return [...this.over.querySelectorAll(".handle")].flatMap((handle) => {
      const toBoard = this.over.getScreenCTM()?.inverse();
      const { x, y, width, height } = handle.getBoundingClientRect();
      const middle = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toBoard);
      const half = HANDLE_PIXELS / 2 / this.viewport.scale;
      return width ? [{ x: middle.x, y: middle.y, wide: half, high: half }] : [];
    });
  }

  /** Several parts are redrawn in a row, and the labels are placed once after them all. */
  #placeLabelsSoon() {
    if (this.#labelsWait) return;
    this.#labelsWait = true;
    queueMicrotask(() => {
      this.#labelsWait = false;
      const bodies = this.pieces.enlarge(this.viewport.scale);
      placeLabels(this.element, [...bodies, ...this.#handles()], this.viewport.scale);
      const pieces = [...this.pieces.shown.values()].map(({ element, spot }) => ({ element, at: spot }));
      hideWhatIsCut(this.viewport, [...this.#ground, ...pieces]);
    });
  }

  /** @param {Offer | null} offer */
  showTrail(offer) {
    this.trail.setAttribute("d", offer?.trail ?? "");
  }

  /**
   * The lit hex or marker under a piece. It takes the click, unless the piece is itself on offer.
   * @param {MouseEvent} event
   */
  #litBelow({ target, clientX, clientY }) {
    if (!(target instanceof Element) || this.pieces.claims(target)) return undefined;
    const parts = document.elementsFromPoint(clientX, clientY);
    return (
      parts.map((part) => part.closest(".control")).find((place) => place && this.under.contains(place)) ?? undefined
    );
  }

  /** @param {MouseEvent} event */
  #clickThrough(event) {
    if (!event.detail || !(event.target instanceof Element)) return;
    const place = this.#litBelow(event);
    const offer = place && this.#offers.get(place);
    const piece = this.pieces.pieceOf(event.target);
    if (offer) this.take(offer);
    else if (this.tap && piece && !piece.offer && !piece.drag) this.chooseGround(this.dragging.pointOf(event));
    else return;
    event.stopPropagation();
  }

  /**
   * A finger cannot point, so its tap unveils. That waits, or the same tap could land on what it brings to light.
   * @param {MouseEvent} event
   */
  #unveilAfter(event) {
    const point = this.dragging.pointOf(event);
    if (event.detail && this.over.querySelector(".unveils")) setTimeout(() => unveil(this.over, point));
  }

  /**
   * A finger cannot tell close-set markers apart from afar, so its first tap on one brings them near.
   * @param {MouseEvent} event
   */
  #magnify(event) {
    const crowded = event.target instanceof Element && event.target.closest(".close-set");
    if (!crowded || !event.detail || !matchMedia("(pointer: coarse)").matches) return;
    const needed = CLOSE_SET.pixels / usualGap([...this.over.querySelectorAll(".close-set")]);
    const scale = Math.max(CLOSE_SET.least, Math.min(CLOSE_SET.most, needed));
    if (this.viewport.scale > scale - 0.01) return;
    event.stopPropagation();
    this.element.after(this.#tapAgain);
    this.framing.magnify(this.dragging.pointOf(event), scale);
  }

  /** @param {Element | undefined} place */
  #pointThrough(place) {
    this.under.querySelector(".pointed")?.classList.remove("pointed");
    place?.classList.add("pointed");
    if (place) this.showTrail(this.#offers.get(place) ?? null);
  }

  /** @param {Piece | null} piece */
  #pointAt(piece) {
    this.showTrail(piece?.offer ?? null);
    this.reach.setAttribute("d", piece && !piece.styles.some((style) => IN_HAND.includes(style)) ? piece.reach : "");
    if (!piece) return this.inspect(null, true);
    this.reach.setAttribute("class", `reach ${this.seats.style(piece.seat)}`);
    this.#inspected = piece;
    this.inspect(cardOf(piece), true);
  }

  /** @type {(shape: Shape, rank?: number) => SVGElement} */
  #shape(shape, rank) {
    const element = drawn(shape, rank);
    const { offer, drag } = shape;
    if (drag) this.dragging.enable(element, drag, shape.at, "");
    if (offer || drag) {
      const title = shape.title || "Turn it";
      element.dataset.key = title;
      asButton(element, title, () => (offer ? this.take(offer) : this.dragging.pickUp(element)));
    }
    if (offer) {
      element.classList.add("control");
      this.#offers.set(element, offer);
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
    element.onpointerenter = () => this.inspectCell(cell);
    element.onclick = () => this.chooseCell(cell);
    return element;
  }
}

/**
 * How far the middling marker is from its nearest neighbour, in board units.
 * @param {Element[]} markers
 */
function usualGap(markers) {
  const places = markers.map((marker) => /** @type {SVGGElement} */ (marker).transform.baseVal.getItem(0).matrix);
  const gaps = places.map(({ e, f }) => Math.min(...places.map((to) => Math.hypot(to.e - e, to.f - f) || Infinity)));
  return gaps.sort((one, other) => one - other)[gaps.length >> 1] ?? Infinity;
}

/** @type {(controls: SVGElement[], event: MouseEvent) => SVGElement | undefined} */
function nearMiss(controls, event) {
  if (!(event instanceof PointerEvent) || event.pointerType !== "touch") return undefined;
  const gaps = controls.map((control) => {
    if (getComputedStyle(control).pointerEvents === "none") return Infinity;
    const { x, y, width, height } = control.getBoundingClientRect();
    return Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
  });
  return controls[gaps.indexOf(Math.min(FINGER_PIXELS, ...gaps))];
}

/** @param {Piece} piece */
export function cardOf({ card, symbol }) {
  return { ...card, symbol: card.symbol || symbol };
}

/** @param {PointerEvent} event */
function inspectCellBelow({ clientX, clientY, pointerType }) {
  if (pointerType === "touch") return;
  const cell = document.elementsFromPoint(clientX, clientY).find((element) => element.matches(".cell"));
  cell?.dispatchEvent(new PointerEvent("pointerenter"));
}
