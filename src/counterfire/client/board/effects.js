// Playing what happened as motion, on the board as it stood before.

import { translation } from "./pieces.js";
import { reducedMotion, svg } from "./svg.js";

/** @import { Effect, Point } from "../server/scene-types.js" */
/** @import { BoardView } from "./board.js" */

const STEP_MILLISECONDS = 110;

/**
 * @param {BoardView} board
 * @param {Effect[]} effects
 * @param {() => boolean} skipping
 */
export async function playEffects(board, effects, skipping) {
  for (const effect of effects) {
    if (skipping()) break;
    board.viewport.reveal(effect.points.slice(-1));
    if (effect.kind === "move") await move(board, effect);
    else if (effect.kind === "shot") shot(board, effect);
    else await burst(board, effect);
  }
  board.effects.replaceChildren();
}

/** @type {(board: BoardView, effect: Effect) => Promise<void>} */
async function move(board, { piece, points }) {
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
  await shown.element.animate({ transform }, reducedMotion.matches ? 0 : 80 + STEP_MILLISECONDS * rest.length).finished;
}

/** @type {(board: BoardView, effect: Effect) => void} */
function shot(board, { points }) {
  const line = board.effects.appendChild(svg("polyline", { class: "shot", points: points.join(" ") }));
  line.animate({ opacity: [0, 1, 1, 0] }, { duration: 800, fill: "forwards" });
}

/** @type {(board: BoardView, effect: Effect) => Promise<void>} */
async function burst(board, { points, text, style }) {
  const [flash, words] = [svg("circle", { r: 40 }), svg("text", { y: -44 }, text)];
  const element = svg("g", { class: `burst ${style}`, transform: `translate(${points[0]})` }, flash, words);
  board.effects.append(element);
  if (reducedMotion.matches) flash.remove();
  flash.animate({ transform: ["scale(0.2)", "scale(1.3)"], opacity: [0.95, 0] }, { duration: 700, fill: "forwards" });
  await words.animate({ opacity: [0, 1, 1, 1, 1, 0] }, 1000).finished;
  element.remove();
}
