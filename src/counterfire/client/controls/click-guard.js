// A click does what the player saw under the pointer. It never lands on a control that has only just appeared there,
// and a quick run of clicks on a button that repeats, such as Buy, all count for it while the page is redrawn.

import { slack } from "../board/dragging.js";

/** Longer than the gap within a double click, and about as long as it takes to read a button. */
const HOLD_MILLISECONDS = 400;
/** A button that has moved further than this has been scrolled away, not nudged by a longer line of text. */
const NUDGE_PIXELS = 80;
const CONTROL = "button, a.button, #board [role=button], #board .cell";

export class Clicks {
  /** @type {PointerEvent | null} */
  #pointer = null;
  /** @type {PointerEvent | null} */
  #pressed = null;
  /** @type {Element | null} */
  #under = null;
  /** @type {Element | null} */
  #clicked = null;
  /** @type {WeakSet<Element>} */
  #shown = new WeakSet();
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
    // A key that is held down would answer the question that it opened.
    window.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && stop(event), true);
    const watched = { subtree: true, childList: true, attributeFilter: ["open", "hidden", "viewBox"] };
    new MutationObserver(() => this.#redrawn()).observe(document.body, watched);
  }

  /** @param {PointerEvent} event */
  #point(event) {
    this.#pointer = event;
    this.#under = event.target instanceof Element ? event.target.closest(CONTROL) : null;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const [run, inPlace] = [this.#run, near(event, this.#pressed)];
    this.#point(event);
    this.#pressed = event;
    const top = run && repeating(run.name)?.getBoundingClientRect().top;
    const stayed = run && typeof top === "number" && Math.abs(top - run.top) < NUDGE_PIXELS;
    if (!event.button && stayed && inPlace && event.timeStamp - run.at < HOLD_MILLISECONDS) return;
    const button = event.button ? null : this.#under;
    const name = button?.matches(":enabled:not([aria-disabled])") && button.getAttribute("data-repeats");
    this.#run = button && name ? { name, top: button.getBoundingClientRect().top, at: 0 } : null;
  }

  /**
   * No click comes if the button was redrawn while it was down, so the release stands for one.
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
    // A click that a key made has no count.
    if (!event.detail) return;
    const control = event.target instanceof Element ? event.target.closest(CONTROL) : null;
    // The player may have set a slow double click.
    const doubled = event.detail === 2 && control !== this.#clicked;
    this.#clicked = control;
    if (this.#run || doubled || control?.hasAttribute("aria-disabled")) stop(event);
  }

  #redrawn() {
    const pointer = this.#pointer;
    if (!pointer) return;
    const under = document.elementFromPoint(pointer.clientX, pointer.clientY)?.closest(CONTROL) ?? null;
    // The board is redrawn much as it was, so only a pointer that has not moved since its click can be surprised there.
    const surprising = under instanceof HTMLElement || near(pointer, this.#pressed);
    if (under && under !== this.#under && surprising) this.#hold(under);
    this.#under = under;
    // Nothing tells where a finger is about to come down.
    for (const button of document.querySelectorAll("#order button")) {
      if (pointer.pointerType === "touch" && !this.#shown.has(button)) this.#hold(button);
      this.#shown.add(button);
    }
  }

  /** @param {Element} control */
  #hold(control) {
    if (this.#run && control.getAttribute("data-repeats") === this.#run.name) return;
    control.setAttribute("aria-disabled", "true");
    setTimeout(() => control.removeAttribute("aria-disabled"), HOLD_MILLISECONDS);
  }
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
