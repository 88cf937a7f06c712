// The editor's board without a pointer: a cross that the arrow keys move, and that stands in for one.

import { svg } from "../board/svg.js";

/** @import { Canvas } from "./canvas.js" */
/** @import { Editor } from "./gestures.js" */
/** @import { Point } from "../server/scene-types.js" */

/** @type {Record<string, Point>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP_PIXELS = 20;

/**
 * Enter clicks. Moving with Shift held drags: it draws with the tool, or moves the selected thing.
 * @type {(canvas: Canvas, editor: Editor) => void}
 */
export function followKeys(canvas, editor) {
  const arms = svg(
    "g",
    { class: "in-pixels" },
    ...[0, 1].map(() => svg("path", { d: "M-14 0h9m10 0h9M0 -14v9m0 10v9" })),
  );
  const [cross, trail] = [svg("g", { class: "cursor" }, arms), svg("path", { class: "outline" })];
  canvas.layers.hand.append(trail, cross);
  /** @type {Point} */
  let at = [0, 0];
  /** @type {Point[]} */
  let dragged = [];
  const moveTo = (/** @type {Point} */ point) => {
    at = point;
    cross.setAttribute("transform", `translate(${at})`);
    trail.setAttribute("d", dragged.length ? `M${dragged.join("L")}L${at}` : "");
  };
  const chosen = () => canvas.things.find(({ path }) => path === editor.selected);
  const use = (/** @type {Point[]} */ points) =>
    editor.edit({ do: "use", tool: editor.tool?.id ?? "", nib: editor.nib, points });

  canvas.element.addEventListener("focus", () => moveTo(chosen()?.at ?? canvas.viewport.centre));
  // A click gives the board the focus too, and must not bring up the cross.
  canvas.element.addEventListener("pointerdown", () => canvas.element.classList.remove("keyed"));
  canvas.element.addEventListener(
    "keyup",
    ({ key }) => /^(Tab|Arrow)/.test(key) && canvas.element.classList.add("keyed"),
  );
  canvas.element.addEventListener("keydown", (event) => {
    const way = WAYS[event.key];
    if (way) {
      if (event.shiftKey) dragged.push(at);
      const step = STEP_PIXELS / canvas.viewport.scale;
      moveTo([Math.round(at[0] + way[0] * step), Math.round(at[1] + way[1] * step)]);
      canvas.viewport.keepInView(at);
    } else if (event.key === "Enter" && editor.tool) use([at]);
    else if (event.key === "Enter") {
      const gap = (/** @type {Point} */ [x, y]) => Math.hypot(x - at[0], y - at[1]);
      const things = canvas.things.filter(({ piece, grip }) => piece || grip);
      editor.select(things.sort((one, other) => gap(one.at) - gap(other.at))[0]?.path ?? "");
    } else if (event.key === "+" || event.key === "-") canvas.viewport.zoom(event.key === "+" ? 1.3 : 1 / 1.3);
    else return;
    event.preventDefault();
  });
  canvas.element.addEventListener("keyup", (event) => {
    const [start, thing] = [dragged[0], chosen()];
    if (event.key !== "Shift" || !start) return;
    if (editor.tool) use(editor.tool.way === "box" ? [start, at] : [...dragged, at]);
    else if (thing) editor.edit({ do: "drag", path: thing.path, points: [start, at] });
    dragged = [];
    moveTo(at);
  });
}
