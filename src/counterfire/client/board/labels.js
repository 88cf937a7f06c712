// Words on the board keep their size at any zoom. They never lie on one another, under a control or across the window's
// edge. Each takes the first free place near what it names, or else is hidden. One that could be taken for another
// piece's is tied to its own by a line, which crosses no words and no other line.

import { grown, inside, overlap, scaled } from "./boxes.js";
import { COVERS } from "./room.js";
import { svg } from "./svg.js";

/** @import { Box } from "./boxes.js" */
/** @import { Point } from "../server/scene-types.js" */

/** @typedef {{about: Box, rank: number}} Anchor what a label names, and how much the label matters */
/** @typedef {{box: Box, line: Box[], onAPiece?: boolean}} Spot */

/** Chances and other words about the order in hand come first. A chance may lie on a piece if there is no other room. */
export const RANK = { order: 0, note: 1, name: 2, place: 3 };
const GAP_PIXELS = 2;
/** A label with another piece this near is set so far off from its own, on a line. */
const [NEAR_PIXELS, LEADER_PIXELS] = [7, 11];
/** The lengths that a line may have, as multiples of that. The longest is only for words about the order in hand. */
const REACHES = [1, 2.6, 4.6];
/** These names are left out until the board has so many pixels to a unit. */
const SPARED = ".nameless:not(.selected, .aimed, .target, .named) > .caption";
const CLOSE_IN = 1.4;
/** On a distant board, words would hide the pieces. Only what acts, is aimed at or is the objective keeps its own. */
const SPARED_AFAR = `.piece:not(.selected, .aimed, .named, .objective, .pointed-out) > :is(.caption, .afar),
  .nameless:not(.selected, .aimed, .target) > .figures`;
/** In a narrow window these get no line, and of models only a target is named at all until the board is close. */
const MINOR =
  ".piece:not(.selected, .aimed, .next, .named, .objective, .pointed-out, .disabled) > :is(.caption, .afar)";
const [NARROW_PIXELS, CLOSE_WHEN_NARROW] = [600, 0.9];
/** A place's name that is moved farther than this, in board units, would seem to name something else. */
const ASTRAY = 42;
/** Words about a point may slide so far sideways, to be whole. */
const SLIDE_PIXELS = 30;
/** A piece this near to what a label is about, in board units, is its own. */
const SAME_PLACE = 4;
/** Cross-hairs and gun barrels stick out of these labels' pieces, by so many board units. */
const JUTTING = { labels: ":is(.aimed, .model.selected) > .caption", by: 10 };
const DOTS_APART = 12;
const DOT_PIXELS = 2;
/** These would hide a label. */
const SOLID = ".solid, .control.arrow, #headline:not([hidden])";
/** A name lies on these, such as roofs, only if it has no other place. */
const SHUNNED = ".shunned";

/** @type {WeakMap<Element, Anchor>} */
const anchors = new WeakMap();

/**
 * A label whose own origin is the middle of `about`.
 * @type {(text: string, style: string, anchor: Anchor) => SVGTextElement}
 */
export function label(text, style, anchor) {
  const element = svg("text", { class: `label ${style}` }, text);
  anchors.set(element, anchor);
  return element;
}

/**
 * What the label names is drawn at this share of its size.
 * @type {(element: Element, share: number) => void}
 */
export function drawCloser(element, share) {
  const anchor = anchors.get(element);
  if (anchor) anchors.set(element, { ...anchor, about: scaled(anchor.about, share) });
}

/**
 * @param {SVGSVGElement} board
 * @param {Box[]} bodies the pieces
 * @param {number} scale
 */
