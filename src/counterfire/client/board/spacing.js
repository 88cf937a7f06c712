// Models that are drawn larger than their bases step aside, so that each can be seen. Their true places do not change.

/** @import { Point } from "../server/scene-types.js" */

const MOST_ROUNDS = 60;
/** An overlap smaller than this, in board units, cannot be seen. */
const SLIGHT = 0.2;

/**
 * The points, with any two that are nearer than `pitch` pushed apart along the line between them.
 * @type {(points: Point[], pitch: number) => Point[]}
 */
export function spaced(points, pitch) {
  const places = points.map(([x, y]) => /** @type {Point} */ ([x, y]));
  for (let round = 0, pushed = true; pushed && round < MOST_ROUNDS; round++) {
    pushed = false;
    for (const [index, one] of places.entries()) {
      for (const other of places.slice(index + 1)) {
        const [across, down] = [other[0] - one[0], other[1] - one[1]];
        const gap = Math.hypot(across, down);
        if (!gap || gap > pitch - SLIGHT) continue;
        const share = (pitch - gap) / gap / 2;
        [one[0], one[1]] = [one[0] - across * share, one[1] - down * share];
        [other[0], other[1]] = [other[0] + across * share, other[1] + down * share];
        pushed = true;
      }
    }
  }
  return places;
}
