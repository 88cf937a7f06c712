// A piece or a handle in the hand. It moves at once; what the rules say of the place comes after.

/** @import { Drag, Offer, Point } from "../server/types.js" */

/**
 * @typedef {object} Listener
 * @property {(offer: Offer) => Promise<void>} begin
 * @property {(offer: Offer, first: boolean) => Promise<() => void>} look gives a function that shows the answer
 * @property {(offer: Offer) => Promise<void>} drop
 */

/** @typedef {{element: SVGElement, drag: Drag, centre: Point, name: string}} Grip */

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
  /** The order that was in hand before has been given. */
  begun = false;
  #over = false;
  #stale = false;
  /** @type {Promise<void>} */
  #looking;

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
    this.#looking = listener.begin(drag.offer).then(() => {
      this.begun = true;
      return this.#look(this.drag.offer, true);
    });
  }

  /** @param {Point} point */
  moveTo(point) {
    this.point = point;
    this.layer.setAttribute("transform", `translate(${point[0] - this.start[0]} ${point[1] - this.start[1]})`);
    // One preview at a time, always of the newest place.
    if (this.#stale) return;
    this.#stale = true;
    this.#looking = this.#looking.then(() => {
      this.#stale = false;
      return this.#look(dropped(this.drag, this.point), false);
    });
  }

  async drop() {
    this.#over = true;
    await this.#looking;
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
  async #look(offer, first) {
    if (this.#over) return;
    const show = await this.listener.look(offer, first);
    if (!this.#over) show();
  }
}

/** @param {SVGElement} element */
function copyOf(element) {
  const copy = /** @type {SVGElement} */ (element.cloneNode(true));
  for (const name of ["data-piece", "data-key", "role", "tabindex"]) copy.removeAttribute(name);
  return copy;
}
