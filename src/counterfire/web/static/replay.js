// Stepping through a game, order by order.

import { byId, pause } from "./dom.js";

/** @import { Position } from "./types.js" */
/** @import { Server } from "./server.js" */
/** @import { Stage } from "./stage.js" */

/**
 * Runs until the player goes back to the game.
 * @param {Stage} stage
 * @param {Server} server
 * @param {Position} position
 */
export async function replay(stage, server, { stops, log }) {
  const slider = byId("replay-at", HTMLInputElement);
  let [wanted, shown, playing, open] = [0, -1, false, true];
  const goTo = (/** @type {number} */ index) => {
    wanted = Math.max(0, Math.min(stops.length - 1, index));
    slider.valueAsNumber = wanted;
  };
  const setPlaying = (/** @type {boolean} */ on) => {
    playing = on;
    byId("replay-play").textContent = on ? "Pause" : "Play";
  };
  slider.max = `${stops.length - 1}`;
  slider.oninput = () => goTo(slider.valueAsNumber);
  byId("replay-back").onclick = () => goTo(wanted - 1);
  byId("replay-on").onclick = () => goTo(wanted + 1);
  byId("replay-play").onclick = () => setPlaying(!playing);
  byId("replay-leave").onclick = () => {
    open = false;
  };
  goTo(0);
  setPlaying(false);
  byId("replay").hidden = false;
  try {
    while (open) {
      if (playing && wanted === shown) goTo(wanted + 1);
      const [index, row] = [wanted, stops[wanted]];
      if (row !== undefined && index !== shown) {
        // Only a step onward is acted out; a jump just shows the board.
        const jumped = index !== shown + 1;
        await stage.perform(await server.frame(row), row, log, [], () => jumped || wanted !== index || !open);
        shown = index;
      } else if (playing) setPlaying(false);
      await pause(playing ? 250 : 40);
    }
  } finally {
    byId("replay").hidden = true;
  }
}
