// Strokes, guide lines and carried things, which lie over the editor's board during a gesture. They are kept out of
// its SVG, as each change to that has the browser sort the whole of a large board into layers again.

import { slide, svg } from "../board/svg.js";

/** @import { Point } from "../server/scene-types.js" */
/** @import { Viewport } from "../board/viewport.js" */

const COLOUR = "#ffe9a8";

export class Sketch {
  /** @type {Set<{path: string, width: number, shift?: Point}>} */
  #lines = new Set();
  #sheet = Object.assign(document.createElement("canvas"), { className: "sketch" });

  /** @param {Viewport} viewport */
  constructor(viewport) {
    this.viewport = viewport;
    this.#sheet.setAttribute("aria-hidden", "true");
    viewport.element.after(this.#sheet);
    viewport.onChange.push(() => this.#lines.size && this.#paint());
  }

  /**
   * A line of no width is thin and dashed.
   * @param {number} width in the board's units
   */
  line(width = 0) {
    const line = { path: "", width };
    this.#lines.add(line);
    return {
      draw: (/** @type {string} */ path) => {
        line.path = path;
        this.#paint();
      },
      remove: () => {
        this.#lines.delete(line);
        this.#paint();
      },
    };
  }

  /**
   * A thing's outline and a copy of its piece, which follow the pointer.
   * @param {string} outline
   * @param {Element | null | undefined} piece
   */
  carried(outline, piece) {
    const { view, scale } = this.viewport;
    const viewBox = [view.x, view.y, view.width, view.height].join(" ");
    const ghost = svg("svg", { class: "sketch daylight", viewBox, "aria-hidden": "true" });
    const line = { path: outline, width: 0, shift: /** @type {Point} */ ([0, 0]) };
    /** @type {Animation | undefined} */
    let sliding;
    if (piece) this.#sheet.parentElement?.appendChild(ghost).append(piece.cloneNode(true));
    else this.#lines.add(line);
    return {
      shift: (/** @type {Point} */ by) => {
        line.shift = by;
        if (piece) sliding = slide(ghost, `translate(${by[0] * scale}px, ${by[1] * scale}px)`, sliding);
        else this.#paint();
      },
      remove: () => {
        sliding?.cancel();
        ghost.remove();
        this.#lines.delete(line);
        this.#paint();
      },
    };
  }

  #paint() {
    const [{ view, scale }, pen] = [this.viewport, this.#sheet.getContext("2d")];
    const [width, height] = [Math.round(view.width * scale), Math.round(view.height * scale)];
    if (this.#sheet.width !== width || this.#sheet.height !== height) Object.assign(this.#sheet, { width, height });
    if (!pen) return;
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.lineCap = pen.lineJoin = "round";
    for (const line of this.#lines) {
      pen.strokeStyle = line.width ? `${COLOUR}80` : COLOUR;
      pen.lineWidth = line.width || 2 / scale;
      pen.setLineDash(line.width ? [] : [6 / scale, 5 / scale]);
      const [x, y] = line.shift ?? [0, 0];
      pen.setTransform(scale, 0, 0, scale, (x - view.x) * scale, (y - view.y) * scale);
      pen.stroke(new Path2D(line.path));
    }
  }
}
