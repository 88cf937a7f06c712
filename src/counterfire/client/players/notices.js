// The notices above the prompt: about the connection, a free seat, a stand-in, a take-back and a rematch.

import { ask } from "../common/dom.js";
import { listOf } from "../common/templates.js";
import { buttonsView } from "../panels/buttons.js";
import { html } from "../vendor/lit.js";

/** @import { Position } from "../server/types.js" */
/** @import { SeatingView } from "./seating.js" */

/** @typedef {[text: string, buttons?: unknown]} Notice */

export const JOIN_REMATCH = "Join the rematch";

/** @type {(seating: SeatingView, position: Position) => unknown} */
export function noticesView(seating, position) {
  const view = (/** @type {Notice} */ [text, buttons]) =>
    html`<div class="notice"><span>${text}</span>${buttons}</div>`;
  return listOf([...notices(seating, position)], ([text]) => text, view);
}

/** @type {(seating: SeatingView, position: Position) => Generator<Notice, void, undefined>} */
function* notices(seating, position) {
  const { company, result, seat } = position;
  if (seating.connection.gone) return;
  if (!seating.connection.connected) yield ["The connection is lost. Trying again…"];
  if (!seat) return yield ["You are watching, and see only what is public."];
  const [free] =
    Object.entries(company.places).find(([, place]) => place.invitation && place.player === "person") ?? [];
  if (!result && free && company.is_rematch) yield [`${seating.name(position, free)} has yet to accept the rematch.`];
  else if (!result && free) {
    const invite = buttonsView([{ label: "Invite", act: () => ask("menu"), style: "primary" }]);
    yield company.challenge ? ["Your challenge is waiting for an opponent."] : ["A seat is still free.", invite];
  }
  if (!result && (seating.watchingStandIn || company.places[seat]?.player !== "person")) {
    const act = () => seating.handOver(position, seat, false);
    yield ["The computer is playing for you.", buttonsView([{ label: "Take the seat back", act, steady: true }])];
  }
  if (company.taking_back.length) yield takeBackNotice(seating, position, seat);
  if (result && seating.endShown && document.getElementById("rematch")) {
    const solo = Object.keys(company.places).length < 2;
    const label = solo ? "Play again" : company.rematch ? JOIN_REMATCH : "Rematch";
    const again = html`<button type="submit" form="rematch" class="primary">${label}</button>`;
    yield [solo ? "The game is over." : company.rematch ? "A rematch has been offered." : "Play again?", again];
  }
}

/** @type {(seating: SeatingView, position: Position, seat: string) => Notice} */
function takeBackNotice(seating, position, seat) {
  const agreed = position.company.taking_back;
  /** @type {(label: string, agree: boolean) => import("../panels/buttons.js").Action} */
  const answer = (label, agree) => ({
    label,
    act: () => seating.send("take-back/answer", { agree }),
    style: agree ? "primary" : "",
  });
  if (agreed.includes(seat)) {
    return ["Waiting for agreement to take the order back.", buttonsView([answer("Never mind", false)])];
  }
  const question = `${seating.name(position, agreed[0] ?? "")} asks to take back their last order, and all that followed.`;
  return [question, buttonsView([answer("Agree", true), answer("Refuse", false)])];
}
