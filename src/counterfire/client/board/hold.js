// A piece or a handle that is being moved. It follows the pointer at once, and the server's preview comes later.

import { encloses } from "./svg.js";

/** @import { Drag, Offer, Point } from "../server/scene-types.js" */

/**
 * @typedef {object} Listener
 * @property {(offer: Offer) => Promise<void>} begin
 * @property {(offer: Offer, first: boolean) => Promise<() => void>} preview gives a function that shows the answer
 * @property {(offer: Offer) => Promise<void>} drop
 */

/** @typedef {{element: SVGElement, drag: Drag, centre: Point, name: string}} Grip */

const [OVERSHOOT_INCHES, STEP_INCHES] = [0.4, 0.02];

/**
 * Degrees clockwise from north.
 * @type {(from: Point, to: Point) => number}
 */
export function bearing(from, [x, y]) {
  return (Math.round((Math.atan2(x - from[0], from[1] - y) * 180) / Math.PI) + 360) % 360;
}

/** @param {Drag} drag */
export function turns(drag) {
  return drag.drop.includes("{angle}");
}

/**
 * The offer that a drop at this point of the board makes.
 * @param {Drag} drag
 * @param {Point} point
 * @returns {Offer}
 */
export function dropped({ drop, scale, offer, pivot }, [x, y]) {
  const inches = (/** @type {number} */ units) => `${Math.max(0, Math.round((100 * units) / scale) / 100)}`;
  const angle = `${bearing(pivot, [x, y])}`;
  const choice = drop.replace("{x}", inches(x)).replace("{y}", inches(y)).replace("{angle}", angle);
  return { ...offer, choices: [...offer.choices, choice] };
}

export class Hold {
  /** Any earlier order that this move settles has been sent. */
  begun = false;
  #over = false;
  #stale = false;
  /** @type {Promise<void>} */
  #previewing;

  /**
   * @param {Grip} grip
   * @param {SVGGElement} layer
   * @param {Listener} listener
   */
  constructor({ element, drag, centre }, layer, listener) {
    this.layer = layer;
    this.listener = listener;
    this.drag = { ...drag, offer: { ...drag.offer, settle: [] } };
    this.start = centre;
    this.point = centre;
    layer.removeAttribute("transform");
    layer.replaceChildren(copyOf(element));
    this.#previewing = listener.begin(drag.offer).then(() => {
      this.begun = true;
      return this.#preview(this.drag.offer, true);
    });
  }

  /** @param {Point} pointer */
  moveTo(pointer) {
    const range = turns(this.drag) ? null : this.layer.ownerSVGElement?.querySelector('[data-layer="under"] > .range');
    const point = range instanceof SVGPathElement ? stopped(range, this.start, pointer, this.drag.scale) : pointer;
    this.point = point;
    this.layer.setAttribute("transform", `translate(${point[0] - this.start[0]} ${point[1] - this.start[1]})`);
    // One preview at a time, always of the newest place.
    if (this.#stale) return;
    this.#stale = true;
    this.#previewing = this.#previewing.then(() => {
      this.#stale = false;
      return this.#preview(dropped(this.drag, this.point), false);
    });
  }

  async drop() {
    this.#over = true;
    await this.#previewing;
    // The copy stays until the board has the real one, unless something else was picked up meanwhile.
    const copy = this.layer.firstChild;
    await this.listener.drop(dropped(this.drag, this.point));
    if (this.layer.firstChild === copy) this.letGo();
  }

  letGo() {
    this.#over = true;
    this.layer.replaceChildren();
    this.layer.classList.remove("refused");
  }

  /** @type {(offer: Offer, first: boolean) => Promise<void>} */
  async #preview(offer, first) {
    if (this.#over) return;
    const show = await this.listener.preview(offer, first);
    if (!this.#over) show();
  }
}

/**
 * A piece that is dragged just past the limit of its range stops at it.
 * @type {(range: SVGPathElement, start: Point, pointer: Point, inch: number) => Point}
 */
function stopped(range, start, pointer, inch) {
  const far = Math.hypot(pointer[0] - start[0], pointer[1] - start[1]) / inch;
  /** @type {(inches: number) => Point} */
  const back = (inches) => [
    pointer[0] + ((start[0] - pointer[0]) * inches) / far,
    pointer[1] + ((start[1] - pointer[1]) * inches) / far,
  ];
  if (far <= OVERSHOOT_INCHES || encloses(range, pointer)) return pointer;
  for (let inches = STEP_INCHES; inches < OVERSHOOT_INCHES; inches += STEP_INCHES) {
    // One step more, as a drop is rounded.
    if (encloses(range, back(inches))) return back(inches + STEP_INCHES);
  }
  return pointer;
}

/** @param {SVGElement} element */
function copyOf(element) {
  const copy = /** @type {SVGElement} */ (element.cloneNode(true));
  for (const name of ["data-piece", "data-key", "role", "tabindex", "aria-disabled"]) copy.removeAttribute(name);
  // In hand it shows where it would truly stand.
  copy.style.translate = "";
  return copy;
}