export function placeLabels(board, bodies, scale) {
  // All are measured before any is moved, so that the browser lays the board out once.
  const labels = [...board.querySelectorAll("text.label")].reverse().flatMap((element) => {
    const anchor = anchors.get(element);
    if (!anchor || !(element instanceof SVGTextElement)) return [];
    const { width, height } = element.getBBox();
    /** @type {Point} */
    const half = [width / 2 + GAP_PIXELS / scale, height / 2];
    const [x, y] = middleOf(element.parentElement) ?? [anchor.about.x, anchor.about.y];
    return width ? [{ element, half, rank: anchor.rank, about: { ...anchor.about, x, y } }] : [];
  });
  const taken = [...keepBadgesApart(board), ...boxesOf(board, SOLID), ...boxesOf(board, COVERS), ...linesOn(board)];
  const shunned = boxesOf(board, SHUNNED);
  const { x, y, width, height } = board.viewBox.baseVal ?? new DOMRect();
  const view = { x: x + width / 2, y: y + height / 2, wide: width / 2, high: height / 2 };
  const tagged = labels
    .map(({ about }) => about)
    .filter((box) => box.wide && !bodies.some((body) => coincide(body, box)));
  const distant = board.hasAttribute("data-distant");
  const minor = (/** @type {Element} */ element) => width * scale < NARROW_PIXELS && element.matches(MINOR);
  const spared = (/** @type {Element} */ element) =>
    (scale < CLOSE_IN && element.matches(SPARED)) ||
    (distant && element.matches(SPARED_AFAR)) ||
    (scale < CLOSE_WHEN_NARROW && minor(element) && element.matches(".model:not(.target) > *"));
  const turn = (/** @type {Anchor & {element: Element}} */ { element, rank }) =>
    rank + (spared(element) ? RANK.place : 0);
  /** @type {Box[]} a name that stood right above or below another's would read as its second line */
  const byNames = [];
  for (const leader of board.querySelectorAll(".leader")) leader.remove();
  for (const { element, half, rank, about: point } of labels.sort((one, other) => turn(one) - turn(other))) {
    const piece = bodies.find((body) => coincide(body, point));
    const { wide = 0, high = 0 } = piece ?? {};
    const body = { ...point, wide: Math.max(point.wide, wide), high: Math.max(point.high, high) };
    const about = element.matches(JUTTING.labels) ? grown(body, JUTTING.by) : body;
    const name = element.matches(".caption");
    const words = name ? [...taken, ...byNames] : taken;
    const from = about.wide ? about : slidInto(view, about, half, SLIDE_PIXELS / scale);
    const spots = spotsFor({ about: from, rank }, half, { taken: words, bodies: [...bodies, ...tagged], scale }).filter(
      ({ line, onAPiece }) => !(line.length && minor(element)) && !(onAPiece && name),
    );
    const shuns = (/** @type {{box: Box}} */ { box }) => Number(shunned.some((other) => overlap(box, other)));
    if (name) spots.sort((one, other) => shuns(one) - shuns(other));
    // A piece that is out of sight must not leave its name behind, and no name is better than half of one.
    const gone = about.wide > 0 && !inside({ ...about, wide: 0, high: 0 }, view);
    const within = spots.find(({ box }) => inside(box, view));
    const without = spots.find(({ box }) => !overlap(box, view));
    const away = gone || !overlap({ ...about, wide: half[0], high: half[1] }, view);
    const spot = away ? without : within;
    element.classList.toggle("crowded", !spot || spared(element));
    element.classList.toggle("no-room", !spot);
    const { x, y } = spot?.box ?? about;
    element.setAttribute("x", `${x - about.x}`);
    element.setAttribute("y", `${y - about.y}`);
    if (!spot || spared(element)) continue;
    taken.push(spot.box, ...spot.line);
    if (name) byNames.push({ ...spot.box, high: spot.box.high + NEAR_PIXELS / scale });
    // It comes out from under its piece.
    if (spot.line.length) element.parentElement?.prepend(leader(about, spot.line, element.textContent ?? ""));
  }
}

/** @type {(view: Box, point: Box, half: Point, most: number) => Box} */
function slidInto(view, point, [half], most) {
  const room = view.wide - half;
  const x = Math.max(view.x - room, Math.min(view.x + room, point.x));
  return Math.abs(x - point.x) <= most ? { ...point, x } : point;
}

/**
 * Where a piece is drawn, if this is one: its place, and how far it has stepped aside from its neighbours.
 * @type {(piece: HTMLElement | null) => Point | undefined}
 */
function middleOf(piece) {
  if (!piece?.dataset.piece || !piece.style.transform) return undefined;
  const { e, f } = new DOMMatrix(piece.style.transform);
  const [across, down] = piece.style.translate.split(" ").map(Number.parseFloat);
  return [e + (across || 0), f + (down || 0)];
}

/**
 * The free places for a label, with the best first. Each has the dots of the line that it would need.
 * @type {(anchor: Anchor, half: Point, board: {taken: Box[], bodies: Box[], scale: number}) => Spot[]}
 */
function spotsFor({ about, rank }, half, { taken, bodies, scale }) {
  const region = grown(about, 2 * half[0] + 80 / scale);
  const [words, others] = [taken, bodies.filter((body) => !coincide(body, about))].map((boxes) =>
    boxes.filter((box) => overlap(region, box)),
  );
  const avoids = (/** @type {Box} */ box, /** @type {Box[]} */ boxes = []) =>
    !boxes.some((other) => overlap(box, other));
  const near = places(about, half).filter((box) => avoids(box, words));
  const lastly = rank === RANK.order ? near.map((box) => ({ box, line: [], onAPiece: true })) : [];
  if (!about.wide) {
    const close = near.filter(({ x, y }) => rank < RANK.place || Math.hypot(x - about.x, y - about.y) <= ASTRAY);
    return [...close.filter((box) => avoids(box, others)).map((box) => ({ box, line: [] })), ...lastly];
  }
  const square = near.filter(({ x, y }) => x === about.x || y === about.y);
  const plain = square.filter((box) => avoids(grown(box, NEAR_PIXELS / scale), others));
  const tied = REACHES.slice(0, rank === RANK.order ? undefined : -1)
    .flatMap((steps) => places(grown(about, (steps * LEADER_PIXELS) / scale), half))
    .filter((box) => avoids(box, words) && avoids(box, others))
    .map((box) => ({ box, line: dotsBetween(about, box, DOT_PIXELS / scale) }))
    .filter(({ line }) => line.every((dot) => avoids(dot, words)));
  const clear = tied.filter(({ line }) => line.every((dot) => overlap(dot, about) || avoids(dot, others)));
  return [...plain.map((box) => ({ box, line: [] })), ...clear, ...lastly];
}

