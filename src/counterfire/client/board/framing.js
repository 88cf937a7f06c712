// Where the camera looks.
//
// 1. As a turn begins, it shows every piece, if they can all be made out.
// 2. While an order is given it stays still, unless something to choose is out of sight. Then it moves the least it can.
//    If that made counters smaller, it closes in again when the order is done. It also closes in on a fight in one hex.
// 3. It follows the orders that are acted out, and comes back.
// 4. It does not look past one edge of the map while some of the map is out of sight at the other.

import { byId } from "../common/dom.js";
import { narrow } from "../common/narrow.js";
import { around, boxAt, inside, nearestFirst } from "./boxes.js";
import { choicesIn } from "./choices.js";
import { body } from "./counters.js";
import { paced } from "./pace.js";
import { Room } from "./room.js";

/** @import { BoardView } from "./board.js" */
/** @import { Choices } from "./choices.js" */
/** @import { Box } from "./boxes.js" */
/** @import { View } from "./room.js" */
/** @import { Point, Scene } from "../server/scene-types.js" */

/**
 * For a wide window, and for a phone. The scales are in pixels to a board unit: the least for counters and for models,
 * the usual and the most. `bar` is the height in pixels that the action bar is expected to grow to.
 */
const WIDE = { counters: 0.62, models: 0.45, usual: 0.95, most: 1.25, bar: 150 };
const NARROW = { counters: 0.55, models: 0.4, usual: 0.72, most: 1, bar: 215 };
const CLOSEST = 1.8;
const LEAST_FOR_ENLARGED = 0.35;
/** The width of a table's wooden edge, in board units. */
const RAIL = 16;
/** A view that shows all that it should is kept, unless it could be so many times larger. */
const WORTH_ZOOMING = 1.12;
const LITTLE_SMALLER = 0.7;
/** Room is kept for an action bar up to this share of the window's height. */
const TALLEST_BAR = 0.36;
const FOLLOWING_MILLISECONDS = 520;
/** Room for the piece that stands on a point, in board units. */
const PIECE = 32;
/** A piece this near to one that matters is shown with it, in board units. */
const NEIGHBOURING = 110;

export class Framing {
  /** The camera has been aimed at something that matters, so it no longer jumps. */
  #opened = false;
  /** @type {Scene | null} */
  #scene = null;
  #turn = "";
  /** What was last brought into view. The player may pan away from it. */
  #asked = "";
  /**
   * The view to come back to, unless the player moves the board meanwhile.
   * @type {View | null}
   */
  #home = null;
  /** The points that the scene has the window filled with, if any. */
  #filled = "";
  #movedByHand = false;
  #magnified = false;
  /** @type {Box[]} the pieces that the player last had to choose among */
  #waiting = [];
  /** @type {Box[]} the pieces that moved last in this turn */
  #moved = [];
  #bar = 0;
  /** The scale that the camera last chose for a whole turn. */
  #settled = 0;

