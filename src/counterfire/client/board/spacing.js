// Models that are drawn larger than their bases step aside, so that each can be seen. Their true places do not change.

/** @import { Piece, Point } from "../server/scene-types.js" */

/** @typedef {{at: Point, circles: Point[], radius: number}} Base a row of circles, each measured from its middle */

/** Models with the style "enlarged" are drawn so many times their size at a scale of 1, and larger from afar. */
const DISCS = { usual: 1.25, least: 0.7, most: 1.75 };
/** A model with the style "magnified" looks no smaller than it does at this scale, up to so many times its size. */
const MAGNIFIED = { scale: 0.62, most: 1.4 };
/** In a crowd, all are drawn at the first of these shares of that which puts none so many board units from its place. */
const CROWDED = { shares: [1, 0.85, 0.7], astray: 22 };
/** Above this scale a player is measuring, so models of their true size keep their true places even if outlines cross. */
const CLOSE_BY = 1.6;
const MOST_ROUNDS = 60;
/** An overlap smaller than this, in board units, cannot be seen. */
const SLIGHT = 0.2;
/** Each model keeps this much clear round it, in board units. */
const RIM = 5;

/**
 * Where each model is drawn, and how many times its size.
 * @type {(models: Piece[], scale: number) => {places: Point[], sizes: number[]}}
 */
export function laidOut(models, scale) {
  let [places, sizes] = [models.map(({ at }) => at), models.map(() => 1)];
  for (const share of CROWDED.shares) {
    sizes = models.map((model) => growth(model, scale, share));
    if (scale > CLOSE_BY && sizes.every((times) => times === 1)) return { places: models.map(({ at }) => at), sizes };
    places = spaced(models.map((model, index) => baseOf(model, sizes[index] ?? 1)));
    const astray = models.map(({ at }, index) => distance(at, places[index] ?? at));
    if (Math.max(...astray) < CROWDED.astray) break;
  }
  return { places, sizes };
}

/** @type {(model: Piece, scale: number, share: number) => number} */
function growth({ styles }, scale, share) {
  if (styles.includes("magnified")) return Math.max(1, share * Math.min(MAGNIFIED.most, MAGNIFIED.scale / scale));
  return Math.max(DISCS.least, share * Math.min(DISCS.most, DISCS.usual / Math.sqrt(scale)));
}

/** @type {(one: Point, other: Point) => number} */
function distance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/**
 * The room that a model takes when it is drawn so many times its size.
 * @type {(model: Piece, times: number) => Base}
 */
function baseOf({ at, size, facing }, times) {
  const [wide, long] = size ?? [0, 0];
  const turn = (((facing ?? 0) + (wide > long ? 90 : 0)) * Math.PI) / 180;
  const end = (Math.abs(long - wide) / 2) * times;
  return {
    at,
    circles: (end ? [-end, 0, end] : [0]).map((along) => [along * Math.sin(turn), -along * Math.cos(turn)]),
    radius: (Math.min(wide, long) / 2 + RIM) * times,
  };
}

/**
 * Their places, once any two that overlap have been pushed apart.
 * @type {(bases: Base[]) => Point[]}
 */
function spaced(bases) {
  const moved = bases.map((base) => ({ ...base }));
  // A large battle has thousands of pairs, of which few could ever touch.
  const pairs = moved.flatMap((one, index) =>
    moved.slice(index + 1).flatMap((other) => (near(one, other) ? [{ one, other }] : [])),
  );
  for (let round = 0, pushed = true; pushed && round < MOST_ROUNDS; round++) {
    pushed = false;
    for (const { one, other } of pairs) pushed = pushApart(one, other) || pushed;
  }
  return moved.map(({ at }) => at);
}

/** @type {(one: Base, other: Base) => boolean} */
function near(one, other) {
  const reach = (/** @type {Base} */ { circles, radius }) => radius + Math.hypot(...(circles[0] ?? []));
  return distance(one.at, other.at) < 3 * (reach(one) + reach(other));
}

/**
 * Along the line between their middles, so that they never slide into one another. Returns whether they overlapped.
 * @type {(one: Base, other: Base) => boolean}
 */
function pushApart(one, other) {
  const [across, down] = [other.at[0] - one.at[0], other.at[1] - one.at[1]];
  let gap = Infinity;
  for (const own of one.circles) {
    for (const its of other.circles) gap = Math.min(gap, Math.hypot(across + its[0] - own[0], down + its[1] - own[1]));
  }
  const [overlap, apart] = [one.radius + other.radius - gap, Math.hypot(across, down)];
  if (!apart || overlap < SLIGHT) return false;
  const share = overlap / apart / 2;
  one.at = [one.at[0] - across * share, one.at[1] - down * share];
  other.at = [other.at[0] + across * share, other.at[1] + down * share];
  return true;
}
