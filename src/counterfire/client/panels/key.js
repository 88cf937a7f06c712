// The key to the markers on the board.

import { drawn } from "../board/shapes.js";
import { html } from "../vendor/lit.js";

/** @import { Shape } from "../server/scene-types.js" */

/** @param {Shape[]} markers */
export function keyView(markers) {
  if (!markers.length) return "";
  const entries = markers.map(
    (marker) => html`<li><svg viewBox="-26 -26 52 52" aria-hidden="true">${drawn(marker)}</svg>${marker.title}</li>`,
  );
  return html`<ul class="key" aria-label="Key to the markers">${entries}</ul>`;
}
