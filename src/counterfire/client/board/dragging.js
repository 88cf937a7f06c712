// Moving a piece or a handle: by dragging it, or by picking it up and then naming a place with a tap or the keys.

import { Hold } from "./hold.js";

/** @import { Drag, Point } from "../server/scene-types.js" */
/** @import { Grip, Listener } from "./hold.js" */

/** A counter's drop counts if it is dragged at least so far, and the board drifts no more than so far, in board units. */
const DROP = { least: 30, drift: 10 };

/**
 * How far a press may wander and still be a click. A finger is less steady than a mouse.
 * @param {PointerEvent} event
 */
export function slack(event) {
  return event.pointerType === "mouse" ? 5 : 10;
}

export class Dragging {
  /** @type {Listener | null} */
  listener = null;
  /**
   * What was picked up, and waits for a place.
   * @type {Hold | null}
   */
  carried = null;
  /** @type {(grip: Grip) => void} */
  onPickUp = () => {};
  onPutBack = () => {};
  /** @type {WeakMap<Element, Grip>} */
  #grips = new WeakMap();
  #justDropped = false;
  /** Something is being dragged. */
  held = false;

  /**
   * @param {SVGSVGElement} board
   * @param {SVGGElement} layer holds a copy of what is dragged, so the board may be redrawn meanwhile
   */
  constructor(board, layer) {
    this.board = board;
    this.layer = layer;
    board.addEventListener("pointerdown", () => (this.#justDropped = false), true);
    board.addEventListener("click", (event) => this.#click(event), true);
    board.addEventListener("pointermove", (event) => event.buttons || this.carried?.moveTo(this.pointOf(event)));
  }

  /**
   * @param {{clientX: number, clientY: number}} event
   * @returns {Point}
   */
  pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.board.getScreenCTM()?.inverse());
    return [x, y];
  }

  /** @param {boolean} refused */
  markRefused(refused) {
    this.layer.classList.toggle("refused", refused);
  }

  /**
   * @param {SVGElement} element
   * @param {Drag} drag
   * @param {Point} centre it is dropped by its centre, wherever it was gripped
   * @param {string} name
   */
  enable(element, drag, centre, name) {
    const grip = { element, drag, centre, name };
    this.#grips.set(element, grip);
    element.classList.add("draggable");
    element.addEventListener("pointerdown", (event) => {
      if (event.button || !event.isPrimary || !this.listener || !this.#free) return;
      event.stopPropagation();
      this.#follow(event, grip, this.listener);
    });
  }

  /**
   * For a piece that can be picked but not carried. A drag picks it instead of panning, and a drop on a lit hex clicks that hex.
   * @type {(element: SVGElement, pick: () => void) => void}
   */
  pickBy(element, pick) {
    element.addEventListener("pointerdown", (press) => {
      if (press.button || !press.isPrimary || !this.#free) return;
      const [start, listening] = [this.pointOf(press), new AbortController()];
      let picked = false;
      const move = (/** @type {PointerEvent} */ event) => {
        event.stopPropagation();
        if (picked || Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < slack(event)) return;
        picked = true;
        this.board.setPointerCapture(press.pointerId);
        pick();
      };
      const end = (/** @type {PointerEvent} */ event) => {
        listening.abort();
        if (!picked || event.type !== "pointerup") return;
        // If the camera has moved meanwhile, the hex under the pointer is not the one that was meant.
        const [[x, y], below] = [this.pointOf(press), document.elementsFromPoint(event.clientX, event.clientY)];
        const hex = below.map((part) => part.closest("[data-layer=under] .control")).find(Boolean);
        const here = this.pointOf(event);
        const steady = Math.hypot(x - start[0], y - start[1]) < DROP.drift;
        const meant = steady && Math.hypot(here[0] - x, here[1] - y) > DROP.least;
        if (meant && this.#free) hex?.dispatchEvent(new MouseEvent("click"));
        this.#justDropped = true;
      };
      const early = { signal: listening.signal, capture: true };
      window.addEventListener("pointermove", move, early);
      // A second finger makes it a pinch.
      for (const kind of /** @type {const} */ (["pointerup", "pointercancel", "pointerdown"])) {
        window.addEventListener(kind, end, early);
      }
    });
  }

  /** @param {Element | null} element */
  pickUp(element) {
    const grip = element && this.#grips.get(element);
    if (!grip || !this.listener || !this.#free) return;
    this.carried = new Hold(grip, this.layer, this.listener);
    this.onPickUp(grip);
  }

  async putDown() {
    const hold = this.carried;
    this.carried = null;
    await hold?.drop();
  }

  putBack() {
    this.forget();
    this.onPutBack();
  }

  forget() {
    this.carried?.letGo();
    this.carried = null;
  }

  get #free() {
    return !this.carried && !this.board.closest("[aria-busy=true]");
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (this.#justDropped || this.carried) event.stopImmediatePropagation();
    this.carried?.moveTo(this.pointOf(event));
    this.putDown();
  }

  /** @type {(press: PointerEvent, grip: Grip, listener: Listener) => void} */
  #follow(press, grip, listener) {
    const [start, listening] = [this.pointOf(press), new AbortController()];
    /** @type {Hold | undefined} */
    let hold;
    const move = (/** @type {PointerEvent} */ event) => {
      const slight = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < slack(event);
      if (event.pointerId !== press.pointerId || (!hold && slight)) return;
      this.board.setPointerCapture(press.pointerId);
      this.held = true;
      hold ??= new Hold(grip, this.layer, listener);
      const [x, y] = this.pointOf(event);
      hold.moveTo([grip.centre[0] + x - start[0], grip.centre[1] + y - start[1]]);
    };
    const end = (/** @type {PointerEvent} */ event) => {
      if (event.pointerId !== press.pointerId) return;
      listening.abort();
      this.held = false;
      if (!hold) return;
      this.#justDropped = true;
      if (event.type === "pointerup") return hold.drop();
      hold.letGo();
      return this.onPutBack();
    };
    // Otherwise Chromium takes a quick drag for a fling, and uses the next tap to stop it.
    const claim = (/** @type {Event} */ event) => hold && event.preventDefault();
    this.board.addEventListener("touchmove", claim, { signal: listening.signal, passive: false });
    window.addEventListener("pointermove", move, { signal: listening.signal });
    window.addEventListener("pointerup", end, { signal: listening.signal });
    window.addEventListener("pointercancel", end, { signal: listening.signal });
  }
}