  /** @param {BoardView} board */
  constructor(board) {
    this.board = board;
    board.viewport.onHand = () => {
      if (this.#magnified) return;
      this.#movedByHand = true;
      if (!this.#filled) this.#home = null;
    };
    // On a phone, the drawer takes the board's height.
    let shape = "";
    new ResizeObserver(() => {
      const before = shape;
      shape = `${[board.element.clientWidth, byId("drawer").offsetHeight]}`;
      const changed = shape !== before;
      if (changed && this.#scene && !board.element.closest("[aria-busy=true]")) this.follow(this.#scene);
    }).observe(board.element);
    window.addEventListener("resize", () => {
      this.#bar = 0;
      this.#measure();
    });
  }

  /** @param {Scene} scene */
  follow(scene) {
    const { element, viewport, cursor, dragging } = this.board;
    this.#noteMoves(scene);
    this.#scene = scene;
    const [room, choices] = [this.#measure(), choicesIn(this.board, scene)];
    // A piece that is held, or was just dropped, stays under the pointer.
    if (dragging.held || (dragging.layer.firstChild && choices.inHand.length)) return;
    this.#magnified = false;
    if (this.#fill(scene)) return;
    const wanted = this.#inOrder(choices, scene);
    if (!wanted.length && !scene.buttons.length) return this.open(scene);
    const turn = `${[scene.turn, scene.seat]}`;
    const asked = JSON.stringify([turn, { ...choices, places: choices.places.length }, room.whole]);
    if (asked === this.#asked && this.#opened) return;
    const back = this.#home ?? this.#view;
    // A bar that has grown may hide what waits beside the table.
    const aside = scene.pieces.filter(({ styles }) => styles.includes("aside")).map(body);
    const squeezed = !wanted.length && !this.#movedByHand && !this.#sees(room, back, aside);
    const afresh = !this.#opened || turn !== this.#turn || squeezed;
    const surveyed = afresh ? this.#survey(room, back, scene, wanted) : back;
    if (surveyed !== back || !this.#settled) this.#settled = surveyed.scale;
    const view = choices.inHand.length ? surveyed : this.#closerAgain(room, surveyed, wanted);
    if (!choices.inHand.length) this.#waiting = choices.ready;
    const also = choices.inHand.length ? this.#waiting : [...this.#waiting, ...this.#moved];
    const enough = this.#suffices(room, view, choices, scene) ? view : this.#showing(room, view, wanted, also);
    const still = enough === back && (choices.inHand.length > 0 || this.#movedByHand);
    const next = still ? back : this.#ontoMap(room, enough, wanted);
    const byKeys = element.contains(document.querySelector(":focus-visible"));
    const close = this.#closeOnStack(room, next, scene, wanted);
    if (close) this.#go(close, byKeys);
    else if (this.#home || next !== back)
      this.#go(next, byKeys, this.#home ? paced(FOLLOWING_MILLISECONDS) : undefined);
    if (byKeys) viewport.keepInView(cursor.at);
    [this.#turn, this.#asked, this.#home] = [turn, asked, close && next];
    this.#opened ||= wanted.length > 0 || scene.pieces.length > 0;
  }

  /**
   * The first view, while the player has not yet been asked anything.
   * @param {Scene} scene
   */
  open(scene) {
    this.#scene = scene;
    if (this.#opened) return;
    const room = this.#measure();
    if (this.#fill(scene)) return;
    this.#go(this.#ontoMap(room, this.#survey(room, this.#view, scene, []), []));
  }

  /**
   * Move no more than it takes to show the first of these points, and as many of the rest as fit.
   * @param {Point[]} points
   */
  show(points) {
    const [room, boxes] = [this.#measure(), points.map((point) => boxAt(point, PIECE))];
    this.#asked = "";
    if (!boxes.length || this.#sees(room, this.#view, boxes)) return;
    this.#go(this.#ontoMap(room, this.#showing(room, this.#view, boxes), boxes));
  }

  /**
   * Show what the coach speaks of with the nearest thing that can be chosen, however far back that takes the camera.
   * @type {(scene: Scene, point: Point) => void}
   */
  pointOut(scene, point) {
    const [room, view, spoken] = [this.#measure(), this.#view, boxAt(point, 2 * PIECE)];
    const { places, targets, ready } = choicesIn(this.board, scene);
    const choices = nearestFirst([...places, ...targets, ...ready], point);
    if (!choices[0]) return this.show([point]);
    this.#asked = "";
    if (room.shows(view, boxAt(point, PIECE)) && choices.some((box) => room.shows(view, box))) return;
    const pair = around([spoken, choices[0]]);
    // The other pieces come in too, if that costs little, or else as many of the choices as do.
    const all = around([pair, ...scene.pieces.map(body)]);
    const least = LITTLE_SMALLER * Math.min(view.scale, room.scaleFor(pair));
    const box = room.scaleFor(all) > least ? all : room.mostOf([pair, ...choices], Math.max(least, this.#least(view)));
    this.#home ??= view;
    const showing = room.viewOf(box, Math.min(view.scale, room.scaleFor(box)), view.centre);
    this.#go(this.#ontoMap(room, showing, [spoken, choices[0]]));
  }

  /**
   * Go close in until the next question.
   * @type {(centre: Point, scale: number) => void}
   */
  magnify(centre, scale) {
    if (!this.#filled) this.#home ??= this.#view;
    [this.#magnified, this.#movedByHand] = [true, false];
    const view = this.#ontoMap(this.#measure(), { centre, scale }, [boxAt(centre, 3 * PIECE)]);
    this.board.viewport.glideTo(view.centre, scale);
  }

  /**
   * Before something is acted out. It goes to the middle of the window, so that what follows needs no second move.
   * @type {(points: Point[], later: Point[]) => Promise<void>}
   */
  async watch(points, later) {
    const [room, boxes] = [this.#measure(), points.map((point) => boxAt(point, PIECE))];
    const whole = this.#filled && this.#filled === `${this.#scene?.in_view}` && !this.#movedByHand;
    if (whole || this.board.dragging.held || this.#sees(room, this.#view, boxes)) return;
    if (this.#filled) this.#movedByHand = false;
    else if (this.#opened) this.#home ??= this.#view;
    this.#asked = "";
    const box = room.mostOf([...boxes, ...later.map((point) => boxAt(point, PIECE))], this.#least(this.#view));
    const view = room.viewOf(box, this.#scaleFor(room, this.#view, box), [box.x, box.y]);
    const { centre, scale } = this.#ontoMap(room, view, [box]);
    await this.board.viewport.glideTo(centre, scale, paced(FOLLOWING_MILLISECONDS));
  }

  /** @param {Scene} scene */
  #noteMoves({ pieces, turn, seat }) {
    const before = new Map(this.#scene?.pieces.map(({ id, at }) => [id, `${at}`]));
    const moved = pieces.filter(({ id, at }) => before.get(id) !== `${at}`);
    if (`${[turn, seat]}` !== this.#turn) this.#moved = [];
    else if (moved.length) this.#moved = moved.map(body);
  }

  /** @type {(room: Room, view: View, wanted: Box[]) => View} */
  #ontoMap(room, view, wanted) {
    const cells = this.board.cells.map(({ at }) => boxAt(at, PIECE));
    return room.ontoMap(view, cells.length ? around(cells) : tableOf(room), [
      ...wanted,
      ...(this.#scene?.pieces.map(body) ?? []),
    ]);
  }

  /** @type {(view: View, atOnce?: boolean, milliseconds?: number) => void} */
  #go({ centre, scale }, atOnce = false, milliseconds = undefined) {
    if (atOnce || !this.#opened) this.board.viewport.jumpTo(centre, scale);
    else this.board.viewport.glideTo(centre, scale, milliseconds);
  }

  /** @returns {View} */
  get #view() {
    return this.board.viewport.destination;
  }

  get #screen() {
    return narrow.matches ? NARROW : WIDE;
  }

  /** The action bar grows and shrinks with each question, so the camera counts only on the room that it always leaves. */
  #measure() {
    const { viewport, element } = this.board;
    const [bar = 0, stage = 0] = [byId("order"), element.parentElement].map(
      (part) => part?.getBoundingClientRect().height,
    );
    const expected = Math.max(this.#bar, bar, this.#screen.bar + byId("coach").offsetHeight);
    this.#bar = Math.min(expected, TALLEST_BAR * window.innerHeight);
    const barIsBeside = byId("order").offsetLeft > 0;
    viewport.steadyHeight = barIsBeside ? Infinity : Math.floor(stage + bar - this.#bar + 0.1);
    viewport.measure();
    return new Room(viewport);
  }

  /**
   * Fill the window with what the scene says. Returns whether it says anything.
   * @param {Scene} scene
   */
  #fill({ in_view, close_up }) {
    const { viewport } = this.board;
    const filling = (/** @type {Point[]} */ points) => {
      const { x, y, wide, high } = around(points.map((point) => boxAt(point, 0)));
      return { centre: /** @type {Point} */ ([x, y]), scale: viewport.scaleFor([2 * wide, 2 * high], 0) };
    };
    const whole = in_view.length > 0 && filling(in_view).scale >= WIDE.models;
    const [points, before] = [whole ? in_view : close_up, this.#filled];
    this.#filled = `${points}`;
    if (!points.length) {
      if (before) [this.#asked, this.#opened] = ["", Boolean(this.#home)];
      return false;
    }
    if (before === this.#filled && this.#movedByHand) return !whole;
    if (!before && this.#opened) this.#home ??= this.#view;
    if (whole) this.#home = null;
    const { centre, scale } = filling(points);
    this.#go({ centre, scale: Math.min(CLOSEST, scale) });
    [this.#opened, this.#movedByHand] = [true, false];
    return true;
  }

  /**
   * The view for a new turn. If the pieces lie too far apart it is the one that the player had, or at first their own.
   * @type {(room: Room, view: View, scene: Scene, wanted: Box[]) => View}
   */
  #survey(room, view, { pieces }, wanted) {
    const all = [...wanted, ...pieces.map(body)];
    if (!all.length || this.board.viewport.zoomedByHand || this.#filled) return view;
    const [box, { usual, most }] = [around(all), this.#screen];
    const scale = Math.min(most, room.scaleFor(box));
    const across = this.#edgeToEdge(room, pieces, box);
    if (across) return this.#opened && view.scale === across.scale && this.#sees(room, view, all) ? view : across;
    if (scale >= this.#legible) {
      const good = this.#opened && scale < WORTH_ZOOMING * view.scale && this.#sees(room, view, all);
      return good ? view : room.viewOf(box, scale, [box.x, box.y]);
    }
    if (this.#opened) return view;
    const own = pieces.filter(({ seat }) => this.board.seats.people.includes(seat)).map(body);
    const objectives = pieces.filter(({ styles }) => styles.includes("objective")).map(body);
    const foremost = [wanted, own, all].find((boxes) => boxes.length) ?? all;
    const first = room.mostOf([...foremost, ...objectives, ...this.#neighbours(objectives)], this.#legible);
    return room.viewOf(first, Math.max(this.#legible, Math.min(usual, room.scaleFor(first))), [box.x, box.y]);
  }

  /**
   * Enlarged models can be made out from farther off, so a phone shows the whole width of a small table of them.
   * @type {(room: Room, pieces: Scene["pieces"], box: Box) => View | null}
   */
  #edgeToEdge(room, pieces, box) {
    if (this.#screen === WIDE || !pieces.some(({ size, styles }) => size && styles.includes("enlarged"))) return null;
    const { x, wide } = tableOf(room);
    const scale = room.whole.right / (wide + RAIL);
    // A battle that has drawn together is better seen from close by.
    if (scale < LEAST_FOR_ENLARGED || LITTLE_SMALLER * room.scaleFor(box) > scale) return null;
    return { centre: [x, room.viewOf(box, scale, [box.x, box.y]).centre[1]], scale };
  }

  /**
   * Between orders, as near to the turn's own scale as still shows all that is to be chosen, and what has just moved.
   * @type {(room: Room, view: View, wanted: Box[]) => View}
   */
  #closerAgain(room, view, wanted) {
    if (!wanted.length || !this.board.cells.length || this.board.viewport.zoomedByHand || this.#filled) return view;
    const box = around([...wanted, ...this.#moved]);
    const scale = Math.min(this.#settled, room.scaleFor(box));
    return scale < WORTH_ZOOMING * view.scale ? view : room.viewOf(box, scale, view.centre);
  }

  /**
   * Pieces that share a hex are drawn small, so an order that is all about such a hex is given close in.
   * @type {(room: Room, view: View, scene: Scene, wanted: Box[]) => View | null}
   */
  #closeOnStack(room, view, { pieces }, wanted) {
    const shared = pieces.some(
      (one) =>
        one.styles.some((style) => ["selected", "aimed"].includes(style)) &&
        pieces.some((other) => other.seat !== one.seat && `${other.at}` === `${one.at}`),
    );
    if (!shared || !this.board.cells.length || this.board.viewport.zoomedByHand) return null;
    const box = around(wanted);
    const scale = Math.min(this.#screen.most, room.scaleFor(box));
    if (scale < WORTH_ZOOMING * view.scale) return null;
    return this.#ontoMap(room, room.viewOf(box, scale, [box.x, box.y]), wanted);
  }

  /**
   * What is to be chosen, with what matters most first.
   * @type {(choices: Choices, scene: Scene) => Box[]}
   */
  #inOrder({ inHand, places, targets, ready }, { tap }) {
    /** @type {Point} */
    const from = inHand[0] ? [inHand[0].x, inHand[0].y] : (this.#home ?? this.#view).centre;
    const nearest = (/** @type {Box[]} */ boxes) => nearestFirst(boxes, from);
    const [first, second] = inHand.length || tap ? [places, ready] : [ready, places];
    return [...inHand, ...nearest(first), ...nearest(targets), ...nearest(second), ...this.#neighbours(inHand)];
  }

  /** @param {Box[]} boxes */
  #neighbours(boxes) {
    const pieces = this.#scene?.pieces.map(body) ?? [];
    return pieces.filter(({ x, y }) => boxes.some((box) => Math.hypot(box.x - x, box.y - y) < NEIGHBOURING));
  }

  /** @type {(room: Room, view: View, choices: Choices, scene: Scene) => boolean} */
  #suffices(room, view, { inHand, places, targets, ready }, { pieces, tap }) {
    const all = [...inHand, ...places, ...targets, ...ready, ...this.#neighbours(inHand)];
    if (this.#sees(room, view, all)) return true;
    // With the whole battle in view, the far rim of a model's move is not worth losing part of it for.
    const moving = tap && inHand.some((piece) => places.some((place) => inside(piece, place)));
    if (moving && this.#screen === WIDE && this.#sees(room, view, pieces.map(body))) return true;
    if (inHand.length || tap) return false;
    // Any piece will do to begin with, if they cannot all be shown or the player has chosen where to look.
    const content = this.#movedByHand || room.scaleFor(around(all)) < this.#least(view);
    return content && all.some((box) => room.shows(view, box));
  }

  /**
   * The nearest view of as many of the boxes as fit. It keeps the pieces that are still to act if it can, since it would
   * otherwise have to go back for them.
   * @type {(room: Room, view: View, boxes: Box[], waiting?: Box[]) => View}
   */
  #showing(room, view, boxes, waiting = []) {
    const most = room.mostOf(boxes, this.#least(view));
    const kept = boxes.filter((each) => inside(each, most));
    if (this.#sees(room, view, kept)) return view;
    this.#movedByHand = false;
    const box = room.mostOf([most, around([most, ...waiting])], this.#least(view));
    return room.viewOf(box, this.#scaleFor(room, view, box), view.centre);
  }

  /** @type {(room: Room, view: View, boxes: Box[]) => boolean} */
  #sees(room, view, boxes) {
    return boxes.every((box) => room.shows(view, box));
  }

  /** @type {(room: Room, view: View, box: Box) => number} */
  #scaleFor(room, view, box) {
    return Math.max(this.#least(view), Math.min(view.scale, room.scaleFor(box)));
  }

  /**
   * How far the camera may draw back from this view. The player's own zoom is kept.
   * @param {View} view
   */
  #least({ scale }) {
    return this.board.viewport.zoomedByHand ? scale : Math.min(scale, this.#legible);
  }

  get #legible() {
    const counters = this.board.cells.length > 0 || this.#scene?.pieces.some(({ size }) => !size);
    return counters ? this.#screen.counters : this.#screen.models;
  }
}

/**
 * A table begins at the origin, and has the same margin on opposite sides.
 * @type {(room: Room) => Box}
 */
function tableOf({ bounds: [left, top, across, down] }) {
  return { x: left + across / 2, y: top + down / 2, wide: across / 2 + left, high: down / 2 + top };
}
