// The editor's board: the ground, the things on it, the selected thing's handles, and the marks of problems.

import { body, counter, model } from "../board/counters.js";
import { placeLabels, RANK } from "../board/labels.js";
import { translation } from "../board/pieces.js";
import { drawn } from "../board/shapes.js";
import { svg } from "../board/svg.js";
import { Viewport } from "../board/viewport.js";
import { Sketch } from "./sketch.js";

/** @import { DraftView, Ground, Handle, Thing } from "./editor-types.js" */
/** @import { Point, Shape } from "../server/scene-types.js" */

export class Canvas {
  /** @type {Ground | null} */
  #ground = null;
  /** @type {Shape[]} the words on top of the ground */
  #names = [];
  /** @type {Thing[]} */
  things = [];
  /** @type {WeakMap<Element, string>} what each element was drawn from */
  #sources = new WeakMap();

  /** @param {SVGSVGElement} element */
  constructor(element) {
    this.element = element;
    const layer = (/** @type {string} */ name) => element.appendChild(svg("g", { "data-layer": name }));
    this.layers = {
      ground: layer("ground"),
      names: layer("names"),
      heat: layer("heat"),
      things: layer("things"),
      faults: layer("faults"),
      handles: layer("handles"),
      hand: layer("in-hand"),
    };
    this.viewport = new Viewport(element, [0, 0, 1000, 1000]);
    this.sketch = new Sketch(this.viewport);
    this.viewport.onChange.push((_, atRest) => {
      if (!atRest) return;
      this.#drawNames();
      this.#placeLabels();
    });
    new ResizeObserver(() => this.viewport.zoomedByHand || this.#showWhole()).observe(element);
    document.fonts.addEventListener("loadingdone", () => this.#placeLabels());
  }

  /** @type {(view: DraftView, selected: string) => void} */
  draw({ ground, things, colours, faults }, selected) {
    if (ground && ground !== this.#ground) this.#drawGround(ground);
    this.things = things;
    const marked = things.map((thing) => ({ thing, chosen: thing.path === selected }));
    this.#renew(this.layers.things, marked, ({ thing, chosen }) => thingElement(thing, chosen, colours));
    const handles = things.find(({ path }) => path === selected)?.handles ?? [];
    this.layers.handles.replaceChildren(...handles.map(handleElement));
    const spots = faults.flatMap(({ path, spots }) => [
      ...spots,
      ...things.filter((it) => it.path === path).map(({ at }) => at),
    ]);
    this.layers.faults.replaceChildren(...spots.map(faultElement));
    this.#placeLabels();
  }

  /** @param {Shape[] | null} shapes */
  showHeat(shapes) {
    this.layers.heat.replaceChildren(...(shapes ?? []).map((shape) => drawn(shape)));
  }

  /** @type {(event: {clientX: number, clientY: number}) => Point} */
  pointOf({ clientX, clientY }) {
    const { frame, view, scale } = this.viewport;
    return [Math.round(view.x + (clientX - frame.x) / scale), Math.round(view.y + (clientY - frame.y) / scale)];
  }

  /** @param {EventTarget | null} target */
  thingAt(target) {
    const path = target instanceof Element && target.closest("[data-path]")?.getAttribute("data-path");
    return this.things.find((thing) => thing.path === path);
  }

  /** @param {Thing} thing */
  elementOf(thing) {
    return this.layers.things.children[this.things.indexOf(thing)];
  }

  /** @param {Ground} ground */
  #drawGround(ground) {
    const painted = ground.shapes.findLastIndex(({ text }) => !text) + 1;
    this.#renew(this.layers.ground, ground.shapes.slice(0, painted), drawn);
    this.#names = ground.shapes.slice(painted);
    this.#drawNames();
    if (`${ground.bounds}` !== `${this.#ground?.bounds}`) {
      this.viewport.bounds = ground.bounds;
      this.#showWhole();
    }
    this.#ground = ground;
  }

  /** A large map has thousands of hex numbers, so fine print is drawn only where it can be read. */
  #drawNames() {
    const [{ left, right, top, bottom }, near] = [this.viewport.view, this.element.dataset.detail === "near"];
    const inView = (/** @type {Point} */ [x, y]) => x > left && x < right && y > top && y < bottom;
    const shown = this.#names.filter(({ style, at }) => !/\bfine\b/.test(style) || (near && inView(at)));
    this.#renew(this.layers.names, shown, drawn);
  }

  #showWhole() {
    const [left, top, across, down] = this.viewport.bounds;
    this.viewport.zoomedByHand = false;
    this.viewport.measure();
    this.viewport.jumpTo([left + across / 2, top + down / 2], this.viewport.fitting);
  }

  /**
   * An edit changes little, so an element stays where it is for as long as its item does.
   * @type {<T>(layer: Element, items: T[], make: (item: T) => Element) => void}
   */
  #renew(layer, items, make) {
    const sources = items.map((item) => JSON.stringify(item));
    const wanted = new Set(sources);
    for (const element of [...layer.children]) if (!wanted.has(this.#sources.get(element) ?? "")) element.remove();
    let next = layer.firstElementChild;
    items.forEach((item, index) => {
      if (next && this.#sources.get(next) === sources[index]) next = next.nextElementSibling;
      else this.#sources.set(layer.insertBefore(make(item), next), sources[index] ?? "");
    });
    while (layer.children.length > items.length) layer.lastElementChild?.remove();
  }

  #placeLabels() {
    const bodies = this.things.flatMap(({ piece }) => (piece ? [body(piece)] : []));
    placeLabels(this.element, bodies, this.viewport.scale);
  }
}

/** @type {(thing: Thing, chosen: boolean, colours: string[]) => Element} */
function thingElement({ path, name, piece, shapes, grip }, chosen, colours) {
  const element = svg("g", { class: `thing ${chosen ? "chosen" : ""}`, "data-path": path }, svg("title", {}, name));
  element.append(...shapes.map((shape) => drawn(shape, RANK.note)));
  if (grip) element.append(svg("path", { class: "pick-up", d: grip }));
  if (piece) {
    const shown = { ...piece, styles: [...piece.styles, ...(chosen ? ["selected"] : [])] };
    const colour = `seat-${Math.max(0, colours.indexOf(piece.seat))}`;
    const made = piece.size ? model(shown, piece.size, colour, 0) : counter(shown, colour, 0);
    made.style.transform = translation(piece.at);
    element.append(made);
  }
  return element;
}

/** @param {Handle} handle */
function handleElement({ id, at, title, style }) {
  const dot = svg("g", { class: "in-pixels" }, svg("circle", { class: "margin", r: 16 }), svg("circle", { r: 7 }));
  return svg(
    "g",
    { class: `corner ${style}`, transform: `translate(${at})`, "data-handle": id },
    svg("title", {}, title),
    dot,
  );
}

/** @param {Point} at */
function faultElement(at) {
  const mark = [svg("circle", { cx: -18, cy: -18, r: 10 }), svg("path", { d: "M-18 -24v7m0 4.5v.1" })];
  return svg("g", { class: "fault-mark", transform: `translate(${at})` }, svg("g", { class: "in-pixels" }, ...mark));
}
