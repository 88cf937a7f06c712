// What waits beside the table has the style "aside". It is shown whole or not at all, unless it is to be chosen.

import { Room } from "./room.js";

/** @import { Point } from "../server/scene-types.js" */
/** @import { Viewport } from "./viewport.js" */

/** @typedef {{element: Element, at: Point}} Placed */

/** Half of a model, in board units. */
const HALF = 22;

/** @type {(viewport: Viewport, things: Placed[]) => void} */
export function hideWhatIsCut(viewport, things) {
  const aside = things.filter(({ element }) => element.matches(".aside"));
  if (!aside.length) return;
  const room = new Room(viewport);
  for (const { element, at } of aside) {
    element.classList.toggle("cut", !room.shows(viewport, { x: at[0], y: at[1], wide: 0, high: HALF }));
  }
}
