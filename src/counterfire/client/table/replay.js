// Stepping through a game, order by order.

import { byId, pause } from "../common/dom.js";

/** @import { Position } from "../server/types.js" */
/** @import { Server } from "../server/server.js" */
/** @import { Stage } from "./stage.js" */

/**
 * Runs until the player goes back to the game, or does something to it from the menu.
 * @param {Stage} stage
 * @param {Server} server
 * @param {Position} position
 * @param {() => boolean} interrupted
 */
export async function replay(stage, server, { stops, log }, interrupted) {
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
    const staying = () => open && !interrupted();
    while (staying()) {
      if (playing && wanted === shown) goTo(wanted + 1);
      const [index, row] = [wanted, stops[wanted]];
      if (row !== undefined && index !== shown) {
        // Only a step onward is acted out; a jump just shows the board.
        const jumped = index !== shown + 1;
        await stage.actOut(await server.frame(row), row, log, [], () => jumped || wanted !== index || !staying());
        shown = index;
      } else if (playing) setPlaying(false);
      await pause(playing ? 250 : 40);
    }
  } finally {
    byId("replay").hidden = true;
  }
}
