// The keyboard's pointer on the board. Whatever is under it has the focus, and Enter is its click.

import { announce } from "../controls/announcer.js";
import { bearing, turns } from "./hold.js";
import { svg } from "./svg.js";

/** @import { BoardView } from "./board.js" */
/** @import { Drag, Point } from "../server/scene-types.js" */

const FINE = 1 / 5;
const TURN_DEGREES = 15;
const CROSS = "M-17 0h11M6 0h11M0-17v11M0 6v11";

export class Cursor {
  /** @type {Point} */
  at = [0, 0];
  /** Each hex to the side lies half a row up or down. This is the height that sideways steps keep close to. */
  #lane = 0;
  #placed = false;
  #steering = false;

  /**
   * @param {BoardView} board
   * @param {SVGGElement} layer
   */
  constructor(board, layer) {
    this.board = board;
    this.element = board.element;
    this.cross = layer.appendChild(svg("g", { class: "cursor" }, svg("path", { d: CROSS }), svg("path", { d: CROSS })));
    // Listeners for the focus would make each part of a drawing a stop for Tab, so this one is outside it.
    document.addEventListener("focusin", ({ target }) => {
      if (!(target instanceof SVGElement && target.matches(":focus-visible")) || this.#steering) return;
      if (target !== this.element) this.#place(this.centreOf(target));
      else if (!this.#placed) this.#place(board.viewport.centre);
    });
    const mark = () =>
      this.cross.classList.toggle("on-control", !!this.element.querySelector(".control:focus-visible"));
    for (const event of ["focusin", "focusout", "keyup"]) document.addEventListener(event, mark);
  }

  /** The controls and marked pieces on the board, with the likeliest choice first. */
  invited() {
    const marked = this.element.querySelector(".aimed") ? [".ready", ".target"] : [".target", ".ready"];
    const kinds = [".control", ...marked.map((mark) => `${mark}:not(.aimed, .selected)`), ".selected", ".aimed"];
    return [...new Set(kinds.flatMap((kind) => this.things(kind)))];
  }

  /** @returns {SVGElement[]} */
  things(kind = "") {
    return Array.from(this.element.querySelectorAll(`${kind}[role=button]`));
  }

  /**
   * @param {Point} way one of the four arrows
   * @param {boolean} fine
   */
  step(way, fine) {
    const { carried } = this.board.dragging;
    const free = carried?.drag ?? this.board.tap;
    const from = carried?.point ?? this.at;
    if (free) this.#glide(free, from, way, fine ? FINE : 1);
    else if (this.board.cells.length) this.#toCell(way);
    else this.#nearest(this.things(), (thing) => this.centreOf(thing), way)?.focus();
  }

  /** What Enter does when a piece is carried, or when there is only ground under the cursor. */
  choose() {
    if (this.board.dragging.carried) return this.board.dragging.putDown();
    const cell = this.board.cells.find(({ at }) => Math.hypot(at[0] - this.at[0], at[1] - this.at[1]) < 25);
    return cell ? this.board.chooseCell(cell) : this.board.chooseGround(this.at);
  }

  /** @type {(drag: Drag, from: Point, way: Point, share: number) => void} */
  #glide(drag, from, way, share) {
    const { carried } = this.board.dragging;
    const [left, top, width, height] = this.board.viewport.bounds;
    const within = (/** @type {number} */ value, least = 0, span = 0) => Math.max(least, Math.min(least + span, value));
    const [x, y] = [from[0] + way[0] * drag.scale * share, from[1] + way[1] * drag.scale * share];
    const turn = (way[0] + way[1]) * TURN_DEGREES * share;
    this.#place(turns(drag) ? swung(drag.pivot, from, turn) : [within(x, left, width), within(y, top, height)]);
    const inches = this.at.map((units) => (units / drag.scale).toFixed(1));
    announce(turns(drag) ? `Facing ${bearing(drag.pivot, this.at)}°` : `${inches[0]} across, ${inches[1]} down`);
    if (carried) carried.moveTo(this.at);
    else this.#focusWhatIsHere();
  }

  /** @param {Point} way */
  #toCell(way) {
    const [cell, lane] = [this.#nearest(this.board.cells, ({ at }) => at, way), this.#lane];
    if (!cell) return;
    this.#place(cell.at);
    if (way[0]) this.#lane = lane;
    announce(this.board.inspectCell(cell).title);
    this.#focusWhatIsHere();
  }

  /**
   * @template T
   * @param {T[]} candidates
   * @param {(candidate: T) => Point} placeOf
   * @param {Point} way
   */
  #nearest(candidates, placeOf, way) {
    const costs = candidates.map((candidate) => {
      const [x, y] = placeOf(candidate);
      const [dx, dy] = [x - this.at[0], y - this.at[1]];
      const [ahead, aside] = [dx * way[0] + dy * way[1], Math.abs(dx * way[1] - dy * way[0])];
      return ahead > 12 ? ahead + 1.5 * aside + Math.abs(y - this.#lane) / 10 : Infinity;
    });
    const least = Math.min(...costs);
    return least < Infinity ? candidates[costs.indexOf(least)] : undefined;
  }

  #focusWhatIsHere() {
    const { x, y } = new DOMPoint(...this.at).matrixTransform(this.element.getScreenCTM() ?? undefined);
    const here = document.elementsFromPoint(x, y).map((part) => part.closest("#board [role=button]"));
    const found = here.find((thing) => thing?.matches(".control")) ?? here.find(Boolean);
    this.#steering = true;
    (found instanceof SVGElement ? found : this.element).focus({ preventScroll: true });
    this.#steering = false;
  }

  /** @param {Point} point */
  #place(point) {
    [this.at, this.#lane, this.#placed] = [point, point[1], true];
    this.cross.setAttribute("transform", `translate(${point})`);
    this.board.viewport.keepInView(point);
  }

  /**
   * @param {SVGElement} thing
   * @returns {Point}
   */
  centreOf(thing) {
    const piece = this.board.pieces.shown.get(thing.dataset.piece ?? "")?.piece;
    if (piece) return piece.at;
    const { x, y, width, height } = thing.getBoundingClientRect();
    return this.board.dragging.pointOf({ clientX: x + width / 2, clientY: y + height / 2 });
  }
}

/** @type {(pivot: Point, point: Point, degrees: number) => Point} */
function swung(pivot, point, degrees) {
  const angle = ((bearing(pivot, point) + degrees) * Math.PI) / 180;
  const arm = Math.hypot(point[0] - pivot[0], point[1] - pivot[1]);
  return [pivot[0] + arm * Math.sin(angle), pivot[1] - arm * Math.cos(angle)];
}
