// Playing what happened as motion and sound, on the board as it stood before.

import { byId, pause } from "../common/dom.js";
import { elementOf } from "../common/templates.js";
import { cardView } from "../panels/cards.js";
import { html } from "../vendor/lit.js";
import { TUMBLE_MILLISECONDS, thrown } from "./dice.js";
import { explode, FLIGHT_MILLISECONDS, SHOTS } from "./fireworks.js";
import { paced } from "./pace.js";
import { translation } from "./pieces.js";
import { play } from "./sounds.js";
import { reducedMotion, svg } from "./svg.js";

/** @import { Effect, Point } from "../server/scene-types.js" */
/** @import { BoardView } from "./board.js" */

/** @typedef {(board: BoardView, effect: Effect, next: Effect | undefined) => Promise<void>} Player */

const STEP_MILLISECONDS = 110;
const READING_MILLISECONDS = 800;
/** Dice and words stand so far above what they are about, or below it at the top of the window. */
const [WORDS_PIXELS, DICE_PIXELS] = [46, 84];
/** Enough for the dice, clear of the button in the window's corner. */
const HEADROOM_PIXELS = 180;

/** @type {(board: BoardView, effects: Effect[], skipping: () => boolean) => Promise<void>} */
export async function playEffects(board, effects, skipping) {
  for (const [index, effect] of effects.entries()) {
    if (skipping()) break;
    board.element.classList.toggle("rolling", effect.kind === "dice" || effect.kind === "burst");
    if (effect.points.length) await board.framing.watch(ends(effect), effects.slice(index + 1).flatMap(ends));
    await (PLAYERS[effect.kind] ?? burst)(board, effect, effects[index + 1]);
  }
  board.element.classList.remove("rolling");
  clearDice(board);
}

/**
 * If both cannot be shown, the last matters more: it is the target, or where the move ends.
 * @param {Effect} effect
 */
function ends({ points }) {
  return [...points.slice(-1), ...points.slice(0, 1)];
}

/** @type {Player} */
async function move(board, { piece, points, actor }) {
  if (actor && !board.pieces.shown.has(piece)) board.pieces.add(actor);
  const shown = board.pieces.shown.get(piece);
  const end = points.at(-1);
  if (!shown || !end) return;
  // A drafted move has already taken the piece part or all of the way.
  const rest = points.slice(points.map(String).lastIndexOf(`${shown.piece.at}`) + 1);
  if (!rest.length) return;
  const transform = [shown.element.style.transform, ...rest.map(translation)];
  board.pieces.layer.append(shown.element);
  shown.element.style.transform = translation(end);
  shown.piece = { ...shown.piece, at: end };
  shown.spot = end;
  play("move");
  const duration = reducedMotion.matches ? 0 : paced(140 + STEP_MILLISECONDS * rest.length);
  await shown.element.animate({ transform }, { duration, easing: "ease-in-out" }).finished;
}

/** @type {Player} */
async function shot(board, { points, style }, next) {
  const [from, to, kind] = [points[0], points.at(-1), style in SHOTS ? style : "shell"];
  if (!from || !to) return;
  // The guns of one attack fire together.
  const last = next?.kind !== "shot";
  if (last) play(kind);
  if (reducedMotion.matches) {
    const line = board.effects.appendChild(svg("path", { class: "line-of-fire", d: `M${from}L${to}` }));
    setTimeout(() => line.remove(), paced(READING_MILLISECONDS));
    return;
  }
  SHOTS[kind]?.(board.effects, from, to);
  await pause(paced(last ? FLIGHT_MILLISECONDS : 70));
}

/** @type {Player} */
async function dice(board, { points: [point = board.viewport.centre], dice, text }, next) {
  clearDice(board);
  const lift = DICE_PIXELS + (text ? 22 : 0);
  const faces = thrown(dice, board.sides);
  if (text) faces.append(svg("text", { class: "about-dice", y: 30 }, text));
  beside(board, point, lift, "dice", faces);
  play("dice");
  const tumbling = reducedMotion.matches ? 0 : TUMBLE_MILLISECONDS;
  await pause(paced(tumbling + (next?.kind === "burst" ? 0 : READING_MILLISECONDS / 2)));
}

/** @type {Player} */
async function burst(board, { points: [point], text, style }) {
  if (!point) return;
  const harm = style === "destroyed" || style === "damaged";
  if (harm && !reducedMotion.matches) explode(board.effects, point, style === "destroyed");
  play(style);
  const words = svg("g", { class: "in-pixels" }, svg("text", {}, text));
  const element = beside(board, point, WORDS_PIXELS, `burst ${style}`, words);
  await pause(paced(READING_MILLISECONDS));
  element.remove();
  clearDice(board);
}

/** @type {Player} */
async function turnCard(board, { card }) {
  if (!card) return;
  const style = ["card turned", board.seats.style(card.seat), ...card.styles].join(" ");
  const face = elementOf(html`<section class=${style} aria-hidden="true">${cardView(card)}</section>`);
  byId("headline").before(face);
  play("card");
  if (!reducedMotion.matches) face.animate({ rotate: ["y 90deg", "y 0deg"], scale: [0.8, 1] }, paced(300));
  await Promise.race([pause(paced(1100 + 12 * card.text.length)), new Promise((done) => (face.onclick = done))]);
  face.remove();
}

/** @type {Record<string, Player>} */
const PLAYERS = { move, shot, dice, burst, card: turnCard };

/**
 * Put something near a point, so that it stays inside the window.
 * @type {(board: BoardView, point: Point, pixelsAbove: number, style: string, content: SVGGElement) => SVGGElement}
 */
function beside({ effects, viewport }, [x, y], pixelsAbove, style, content) {
  const group = effects.appendChild(svg("g", { class: style }, content));
  const [{ view, scale, size }, wide] = [viewport, content.getBBox().width + 24];
  const share = Math.min(1, size[0] / wide);
  const room = (share * wide) / 2 / scale;
  const above = y - HEADROOM_PIXELS / scale > view.y;
  const across = Math.max(view.x + room, Math.min(view.x + view.width - room, x));
  const down = y + ((above ? -1 : 1) * pixelsAbove) / scale;
  group.setAttribute("transform", `translate(${across} ${down}) scale(${share})`);
  return group;
}

/** @param {BoardView} board */
function clearDice({ effects }) {
  effects.querySelector(".dice")?.remove();
}
