// The games' own pictures, on a page that holds their art. `data-symbol` names a drawing, and `data-layers` what lies on it.

import { pictureView } from "../panels/cards.js";
import { render } from "../vendor/lit.js";

/** @param {ParentNode} [within] */
export function paintPictures(within = document) {
  for (const frame of within.querySelectorAll("[data-symbol]")) {
    if (!(frame instanceof HTMLElement)) continue;
    render(pictureView(frame.dataset.symbol ?? "", JSON.parse(frame.dataset.layers ?? "[]")), frame);
  }
}
