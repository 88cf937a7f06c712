// The lobby: a check of a file's size, one game's scenarios at a time, and a picture of each scenario's board.

import "./conditions.js";
import { drawnWithoutWords } from "../board/shapes.js";
import { recall, remember } from "../common/preferences.js";

/** @import { Board } from "../server/scene-types.js" */

for (const input of document.querySelectorAll("input")) {
  const limit = Number(input.dataset.megabytes);
  if (!limit) continue;
  input.onchange = () => {
    const tooLarge = (input.files?.[0]?.size ?? 0) > limit * 2 ** 20;
    input.setCustomValidity(tooLarge ? `That is larger than the limit of ${limit} MB.` : "");
    input.reportValidity();
  };
}

const covers = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".cover[data-game]")]);
const scenarios = /** @type {HTMLDetailsElement[]} */ ([...document.querySelectorAll("details.scenario")]);

for (const scenario of scenarios) {
  scenario.ontoggle = () => {
    paint(scenario);
    // The one that has just closed may have pulled this one's name off the top of the screen.
    if (scenario.open && scenario.matches(":focus-within")) scenario.scrollIntoView({ block: "nearest" });
  };
}
for (const cover of covers) {
  cover.onclick = (event) => {
    event.preventDefault();
    const section = showGame(cover.dataset.game);
    // On a phone, the scenarios begin below the screen.
    if (section && section.getBoundingClientRect().top > innerHeight - 200) section.scrollIntoView();
  };
}
followAddress();
addEventListener("hashchange", followAddress);

/** The address may name a game or a scenario. Otherwise, show the game that was last looked at. */
function followAddress() {
  const named = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  const game = named?.closest(".game")?.id.replace("game-", "");
  if (named instanceof HTMLDetailsElement) named.open = true;
  showGame(game ?? recall("game") ?? undefined);
  if (game) named?.scrollIntoView({ block: "nearest" });
}

/** @param {string | undefined} wanted */
function showGame(wanted) {
  const game = (covers.find(({ dataset }) => dataset.game === wanted) ?? covers[0])?.dataset.game;
  if (!game) return null;
  remember("game", game);
  for (const cover of covers) {
    cover.setAttribute("aria-current", `${cover.dataset.game === game}`);
    document.getElementById(`game-${cover.dataset.game}`)?.toggleAttribute("hidden", cover.dataset.game !== game);
  }
  scenarios.forEach(paint);
  return document.getElementById(`game-${game}`);
}

/** @param {HTMLDetailsElement} scenario */
async function paint(scenario) {
  const picture = scenario.querySelector("svg");
  const address = picture?.dataset.board;
  if (!scenario.open || !address || scenario.closest("[hidden]")) return;
  delete picture.dataset.board;
  /** @type {Pick<Board, "bounds" | "shapes">} */
  const { bounds, shapes } = await (await fetch(address)).json();
  const [left, top, width, height] = bounds;
  picture.append(...drawnWithoutWords(shapes));
  // A strip through the objective, or else through the middle, without the board's ragged edge.
  const goal = /** @type {SVGPathElement | null} */ (picture.querySelector("path.objective"))?.getBBox();
  const from = goal?.height ? goal.y + (goal.height - height) / 2 : top;
  picture.setAttribute("viewBox", `${left + 0.1 * width} ${from} ${0.8 * width} ${height}`);
}
