// A picture of the battlefield for the heat map, in a game whose editor shows something else.

import { drawnWithoutWords } from "../board/shapes.js";
import { byId } from "../common/dom.js";

/** @import { Board, Shape } from "../server/scene-types.js" */

export class Battlefield {
  #heated = false;

  /** @param {string} scenario its key */
  constructor(scenario) {
    this.scenario = scenario;
  }

  /** @param {Shape[] | null} shapes */
  showHeat(shapes) {
    // The scenario may have changed since the last heat map was taken off.
    if (shapes && !this.#heated) this.#drawGround();
    this.#heated = Boolean(shapes);
    drawLayer("battlefield-heat", shapes ?? []);
    this.draw();
  }

  /** It covers the editor's board only while the Test tab is open. */
  draw() {
    byId("battlefield").hidden = !this.#heated || byId("testing").hidden;
  }

  async #drawGround() {
    const response = await fetch(`/api/boards/${this.scenario}`).catch(() => null);
    if (!response?.ok) return;
    /** @type {Pick<Board, "bounds" | "shapes">} */
    const { bounds, shapes } = await response.json();
    byId("battlefield-map", SVGSVGElement).setAttribute("viewBox", bounds.join(" "));
    drawLayer("battlefield-ground", shapes);
  }
}

/** @type {(layer: string, shapes: Shape[]) => void} */
function drawLayer(layer, shapes) {
  byId(layer, SVGGElement).replaceChildren(...drawnWithoutWords(shapes));
}