/**
 * From just inside a piece to the nearest part of its label. The dots touch, so that no other line can pass between.
 * @type {(about: Box, box: Box, half: number) => Box[]}
 */
function dotsBetween(about, box, half) {
  const nearest = (/** @type {number} */ middle, /** @type {number} */ half) =>
    Math.max(middle - half, Math.min(middle + half, 0));
  const [x, y] = [nearest(box.x - about.x, 0.9 * box.wide), nearest(box.y - about.y, 0.6 * box.high)];
  const first = (0.55 * Math.min(about.wide, about.high)) / Math.hypot(x, y);
  const steps = Math.ceil(((1 - first) * Math.hypot(x, y)) / (2 * half));
  const shares = Array.from({ length: steps + 1 }, (_, step) => first + (step / steps) * (1 - first));
  return shares.map((share) => ({ x: about.x + x * share, y: about.y + y * share, wide: half, high: half }));
}

/** @type {(about: Box, dots: Box[], words: string) => SVGElement} */
function leader(about, dots, words) {
  const d = `M${dots.map(({ x, y }) => [x - about.x, y - about.y]).join("L")}`;
  return svg("g", { class: "leader", "data-to": words }, svg("path", { d }), svg("path", { d }));
}

/**
 * Where these things lie on the board.
 * @type {(board: SVGSVGElement, selector: string) => Box[]}
 */
function boxesOf(board, selector) {
  const toBoard = board.getScreenCTM()?.inverse();
  return [...(board.closest("#game") ?? board.parentElement ?? board).querySelectorAll(selector)].map((thing) => {
    const box = thing.getBoundingClientRect();
    const from = new DOMPoint(box.left, box.top).matrixTransform(toBoard);
    const to = new DOMPoint(box.right, box.bottom).matrixTransform(toBoard);
    return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, wide: (to.x - from.x) / 2, high: (to.y - from.y) / 2 };
  });
}

/**
 * Dots along the lines with the style "skirted", which labels keep off.
 * @type {(board: SVGSVGElement) => Box[]}
 */
function linesOn(board) {
  const lines = /** @type {SVGPathElement[]} */ ([...board.querySelectorAll("path.skirted, .skirted > path")]);
  return lines.flatMap((line) =>
    Array.from({ length: line.getTotalLength() / DOTS_APART }, (_, step) => {
      const { x, y } = line.getPointAtLength(step * DOTS_APART);
      return { x, y, wide: 1, high: 1 };
    }),
  );
}

/**
 * A badge stays on its piece, so of two that collide the lower is hidden. Gives the boxes of the rest.
 * @param {SVGSVGElement} board
 */
function keepBadgesApart(board) {
  const badges = /** @type {SVGGElement[]} */ ([...board.querySelectorAll("[data-piece] > .badge")]).reverse();
  const measured = badges.map((badge) => {
    const [[x, y], own] = [middleOf(badge.parentElement) ?? [0, 0], badge.transform.baseVal.getItem(0).matrix];
    const { width, height } = badge.getBBox();
    // A game's art may shift it.
    const [across, down] = getComputedStyle(badge).translate.split(" ").map(Number.parseFloat);
    return {
      badge,
      box: { x: x + own.e + (across || 0), y: y + own.f + (down || 0), wide: width / 2, high: height / 2 },
    };
  });
  /** @type {Box[]} */
  const taken = [];
  for (const { badge, box } of measured.filter(({ box }) => box.wide)) {
    const crowded = taken.some((other) => overlap(box, other));
    badge.classList.toggle("crowded", crowded);
    if (!crowded) taken.push(box);
  }
  return taken;
}

/**
 * On the point itself if nothing is there, and then below, above, right and left of it, and at its corners.
 * @type {(about: Box, half: Point) => Box[]}
 */
function places({ x, y, wide, high }, half) {
  const [across, down] = wide ? [wide + half[0], high + half[1]] : [half[0] + 30, 2 * half[1]];
  const ways = [...(wide ? [] : [[0, 0]]), [0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]];
  if (!wide) ways.push([0, 2], [0, -2]);
  return ways.map(([i = 0, j = 0]) => ({ x: x + i * across, y: y + j * down, wide: half[0], high: half[1] }));
}

/** @type {(one: Box, other: Box) => boolean} */
function coincide(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y) < SAME_PLACE;
}
