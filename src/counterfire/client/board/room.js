// The part of the board's window that nothing lies on, and the views that bring things into it.

import { around } from "./boxes.js";

/** @import { Box } from "./boxes.js" */
/** @import { Point } from "../server/scene-types.js" */
/** @import { Viewport } from "./viewport.js" */

/** @typedef {{centre: Point, scale: number}} View */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Sides in pixels from the view's centre */

export const COVERS = ".zoom, #overview, #trays, #budget";
/** What is brought into view gets room for its name. */
const MARGIN_PIXELS = 20;
/** The view is not moved to win less of the map than this. */
const WORTH_MOVING_PIXELS = 36;

export class Room {
  /** @param {Viewport} viewport */
  constructor(viewport) {
    const { frame, size } = viewport;
    const [x, y] = [frame.x + size[0] / 2, frame.y + size[1] / 2];
    const sides = (/** @type {DOMRect} */ { left, top, right, bottom }) => ({
      left: left - x,
      top: top - y,
      right: right - x,
      bottom: bottom - y,
    });
    this.bounds = viewport.bounds;
    this.whole = sides(frame);
    this.covers = [...document.querySelectorAll(COVERS)]
      .filter((cover) => getComputedStyle(cover).visibility === "visible")
      .map((cover) => {
        const box = sides(cover.getBoundingClientRect());
        // The small map rises as the action bar grows.
        return cover.id === "overview" ? { ...box, top: box.top - (frame.height - size[1]) } : box;
      })
      .filter((cover) => meet(cover, this.whole));
    this.clear = this.covers.reduce(without, { ...this.whole, bottom: size[1] / 2 });
  }

  /** @type {(view: View, box: Box) => boolean} */
  shows({ centre, scale }, { x, y, wide, high }) {
    const [left, right] = [(x - wide - centre[0]) * scale, (x + wide - centre[0]) * scale];
    const [top, bottom] = [(y - high - centre[1]) * scale, (y + high - centre[1]) * scale];
    const { whole } = this;
    const inside = left >= whole.left && right <= whole.right && top >= whole.top && bottom <= whole.bottom;
    return inside && !this.covers.some((cover) => meet(cover, { left, top, right, bottom }));
  }

  /**
   * The scale at which the box just fits.
   * @param {Box} box
   */
  scaleFor({ wide, high }) {
    const { left, top, right, bottom } = this.clear;
    return Math.min(((right - left) / 2 - MARGIN_PIXELS) / wide, ((bottom - top) / 2 - MARGIN_PIXELS) / high);
  }

  /**
   * The box round the first of these, and round each of the rest that still fits with it at this scale.
   * @type {(boxes: Box[], scale: number) => Box}
   */
  mostOf(boxes, scale) {
    return boxes.reduce((held, box) => (this.scaleFor(around([held, box])) >= scale ? around([held, box]) : held));
  }

  /**
   * The view at this scale that shows the box, with its centre as near as can be to `from`, and little beyond the board.
   * @type {(box: Box, scale: number, from: Point) => View}
   */
  viewOf({ x, y, wide, high }, scale, from) {
    const [{ whole, clear }, [west, north, across, down]] = [this, this.bounds];
    const margin = MARGIN_PIXELS / scale;
    const wishX = between(west - whole.left / scale, west + across - whole.right / scale, from[0]);
    const wishY = between(north - whole.top / scale, north + down - whole.bottom / scale, from[1]);
    /** @type {Point} */
    const centre = [
      between(x + wide + margin - clear.right / scale, x - wide - margin - clear.left / scale, wishX),
      between(y + high + margin - clear.bottom / scale, y - high - margin - clear.top / scale, wishY),
    ];
    return { centre, scale };
  }

  /**
   * The view slid back onto the map, if it shows what lies beyond one edge while some of the map is out of sight at the
   * other. Those of the boxes that it showed stay in sight.
   * @type {(view: View, map: Box, boxes: Box[]) => View}
   */
  ontoMap(view, map, boxes) {
    const [{ whole }, { scale }] = [this, view];
    const kept = boxes.filter((box) => this.shows(view, box));
    const slid = (/** @type {View} */ from, /** @type {0 | 1} */ axis) => {
      const [middle, half, start, end] = axis
        ? [map.y, map.high, whole.top, whole.bottom]
        : [map.x, map.wide, whole.left, whole.right];
      const flush = [middle - half - (start + MARGIN_PIXELS) / scale, middle + half - (end - MARGIN_PIXELS) / scale];
      const way = between(Math.min(...flush), Math.max(...flush), from.centre[axis]) - from.centre[axis];
      const by = (/** @type {number} */ pixels) => {
        /** @type {Point} */
        const centre = [...from.centre];
        centre[axis] += (Math.sign(way) * pixels) / scale;
        return { centre, scale };
      };
      for (let pixels = Math.abs(way) * scale; pixels >= WORTH_MOVING_PIXELS; pixels -= 4) {
        const views = [by(pixels), by(pixels + MARGIN_PIXELS)];
        if (kept.every((box) => views.every((each) => this.shows(each, box)))) return by(pixels);
      }
      return from;
    };
    return slid(slid(view, 0), 1);
  }
}

/**
 * The number nearest to the wish, or the middle if none lies between.
 * @type {(least: number, most: number, wish: number) => number}
 */
function between(least, most, wish) {
  return least > most ? (least + most) / 2 : Math.max(least, Math.min(most, wish));
}

/** @type {(one: Sides, other: Sides) => boolean} */
function meet(one, other) {
  return one.left < other.right && other.left < one.right && one.top < other.bottom - 1 && other.top < one.bottom - 1;
}

/**
 * The largest part of the room that is clear of the cover.
 * @type {(room: Sides, cover: Sides) => Sides}
 */
function without(room, cover) {
  if (!meet(room, cover)) return room;
  const area = (/** @type {Sides} */ { left, top, right, bottom }) => (right - left) * (bottom - top);
  const parts = [{ left: cover.right }, { right: cover.left }, { top: cover.bottom }, { bottom: cover.top }];
  return parts.map((part) => ({ ...room, ...part })).reduce((best, part) => (area(part) > area(best) ? part : best));
}
