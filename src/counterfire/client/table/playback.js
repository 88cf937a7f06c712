// Acting out the orders that the player has not yet seen.

import { paced, togglePace } from "../board/pace.js";
import { pause } from "../common/dom.js";

/** @import { Position } from "../server/types.js" */
/** @import { Server } from "../server/server.js" */
/** @import { Stage } from "./stage.js" */

export class Playback {
  /** The last order that was shown. */
  seen = 0;
  skipping = false;
  controls = [
    { label: "Change speed", icon: "faster", style: "quiet", steady: true, act: togglePace },
    {
      label: "Skip",
      steady: true,
      act: () => {
        this.skipping = true;
      },
    },
  ];

  /**
   * @param {Server} server
   * @param {Stage} stage
   */
  constructor(server, stage) {
    this.server = server;
    this.stage = stage;
  }

  /**
   * Go back to the player's last order, so that what has happened since can be shown.
   * @param {Position} position
   */
  async rewind({ stops, last_played, result, seat, log, orders }) {
    const first = result || !seat ? undefined : (stops.findLast((order) => order <= last_played) ?? stops[0]);
    this.seen = first ?? orders;
    if (first !== undefined) await this.stage.actOut(await this.server.frame(first), first, log, [], () => true);
  }

  /**
   * @param {Position} position
   * @param {boolean} given the player's last order was given here, not on another device or by a stand-in
   */
  async catchUp(position, given) {
    const { stops, log, last_played, last_order } = position;
    for (const order of stops.filter((stop) => stop > this.seen)) {
      // A hidden tab gets no animation frames, and would keep its player waiting on their return.
      if (this.skipping || document.hidden) break;
      const theirs = order > last_played;
      // If the player's own last order has no effects to show, the buttons need not go away meanwhile.
      if (!theirs && order === last_order && !position.scene.effects.length) break;
      const still = { ...position, odds: [], scene: { ...position.scene, buttons: [] } };
      const frame = order === last_order ? still : await this.server.frame(order);
      const controls = theirs || !given ? this.controls : [];
      await this.stage.actOut(frame, order, log, controls, () => this.skipping || document.hidden);
      if (theirs && !this.skipping && order !== last_order) await pause(paced(200));
    }
    this.seen = position.orders;
    if (!position.thinking) this.skipping = false;
  }
}
