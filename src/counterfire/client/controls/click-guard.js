// A click does what the player saw under the pointer. It never lands on a control that has only just appeared there,
// and a quick run of clicks on a button that repeats, such as Buy, all count for it while the page is redrawn.

import { slack } from "../board/dragging.js";

/** Longer than the gap within a double click, and about as long as it takes to read a button. */
const HOLD_MILLISECONDS = 400;
/** A button that has moved further than this has been scrolled away, not nudged by a longer line of text. */
const NUDGE_PIXELS = 80;
const CONTROL = "button, a.button, #board [role=button], #board .cell";

/** @typedef {{control: Element | null, drawing: string}} Seen a control as the player saw it */

export class ClickGuard {
  /** @type {PointerEvent | null} */
  #pointer = null;
  /** @type {PointerEvent | null} */
  #pressed = null;
  #under = seen(null);
  #pressedOn = seen(null);
  #clicked = seen(null);
  /** @type {WeakMap<Element, string>} the drawing in which each button of the order was last shown */
  #shown = new WeakMap();
  /** @type {WeakMap<Element, number>} the timer that ends each control's hold */
  #timers = new WeakMap();
  /**
   * The button that is being repeated: its name, how high it stood, and when it was last released.
   * @type {{name: string, top: number, at: number} | null}
   */
  #run = null;

  /** @param {(name: string) => void} repeat */
  constructor(repeat) {
    this.repeat = repeat;
    window.addEventListener("pointermove", (event) => this.#point(event), true);
    window.addEventListener("pointerdown", (event) => this.#press(event), true);
    window.addEventListener("pointerup", (event) => this.#release(event), true);
    window.addEventListener("click", (event) => this.#click(event), true);
    // Enter, if it is held down, would answer the question that it opened.
    window.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && stop(event), true);
    const attributeFilter = ["open", "hidden", "viewBox", "data-drawing"];
    const watched = { subtree: true, childList: true, characterData: true, attributeFilter };
    new MutationObserver(() => this.#redrawn()).observe(document.body, watched);
  }

  /** @param {PointerEvent} event */
  #point(event) {
    this.#pointer = event;
    this.#under = seen(event.target);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const [run, inPlace] = [this.#run, near(event, this.#pressed)];
    this.#point(event);
    this.#pressed = event;
    this.#pressedOn = this.#under;
    const top = run && repeating(run.name)?.getBoundingClientRect().top;
    const stayed = run && typeof top === "number" && Math.abs(top - run.top) < NUDGE_PIXELS;
    if (!event.button && stayed && inPlace && event.timeStamp - run.at < HOLD_MILLISECONDS) return;
    const button = event.button ? null : this.#under.control;
    const name = button?.matches(":enabled:not([aria-disabled])") && button.getAttribute("data-repeats");
    this.#run = button && name ? { name, top: button.getBoundingClientRect().top, at: 0 } : null;
  }

  /**
   * A repeating button counts its release, since it may be redrawn while it is down and so lose the click.
   * @param {PointerEvent} event
   */
  #release(event) {
    if (!this.#run || !near(event, this.#pressed)) this.#run = null;
    else {
      this.#run.at = event.timeStamp;
      this.repeat(this.#run.name);
    }
  }

  /** @param {MouseEvent} event */
  #click(event) {
    // A click that comes from a key has a detail of 0, and is never held back.
    if (!event.detail) return;
    const clicked = seen(event.target);
    // The player may have set a double click that is slower than the hold.
    const doubled = event.detail === 2 && !same(clicked, this.#clicked);
    const redrawnWhileDown = clicked.control === this.#pressedOn.control && !same(clicked, this.#pressedOn);
    this.#clicked = clicked;
    if (this.#run || doubled || redrawnWhileDown || clicked.control?.hasAttribute("aria-disabled")) stop(event);
  }

  #redrawn() {
    const pointer = this.#pointer;
    if (!pointer) return;
    // A drag ends in no click, and looking under it would make every frame dearer.
    if (pointer.target instanceof SVGSVGElement && pointer.target.hasPointerCapture(pointer.pointerId)) return;
    const under = seen(document.elementFromPoint(pointer.clientX, pointer.clientY));
    // A redrawn board looks much as it did, so its controls are held only if the pointer has not moved since its click.
    const surprising = under.control instanceof HTMLElement || near(pointer, this.#pressed);
    if (under.control && !same(under, this.#under) && surprising) this.#hold(under.control);
    this.#under = under;
    // A finger may come down anywhere, so on a touch screen every new button of the order is held.
    for (const button of document.querySelectorAll("#order button")) {
      const { drawing } = seen(button);
      if (pointer.pointerType === "touch" && this.#shown.get(button) !== drawing) this.#hold(button);
      this.#shown.set(button, drawing);
    }
  }

  /** @param {Element} control */
  #hold(control) {
    if (this.#run && control.getAttribute("data-repeats") === this.#run.name) return;
    control.setAttribute("aria-disabled", "true");
    clearTimeout(this.#timers.get(control));
    const timer = setTimeout(() => control.removeAttribute("aria-disabled"), HOLD_MILLISECONDS);
    this.#timers.set(control, timer);
  }
}

/**
 * A panel's button keeps its element through a redraw, but counts as new, since it may now give another order.
 * @type {(target: EventTarget | null) => Seen}
 */
function seen(target) {
  const control = target instanceof Element ? target.closest(CONTROL) : null;
  const panel = control?.matches("[data-steady]") ? null : control?.closest("[data-drawing]");
  return { control, drawing: panel?.getAttribute("data-drawing") ?? "" };
}

/** @type {(one: Seen, other: Seen) => boolean} */
function same(one, other) {
  return one.control === other.control && one.drawing === other.drawing;
}

/** @param {string} name */
function repeating(name) {
  return document.querySelector(`[data-repeats="${CSS.escape(name)}"]`);
}

/** @type {(event: PointerEvent, other: PointerEvent | null) => boolean} */
function near(event, other) {
  return Boolean(other && Math.hypot(event.clientX - other.clientX, event.clientY - other.clientY) <= 2 * slack(event));
}

/** @param {Event} event */
function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
