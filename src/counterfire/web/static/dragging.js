// Dragging a piece or a handle. It follows the pointer at once; what the rules say of the place comes after.

/** @import { Drag, Offer, Point } from "./types.js" */

/**
 * @typedef {object} Listener
 * @property {(offer: Offer) => Promise<void>} begin
 * @property {(offer: Offer, first: boolean) => Promise<() => void>} look gives a function that shows the answer
 * @property {(offer: Offer) => Promise<void>} drop
 */

const DRAG_AFTER_PIXELS = 5;

/**
 * The offer that a drop at this point of the board makes.
 * @param {Drag} drag
 * @param {Point} point
 * @returns {Offer}
 */
export function dropped({ drop, scale, offer, pivot }, [x, y]) {
  const inches = (/** @type {number} */ units) => `${Math.max(0, Math.round((100 * units) / scale) / 100)}`;
  const angle = (Math.round((Math.atan2(x - pivot[0], pivot[1] - y) * 180) / Math.PI) + 360) % 360;
  const choice = drop.replace("{x}", inches(x)).replace("{y}", inches(y)).replace("{angle}", `${angle}`);
  return { ...offer, choices: [...offer.choices, choice] };
}

export class Dragging {
  /** @type {Listener | null} */
  listener = null;
  #justDropped = false;

  /**
   * @param {SVGSVGElement} board
   * @param {SVGGElement} layer holds a copy of what is dragged, so the board may be redrawn meanwhile
   */
  constructor(board, layer) {
    this.board = board;
    this.layer = layer;
    board.addEventListener("pointerdown", () => (this.#justDropped = false), true);
    board.addEventListener("click", (event) => this.#justDropped && event.stopImmediatePropagation(), true);
  }

  /**
   * @param {MouseEvent} event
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
   * @param {Point | null} centre of a piece, which is dropped by its centre wherever it was gripped
   */
  enable(element, drag, centre) {
    element.classList.add("draggable");
    element.addEventListener("pointerdown", (event) => {
      if (event.button || !this.listener || this.board.closest("[aria-busy=true]")) return;
      event.stopPropagation();
      this.#follow(event, element, drag, centre, this.listener);
    });
  }

  /** @type {(press: PointerEvent, element: SVGElement, drag: Drag, centre: Point | null, to: Listener) => void} */
  #follow(press, element, drag, centre, listener) {
    const [start, listening] = [this.pointOf(press), new AbortController()];
    const settled = { ...drag, offer: { ...drag.offer, settle: [] } };
    let point = centre ?? start;
    /** @type {Promise<void> | null} */
    let looking = null;
    /** @type {Offer | null} */
    let wanted = null;
    const look = async (/** @type {Offer} */ offer, first = false) => {
      const show = await listener.look(offer, first);
      if (!listening.signal.aborted) show();
    };
    // One preview at a time, always of the newest place.
    const lookAtNewest = async () => {
      const offer = wanted;
      wanted = null;
      if (offer && !listening.signal.aborted) await look(offer);
    };
    const move = (/** @type {PointerEvent} */ event) => {
      const slight = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < DRAG_AFTER_PIXELS;
      if (event.pointerId !== press.pointerId || (!looking && slight)) return;
      if (!looking) {
        this.board.setPointerCapture(press.pointerId);
        this.layer.replaceChildren(copyOf(element));
        looking = listener.begin(drag.offer).then(() => look(settled.offer, true));
      }
      const [x, y] = this.pointOf(event);
      point = centre ? [centre[0] + x - start[0], centre[1] + y - start[1]] : [x, y];
      this.layer.setAttribute("transform", `translate(${x - start[0]} ${y - start[1]})`);
      if (!wanted) looking = looking.then(lookAtNewest);
      wanted = dropped(settled, point);
    };
    const end = async (/** @type {PointerEvent} */ event) => {
      if (event.pointerId !== press.pointerId) return;
      listening.abort();
      if (!looking) return;
      this.#justDropped = true;
      await looking;
      await listener.drop(event.type === "pointerup" ? dropped(settled, point) : settled.offer);
      this.layer.replaceChildren();
      this.markRefused(false);
    };
    window.addEventListener("pointermove", move, { signal: listening.signal });
    window.addEventListener("pointerup", end, { signal: listening.signal });
    window.addEventListener("pointercancel", end, { signal: listening.signal });
  }
}

/** @param {SVGElement} element */
function copyOf(element) {
  const copy = /** @type {SVGElement} */ (element.cloneNode(true));
  for (const name of ["data-piece", "role", "tabindex"]) copy.removeAttribute(name);
  return copy;
}
