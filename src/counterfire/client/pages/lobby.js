// The lobby: two checks before a form is sent, and a picture of each scenario's board.

import "./conditions.js";
import { drawn } from "../board/shapes.js";

/** @import { Board } from "../server/scene-types.js" */

for (const form of document.querySelectorAll("form")) {
  form.onsubmit = () => !form.dataset.confirm || confirm(form.dataset.confirm);
}

for (const input of document.querySelectorAll("input")) {
  const limit = Number(input.dataset.megabytes);
  if (!limit) continue;
  input.onchange = () => {
    const tooLarge = (input.files?.[0]?.size ?? 0) > limit * 2 ** 20;
    input.setCustomValidity(tooLarge ? `That is larger than the limit of ${limit} MB.` : "");
    input.reportValidity();
  };
}

for (const scenario of document.querySelectorAll("details")) {
  if (scenario.id && `#${scenario.id}` === decodeURIComponent(location.hash)) scenario.open = true;
  scenario.ontoggle = () => paint(scenario);
  paint(scenario);
}

/** @param {HTMLDetailsElement} scenario */
async function paint(scenario) {
  const picture = scenario.querySelector("svg");
  const address = picture?.dataset.board;
  if (!scenario.open || !address) return;
  delete picture.dataset.board;
  /** @type {Pick<Board, "bounds" | "shapes">} */
  const { bounds, shapes } = await (await fetch(address)).json();
  const [left, top, width, height] = bounds;
  // The middle of the board, without its ragged edge.
  picture.setAttribute("viewBox", `${left + 0.1 * width} ${top} ${0.8 * width} ${height}`);
  picture.append(...shapes.map(drawn));
}
