// Panning and zooming the board: by mouse, wheel, touch and keys, and by the page itself, to follow the game.
//
// A new `viewBox` has the whole board painted again. So while the view is on the move, the picture that was last painted
// is slid and stretched instead, and the board is painted when it comes to rest. The board's parent must clip it.

import { slack } from "./dragging.js";
import { reducedMotion, slide } from "./svg.js";

/** @import { Point } from "../server/scene-types.js" */

const MOST_ZOOM = 3;
/** From this many pixels to a board unit, the print on counters and maps is large enough to read. */
const NEAR = 0.92;
/** Below this scale, as with a whole map on a phone, there is room for few words. */
const DISTANT = 0.44;
/** The board pans so far past its edges, to bring what is there out from under the buttons that lie on it. */
const BEYOND_PIXELS = 60;
const GLIDE_MILLISECONDS = 260;
const SETTLE_MILLISECONDS = 200;
/** The picture is stretched or shrunk by no more than this before the board is painted again. */
const MOST_STRETCH = 1.7;

export class Viewport {
  /** @type {Point} */
  centre = [0, 0];
  /** Pixels to a board unit. */
  scale = 0;
  /** The player has zoomed, so the page only pans. */
  zoomedByHand = false;
  /** The view is laid out in no more than this many pixels of the window's height. What is below them is extra. */
  steadyHeight = Infinity;
  /** @type {((zoomed: boolean, atRest: boolean) => void)[]} */
  onChange = [];
  /** The player has panned or zoomed. */
  onHand = () => {};
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #dragged = 0;
  #slack = 0;
  /** @type {Point} the window's width and steady height */
  size = [0, 0];
  #height = 0;
  #painted = { x: 0, y: 0, scale: 0 };
  /** @type {Point} how far the picture has been slid */
  #slid = [0, 0];
  /** @type {Animation | null} */
  #sliding = null;
  /** @type {{centre: Point, scale: number} | null} */
  #glidingTo = null;
  #settling = 0;
  #wheeling = 0;

