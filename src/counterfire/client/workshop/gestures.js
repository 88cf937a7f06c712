// What the pointer does on the editor's board. A gesture is drawn at once, and stays until the server has answered.

import { slack } from "../board/dragging.js";

/** @import { Canvas } from "./canvas.js" */
/** @import { Edit } from "./draft.js" */
/** @import { Handle, Thing, Tool } from "./editor-types.js" */
/** @import { Sketch } from "./sketch.js" */
/** @import { Point } from "../server/scene-types.js" */

/**
 * @typedef {{move: (point: Point) => void, edit: (end: Point) => Edit, clear: () => void}} Gesture
 * @typedef {{tool: Tool | null, nib: string, selected: string, select: (path: string) => void,
 *   edit: (edit: Edit) => Promise<unknown>}} Editor
 */

const STEP_PIXELS = 5;
const MOST_POINTS = 2000;

export class Gestures {
  /** @type {{gesture: Gesture, from: Point, clicks: boolean, moved: boolean} | null} */
  #held = null;

  /**
   * @param {Canvas} canvas
   * @param {Editor} editor
   */
  constructor(canvas, editor) {
    this.canvas = canvas;
    this.editor = editor;
    const { element } = canvas;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    // The viewport pans on the window's events, so a gesture takes them first.
    window.addEventListener("pointermove", (event) => this.#move(event), true);
    window.addEventListener("pointerup", (event) => this.#release(event), true);
    window.addEventListener("pointercancel", () => this.cancel());
    element.addEventListener("click", (event) => this.#click(event));
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("pointermove", (event) => {
      if (event.buttons & 6) canvas.viewport.pan([-event.movementX, -event.movementY], 1);
    });
  }

  /**
   * A stamp that is dragged from its shelf.
   * @type {(event: PointerEvent, tool: Tool, picture: Element) => void}
   */
  carry(event, tool, picture) {
    const ghost = /** @type {SVGElement} */ (picture.cloneNode(true));
    ghost.classList.add("carried");
    const from = [event.clientX, event.clientY];
    const stop = new AbortController();
    const follow = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      if (Math.hypot(clientX - (from[0] ?? 0), clientY - (from[1] ?? 0)) > slack(event)) picture.after(ghost);
      ghost.style.translate = `${clientX}px ${clientY}px`;
    };
    const drop = (/** @type {PointerEvent} */ end) => {
      stop.abort();
      ghost.remove();
      if (
        end.type !== "pointerup" ||
        !this.canvas.element.contains(document.elementFromPoint(end.clientX, end.clientY))
      )
        return;
      this.editor.edit({ do: "use", tool: tool.id, points: [this.canvas.pointOf(end)] });
    };
    window.addEventListener("pointermove", follow, stop);
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) window.addEventListener(type, drop, stop);
  }

  cancel() {
    this.#held?.gesture.clear();
    this.#held = null;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.cancel();
    if (!event.isPrimary || event.button) return;
    const [{ tool, selected }, start] = [this.editor, this.canvas.pointOf(event)];
    const [thing, chosen] = [
      this.canvas.thingAt(event.target),
      this.canvas.things.find(({ path }) => path === selected),
    ];
    const id = event.target instanceof Element && event.target.closest("[data-handle]")?.getAttribute("data-handle");
    const handle = chosen?.handles.find((each) => each.id === id);
    const draws = tool && tool.way !== "stamp" && !handle && !(tool.stays && chosen && thing === chosen);
    /** @type {Gesture | undefined} */
    let gesture;
    if (chosen && handle) gesture = this.#pull(chosen, handle);
    else if (draws) gesture = this.#draw(tool, start);
    // The ground is mostly large things, so one is moved only once it is selected. Until then a drag pans.
    else if (thing && (thing.piece || thing === chosen || isSmall(this.canvas.elementOf(thing))))
      gesture = this.#shift(thing, start);
    if (gesture) this.#held = { gesture, from: [event.clientX, event.clientY], clicks: Boolean(draws), moved: false };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const held = this.#held;
    if (!held) return;
    event.stopImmediatePropagation();
    held.moved ||= Math.hypot(event.clientX - held.from[0], event.clientY - held.from[1]) > slack(event);
    if (!held.moved) return;
    // Otherwise the browser looks through the whole board for what is under the pointer, at every step.
    if (event.buttons) this.canvas.element.setPointerCapture(event.pointerId);
    held.gesture.move(this.canvas.pointOf(event));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const held = this.#held;
    if (!held || !(held.moved || held.clicks)) return this.cancel();
    this.#held = null;
    // The browser follows a drag with a click, which must not count.
    const swallow = new AbortController();
    window.addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: swallow.signal });
    window.addEventListener("pointerdown", () => swallow.abort(), { capture: true, signal: swallow.signal });
    setTimeout(() => swallow.abort(), 100);
    this.editor.edit(held.gesture.edit(this.canvas.pointOf(event))).then(held.gesture.clear);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const { tool } = this.editor;
    if (event.target instanceof Element && event.target.closest("[data-handle]")) return;
    if (tool?.way === "stamp") this.editor.edit({ do: "use", tool: tool.id, points: [this.canvas.pointOf(event)] });
    else if (!tool) this.editor.select(this.canvas.thingAt(event.target)?.path ?? "");
  }

  /** @type {(tool: Tool, start: Point) => Gesture} */
  #draw(tool, start) {
    const nib = tool.nibs.find(({ id }) => id === this.editor.nib) ?? tool.nibs[0];
    const width = tool.way === "box" ? 0 : (nib?.width ?? 10);
    const line = this.canvas.sketch.line(width);
    line.draw(`M${start}h.1`);
    let points = [start];
    return {
      move: (point) => {
        const last = points.at(-1) ?? start;
        if (tool.way === "box") points = [start, point];
        else if (Math.hypot(point[0] - last[0], point[1] - last[1]) * this.canvas.viewport.scale > STEP_PIXELS)
          points.push(point);
        if (points.length >= MOST_POINTS) points = points.filter((_, index) => index % 2 === 0);
        line.draw(tool.way === "box" ? `M${start}H${point[0]}V${point[1]}H${start[0]}Z` : `M${points.join("L")}`);
      },
      edit: (end) => ({
        do: "use",
        tool: tool.id,
        nib: nib?.id ?? "",
        points: points[1] && tool.way !== "box" ? [...points, end] : points,
      }),
      clear: () => line.remove(),
    };
  }

  /** @type {(thing: Thing, start: Point) => Gesture} */
  #shift(thing, start) {
    const element = this.canvas.elementOf(thing);
    /** @type {ReturnType<Sketch["carried"]> | undefined} */
    let carried;
    return {
      move: ([x, y]) => {
        carried ??= this.canvas.sketch.carried(thing.grip, element?.querySelector(".piece"));
        element?.classList.add("held");
        carried.shift([x - start[0], y - start[1]]);
      },
      edit: (end) => ({ do: "drag", path: thing.path, points: [start, end] }),
      clear: () => {
        element?.classList.remove("held");
        carried?.remove();
      },
    };
  }

  /** @type {(thing: Thing, handle: Handle) => Gesture} */
  #pull(thing, { id, at, ties }) {
    const dot = this.canvas.layers.handles.querySelector(`[data-handle="${CSS.escape(id)}"]`);
    const lines = this.canvas.sketch.line();
    return {
      move: (point) => {
        dot?.setAttribute("transform", `translate(${point})`);
        lines.draw(ties.map((tie) => `M${tie}L${point}`).join(""));
      },
      edit: (end) => ({ do: "drag", path: thing.path, handle: id, points: [at, end] }),
      clear: () => {
        dot?.setAttribute("transform", `translate(${at})`);
        lines.remove();
      },
    };
  }
}

/** @param {Element | undefined} element */
function isSmall(element) {
  const { width, height } = element?.getBoundingClientRect() ?? { width: 0, height: 0 };
  return width * height < (innerWidth * innerHeight) / 12;
}
