// Panning and zooming the board, by mouse, wheel, touch and keys.

import { slack } from "./dragging.js";

/** @import { Point } from "../server/scene-types.js" */

const MOST_ZOOM = 3;
/** A zoomed board pans so far past its east edge, to bring what is there out from under the zoom buttons. */
const BUTTON_PIXELS = 56;

export class Viewport {
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #dragged = 0;
  #slack = 0;

  /**
   * @param {SVGSVGElement} element
   * @param {[number, number, number, number]} bounds
   */
  constructor(element, bounds) {
    this.element = element;
    this.bounds = bounds;
    /** @type {Point} */
    this.centre = [0, 0];
    /** Pixels to a board unit. At 0 the whole board is shown, whatever the window's size. */
    this.scale = 0;
    new ResizeObserver(() => this.#apply()).observe(element);
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    // Every press starts a new gesture, even one that a piece stops from bubbling. Two fingers never make a click.
    element.addEventListener("pointerdown", (event) => (this.#dragged = event.isPrimary ? 0 : Infinity), true);
    element.addEventListener("pointerdown", (event) => this.#press(event));
    window.addEventListener("pointermove", (event) => this.#drag(event));
    window.addEventListener("pointerup", (event) => this.#pointers.delete(event.pointerId));
    window.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    // The browser sends a click at the end of a drag, which must not count.
    element.addEventListener("click", (event) => this.#dragged > this.#slack && event.stopImmediatePropagation(), true);
    // Otherwise Chromium takes a quick drag for a fling, and uses the next tap to stop it.
    const claim = (/** @type {Event} */ event) => this.#dragged > this.#slack && event.preventDefault();
    element.addEventListener("touchmove", claim, { passive: false });
    this.#apply();
  }

  get #fitting() {
    const box = this.element.getBoundingClientRect();
    return Math.min(box.width / this.bounds[2], box.height / this.bounds[3]) || 1;
  }

  get #current() {
    return Math.max(this.scale, this.#fitting);
  }

  fit() {
    this.scale = 0;
    this.#apply();
  }

  /** @param {number} scale */
  zoomAtLeast(scale) {
    if (scale > this.#current) this.zoom(scale / this.#current);
  }

  /**
   * @param {number} factor
   * @param {Point} [pixel] the point of the window that stays where it is
   */
  zoom(factor, pixel) {
    const box = this.element.getBoundingClientRect();
    const before = this.#current;
    this.scale = Math.min(MOST_ZOOM, before * factor);
    const [x, y] = pixel ? [pixel[0] - box.x - box.width / 2, pixel[1] - box.y - box.height / 2] : [0, 0];
    const shift = 1 / before - 1 / this.#current;
    this.centre = [this.centre[0] + x * shift, this.centre[1] + y * shift];
    this.#apply();
  }

  /**
   * Bring these points into view, unless one of them is in view already.
   * @param {Point[]} points
   */
  reveal(points) {
    const { x, y, width, height } = this.element.viewBox.baseVal;
    const inView = (/** @type {Point} */ [px, py]) =>
      px > x + 25 && px < x + width - 25 && py > y + 25 && py < y + height - 25;
    if (!points[0] || points.some(inView)) return;
    this.centre = points[0];
    this.#apply();
  }

  /**
   * Pan no more than it takes.
   * @param {Point} point
   */
  keepInView([x, y], pixelsFromEdge = 50) {
    const { width, height } = this.element.viewBox.baseVal;
    const edge = pixelsFromEdge / this.#current;
    const near = (/** @type {number} */ centre, to = 0, shown = 0) =>
      Math.max(to - shown / 2 + edge, Math.min(to + shown / 2 - edge, centre));
    this.centre = [near(this.centre[0], x, width), near(this.centre[1], y, height)];
    this.#apply();
  }

  /** @type {(way: Point, pixels: number) => void} */
  pan([x, y], pixels) {
    this.centre = [this.centre[0] + (x * pixels) / this.#current, this.centre[1] + (y * pixels) / this.#current];
    this.#apply();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaMode ? event.deltaY * 30 : event.deltaY;
    this.zoom(Math.exp(-pixels / 500), [event.clientX, event.clientY]);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button) return;
    this.#slack = slack(event);
    this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    const [dx, dy] = [event.clientX - last[0], event.clientY - last[1]];
    this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    this.#dragged += Math.hypot(dx, dy);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const gap = (/** @type {Point} */ [x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
      this.zoom(gap([event.clientX, event.clientY]) / gap(last), other);
    } else if (this.#dragged > this.#slack) {
      this.centre = [this.centre[0] - dx / this.#current, this.centre[1] - dy / this.#current];
      this.#apply();
    }
  }

  #apply() {
    const box = this.element.getBoundingClientRect();
    const [left, top, across, down] = this.bounds;
    const [width, height] = [box.width / this.#current, box.height / this.#current];
    const beyond = this.scale > this.#fitting ? BUTTON_PIXELS / this.#current : 0;
    this.centre = [within(this.centre[0], left, across + beyond, width), within(this.centre[1], top, down, height)];
    const corner = [this.centre[0] - width / 2, this.centre[1] - height / 2];
    this.element.setAttribute("viewBox", [...corner, width, height].join(" "));
  }
}

/**
 * Keep the window on the board or, if it is the larger, the board in its middle.
 * @param {number} centre
 * @param {number} start
 * @param {number} length
 * @param {number} shown
 */
function within(centre, start, length, shown) {
  const slack = Math.max(0, (length - shown) / 2);
  const middle = start + length / 2;
  return Math.min(middle + slack, Math.max(middle - slack, centre));
}