  /**
   * @param {SVGSVGElement} element
   * @param {[number, number, number, number]} bounds
   */
  constructor(element, bounds) {
    this.element = element;
    this.bounds = bounds;
    Object.assign(element.style, { transformOrigin: "0 0", willChange: "transform" });
    new ResizeObserver(() => this.#resize()).observe(element);
    // A picture that is shrunk for the moment leaves some of its parent bare.
    const wheel = (/** @type {WheelEvent} */ event) =>
      (event.target === element.parentElement || event.composedPath().includes(element)) && this.#wheel(event);
    element.parentElement?.addEventListener("wheel", wheel, { passive: false });
    // Every press starts a new gesture, even one that a piece stops from bubbling. Two fingers never make a click.
    const begin = (/** @type {PointerEvent} */ event) => {
      this.#dragged = event.isPrimary ? 0 : Infinity;
      this.#stop();
      this.#rest();
    };
    element.addEventListener("pointerdown", begin, true);
    element.addEventListener("pointerdown", (event) => this.#press(event));
    window.addEventListener("pointermove", (event) => this.#drag(event));
    window.addEventListener("pointerup", (event) => this.#release(event));
    window.addEventListener("pointercancel", (event) => this.#release(event));
    // The browser sends a click at the end of a drag, which must not count.
    element.addEventListener("click", (event) => this.#dragged > this.#slack && event.stopImmediatePropagation(), true);
    // Otherwise Chromium takes a quick drag for a fling, and uses the next tap to stop it.
    const claim = (/** @type {Event} */ event) => this.#dragged > this.#slack && event.preventDefault();
    element.addEventListener("touchmove", claim, { passive: false });
    this.#resize();
  }

  /** What the window shows, in board units. */
  get view() {
    const [[width, steady], { centre, scale }] = [this.size, this];
    return new DOMRect(
      centre[0] - width / 2 / scale,
      centre[1] - steady / 2 / scale,
      width / scale,
      this.#height / scale,
    );
  }

  /** Where the window is on the page. */
  get frame() {
    const { x, y } = this.element.getBoundingClientRect();
    return new DOMRect(x - this.#slid[0], y - this.#slid[1], this.size[0], this.#height);
  }

  /** Where the view will come to rest. */
  get destination() {
    return this.#glidingTo ?? { centre: this.centre, scale: this.scale };
  }

  /** The scale at which the whole board is shown. */
  get fitting() {
    return this.scaleFor([this.bounds[2], this.bounds[3]], 0);
  }

  /**
   * The scale at which something of this width and height just fits the window.
   * @type {(size: Point, marginPixels: number) => number}
   */
  scaleFor([width, height], marginPixels) {
    return Math.min((this.size[0] - 2 * marginPixels) / width, (this.size[1] - 2 * marginPixels) / height) || 1;
  }

  /** @type {(point: Point, marginPixels: number) => boolean} */
  shows(point, marginPixels) {
    const clear = (/** @type {0 | 1} */ axis) =>
      Math.abs(point[axis] - this.centre[axis]) * this.scale <= this.size[axis] / 2 - marginPixels;
    return clear(0) && clear(1);
  }

  fit() {
    this.zoomedByHand = true;
    this.onHand();
    const [left, top, across, down] = this.bounds;
    return this.glideTo([left + across / 2, top + down / 2], this.fitting);
  }

  /**
   * @param {number} factor
   * @param {Point} [pixel] the point of the window that stays where it is
   */
  zoom(factor, pixel) {
    const [{ frame, size }, scale] = [this, this.#allowed(this.scale * factor)];
    const [x, y] = pixel ? [pixel[0] - frame.x - size[0] / 2, pixel[1] - frame.y - size[1] / 2] : [0, 0];
    const shift = 1 / this.scale - 1 / scale;
    this.zoomedByHand = true;
    this.onHand();
    this.jumpTo([this.centre[0] + x * shift, this.centre[1] + y * shift], scale);
  }

  /**
   * The centre nearest to `from` at which all these points are shown, or else their middle.
   * @type {(points: Point[], marginPixels: number, scale?: number, from?: Point) => Point}
   */
  centreFor(points, marginPixels, scale = this.scale, from = this.centre) {
    const along = (/** @type {0 | 1} */ axis) => {
      const [places, half] = [points.map((point) => point[axis]), (this.size[axis] / 2 - marginPixels) / scale];
      const [least, most] = [Math.max(...places) - half, Math.min(...places) + half];
      return least > most ? (least + most) / 2 : Math.max(least, Math.min(most, from[axis]));
    };
    return [along(0), along(1)];
  }

  /** @param {Point} point */
  keepInView(point) {
    if (!this.shows(point, 50)) this.jumpTo(this.centreFor([point], 50));
  }

  /** @type {(way: Point, pixels: number) => void} */
  pan([x, y], pixels) {
    this.onHand();
    this.jumpTo([this.centre[0] + (x * pixels) / this.scale, this.centre[1] + (y * pixels) / this.scale]);
  }

  /** @type {(centre: Point, scale?: number) => void} */
  jumpTo(centre, scale = this.scale) {
    this.#stop();
    this.scale = this.#allowed(scale);
    this.centre = this.#onBoard(centre, this.scale);
    this.#apply();
  }

  /** @type {(centre: Point, scale?: number, milliseconds?: number) => Promise<void>} */
  async glideTo(centre, scale = this.scale, milliseconds = GLIDE_MILLISECONDS) {
    const [from, start, end] = [this.centre, this.scale, this.#allowed(scale)];
    const to = this.#onBoard(centre, end);
    const slight = Math.hypot(to[0] - from[0], to[1] - from[1]) < 1 && Math.abs(end - start) < 0.001;
    if (slight) return this.#glidingTo ? this.jumpTo(from) : undefined;
    if (reducedMotion.matches || document.hidden) return this.jumpTo(to, end);
    const [glide, began] = [{ centre: to, scale: end }, performance.now()];
    this.#glidingTo = glide;
    this.element.toggleAttribute("data-gliding", true);
    for (let done = 0; done < 1; ) {
      // A tab that is hidden meanwhile gets no more frames.
      await new Promise((resolve) => [requestAnimationFrame(resolve), setTimeout(resolve, 100)]);
      if (glide !== this.#glidingTo) return;
      done = Math.min(1, (performance.now() - began) / milliseconds);
      const share = done * done * (3 - 2 * done);
      this.centre = [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
      this.scale = start + (end - start) * share;
      this.#apply();
    }
    this.jumpTo(to, end);
  }

  #stop() {
    this.#glidingTo = null;
    this.element.removeAttribute("data-gliding");
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    clearTimeout(this.#wheeling);
    this.#wheeling = window.setTimeout(() => this.#rest(), SETTLE_MILLISECONDS);
    const pixels = event.deltaMode ? event.deltaY * 30 : event.deltaY;
    this.zoom(Math.exp(-pixels / 500), [event.clientX, event.clientY]);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (this.#pointers.delete(event.pointerId) && !this.#pointers.size && !this.#glidingTo) this.#rest();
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
    // Otherwise the browser looks through the whole board for what is under the pointer, at every step.
    if (this.#dragged > this.#slack && event.buttons) this.element.setPointerCapture(event.pointerId);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const gap = (/** @type {Point} */ [x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
      this.zoom(gap([event.clientX, event.clientY]) / gap(last), other);
    } else if (this.#dragged > this.#slack) this.pan([-dx, -dy], 1);
  }

  /** When the action bar grows or shrinks, the board must not slide under the pointer. */
  #resize() {
    if (!this.element.clientWidth) return;
    // To a fraction of a pixel, and however the picture is stretched.
    const style = getComputedStyle(this.element);
    const [width, height] = [Number.parseFloat(style.width), Number.parseFloat(style.height)];
    const [[oldWidth, oldSteady], steady] = [this.size, Math.min(height, this.steadyHeight)];
    if (!height || (width === oldWidth && steady === oldSteady && height === this.#height)) return;
    this.size = [width, steady];
    this.#height = height;
    if (width === oldWidth) this.centre = [this.centre[0], this.centre[1] + (steady - oldSteady) / 2 / this.scale];
    else this.jumpTo(this.centre);
    this.#paint();
  }

  /** Take the window's size now, since the page has just changed it. */
  measure() {
    this.#resize();
  }

  /** @param {number} scale */
  #allowed(scale) {
    return Math.max(this.fitting, Math.min(MOST_ZOOM, scale));
  }

  /**
   * Keep the window on the board or, if it is the larger, the board in its middle.
   * @type {(centre: Point, scale: number) => Point}
   */
  #onBoard(centre, scale) {
    const along = (/** @type {0 | 1} */ axis) => {
      const [start, length] = axis ? [this.bounds[1], this.bounds[3]] : [this.bounds[0], this.bounds[2]];
      const spare = (length - this.size[axis] / scale) / 2;
      const [middle, play] = [start + length / 2, spare > 1 ? spare + BEYOND_PIXELS / scale : 0];
      return Math.min(middle + play, Math.max(middle - play, centre[axis]));
    };
    return [along(0), along(1)];
  }

  #apply() {
    const [{ x, y }, painted] = [this.view, this.#painted];
    const stretch = this.scale / painted.scale;
    const moving = this.#glidingTo || this.#wheeling || this.#pointers.size;
    if (!moving || Math.max(stretch, 1 / stretch) > MOST_STRETCH) return this.#paint();
    // By whole pixels, the picture is only copied.
    this.#slide([Math.round((painted.x - x) * this.scale), Math.round((painted.y - y) * this.scale)], stretch);
    for (const listener of this.onChange) listener(false, false);
  }

  /**
   * @type {(by: Point, stretch: number) => void}
   */
  #slide(by, stretch) {
    this.#slid = by;
    const transform = `translate(${by[0]}px, ${by[1]}px) scale(${stretch})`;
    this.element.style.overflow = "visible";
    this.#sliding = slide(this.element, transform, this.#sliding);
  }

  #rest() {
    clearTimeout(this.#wheeling);
    this.#wheeling = 0;
    if (this.#sliding) this.#paint();
  }

  #paint() {
    const [{ x, y, width, height }, zoomed] = [this.view, this.scale !== this.#painted.scale];
    this.#painted = { x, y, scale: this.scale };
    this.#sliding?.cancel();
    this.#sliding = null;
    this.#slid = [0, 0];
    this.element.style.overflow = "";
    this.element.setAttribute("viewBox", [x, y, width, height].join(" "));
    if (zoomed) {
      this.element.style.setProperty("--pixel", `${1 / this.scale}`);
      this.element.dataset.detail = this.scale < NEAR ? "far" : "near";
      this.element.toggleAttribute("data-distant", this.scale < DISTANT);
      // The ground is kept as a picture, which would blur if it were kept through a zoom.
      this.element.removeAttribute("data-still");
      clearTimeout(this.#settling);
      this.#settling = window.setTimeout(() => this.element.toggleAttribute("data-still", true), SETTLE_MILLISECONDS);
    }
    for (const listener of this.onChange) listener(zoomed, true);
  }
}
