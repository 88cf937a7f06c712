// A small map of the whole board: its ground, a dot for each piece and a frame for what is in view. A click goes there.

import { byId } from "../common/dom.js";
import { svg } from "./svg.js";

/** @import { Seats } from "../players/seats.js" */
/** @import { Piece } from "../server/scene-types.js" */
/** @import { Viewport } from "./viewport.js" */

export class Overview {
  #element = byId("overview", SVGSVGElement);
  #frame = svg("rect");
  #dots = svg("g");

  /**
   * @param {Viewport} viewport
   * @param {Seats} seats
   */
  constructor(viewport, seats) {
    this.viewport = viewport;
    this.seats = seats;
    this.#element.setAttribute("viewBox", viewport.bounds.join(" "));
    this.#element.append(svg("use", { class: "daylight", href: "#board-ground" }), this.#frame, this.#dots);
    this.#element.onpointerdown = this.#element.onpointermove = ({ buttons, clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#element.getScreenCTM()?.inverse());
      if (!buttons) return;
      viewport.onHand();
      viewport.jumpTo([x, y]);
    };
    // Anything painted during a pan has the browser sort the whole of a large board into layers again.
    viewport.onChange.push((_, atRest) => atRest && this.#follow());
    this.#follow();
  }

  /** @param {Piece[]} pieces */
  draw(pieces) {
    const r = Math.max(this.viewport.bounds[2], this.viewport.bounds[3]) / 42;
    const dots = pieces.map(({ at, seat }) =>
      svg("circle", { class: this.seats.style(seat), cx: at[0], cy: at[1], r }),
    );
    this.#dots.replaceChildren(...dots);
  }

  #follow() {
    const { x, y, width, height } = this.viewport.view;
    for (const [name, value] of Object.entries({ x, y, width, height })) this.#frame.setAttribute(name, `${value}`);
    this.#element.classList.toggle("whole", this.viewport.scale < 1.15 * this.viewport.fitting);
  }
}
