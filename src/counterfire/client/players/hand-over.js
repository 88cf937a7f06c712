// Hiding the table while the screen passes from one player to another.

import { ask, html } from "../common/dom.js";

/** @param {string} name the player who is to look next */
export async function handOver(name) {
  const ready = html("button", { type: "submit", class: "primary" }, `I am ${name}`);
  const words = [html("h2", {}, `Pass the screen to ${name}`), html("p", {}, "The other side should look away.")];
  const curtain = html("dialog", { id: "curtain" }, ...words, html("form", { method: "dialog" }, ready));
  document.body.append(curtain);
  await ask("curtain");
  curtain.remove();
}
