// Hiding the table while the screen passes from one player to another.

import { ask } from "../common/dom.js";
import { elementOf } from "../common/templates.js";
import { html } from "../vendor/lit.js";

/** @param {string} name the player who is to look next */
export async function handOver(name) {
  const curtain = elementOf(html`<dialog id="curtain">
    <h2>Pass the screen to ${name}</h2>
    <p>The other side should look away.</p>
    <form method="dialog"><button type="submit" class="primary">I am ${name}</button></form>
  </dialog>`);
  document.body.append(curtain);
  await ask("curtain");
  curtain.remove();
}
