// The page on which any scenario is tested: the workshop's panel, beside a picture of the board.

import { drawnWithoutWords } from "../../board/shapes.js";
import { byId } from "../../common/dom.js";
import { mountTesting } from "../../workshop/testing.js";

/** @import { Board, Shape } from "../../server/scene-types.js" */

const choosing = byId("choosing", HTMLFormElement);
choosing.addEventListener("change", () => choosing.requestSubmit());

/** @type {(layer: string, shapes: Shape[]) => void} */
function draw(layer, shapes) {
  byId(layer, SVGGElement).replaceChildren(...drawnWithoutWords(shapes));
}

const panel = byId("testing");
const scenario = panel.dataset.scenario ?? "";
mountTesting(panel, { scenario, onHeat: (shapes) => draw("heat", shapes ?? []) });

/** @type {Pick<Board, "bounds" | "shapes">} */
const board = await (await fetch(`/api/boards/${scenario.split("/").map(encodeURIComponent).join("/")}`)).json();
byId("map", SVGSVGElement).setAttribute("viewBox", board.bounds.join(" "));
draw("ground", board.shapes);
