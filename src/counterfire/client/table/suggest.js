// Asking what the computer would do in the player's place.

/** @import { Offer, Position } from "../server/types.js" */
/** @import { Server } from "../server/server.js" */

/**
 * The computer's next order, as an offer that the player must agree to.
 * @param {Server} server
 * @param {Position} position
 * @returns {Promise<Offer>}
 */
export async function suggestedOffer(server, position) {
  const { choices, lines } = await server.suggestion(position);
  const warning = ["The computer would play:", ...lines].join("\n");
  return /** @type {Offer} */ ({ choices, restart: true, trail: "", warning });
}
