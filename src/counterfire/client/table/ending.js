// The last screen: who won and why, the score, each side's losses, best unit and luck, and the medal.

import { play } from "../board/sounds.js";
import { ask, byId } from "../common/dom.js";
import { pictureView } from "../panels/cards.js";
import { scoreView } from "../panels/top-bar.js";
import { html, render } from "../vendor/lit.js";

/** @import { Seats } from "../players/seats.js" */
/** @import { Result, Scene } from "../server/scene-types.js" */
/** @import { Medal, SideReport } from "../server/types.js" */

/**
 * Gives the value of the button that closes it.
 * @type {(seats: Seats, result: Result, scene: Scene, sides: SideReport[]) => Promise<string>}
 */
export function showEnding(seats, { winners, text }, { turn, scores }, sides) {
  const [only, ...more] = seats.people;
  const mine = more.length ? undefined : only;
  const drawn = !winners.length && seats.all.length > 1;
  const names = winners.map((seat) => seats.name(seat)).join(" and ");
  const lost = Boolean(mine && !winners.includes(mine) && !drawn);
  const verdict = lost || !names ? "Defeat" : mine ? "Victory" : `Victory for ${names}`;
  byId("ending-title").textContent = drawn ? "A draw" : verdict;
  byId("ending-why").textContent = text;
  byId("ending").className = `night ${seats.style(winners[0])} ${lost ? "lost" : ""}`;
  const honoured = sides.find(({ seat }) => seat === (mine ?? winners[0]));
  byId("ending").classList.toggle("honoured", Boolean(honoured?.medal));
  render(honoured?.medal ? medalView(honoured.medal) : "", byId("medal"));
  // Of the figures in the top bar, the sides' own are the score. In a solitaire game, the first is.
  const sided = scores.filter(({ seat }) => seat);
  // The score did not decide a game that was resigned, so it names no winner.
  const resigned = text.includes("resignation");
  const final = (sided.length ? sided : scores.slice(0, 1)).map((score) =>
    scoreView({ ...score, gauge: null, needs: resigned ? "" : score.needs }, seats),
  );
  const heading = resigned ? "When play stopped" : "At the end";
  render(html`<p>${heading} <small>${turn}</small></p><div>${final}</div>`, byId("ending-scores"));
  render(
    sides.map((side) => sideView(side, seats)),
    byId("ending-sides"),
  );
  play(lost ? "defeat" : "victory");
  return ask("ending");
}

/** @param {Medal} medal */
function medalView({ name, citation, style }) {
  return html`<svg class="medal ${style}" viewBox="-40 0 80 128" aria-hidden="true">
      <use href="#medal-ribbon"></use><use href="#medal-${style.split(" ")[1]}"></use>
    </svg>
    <p><strong>${name}</strong> ${citation}</p>`;
}

/** @type {(side: SideReport, seats: Seats) => unknown} */
function sideView({ seat, facts, losses, best, luck }, seats) {
  const name = !seat ? "The enemy" : seats.all.length > 1 ? seats.name(seat) : "Your side";
  const hero =
    best &&
    html`<dt>${seat ? "Best unit" : "Deadliest fire"}</dt>
      <dd class="best">${best.symbol && pictureView(best.symbol)}<span><strong>${best.name}</strong> ${best.deed}</span></dd>`;
  return html`<section class=${seats.style(seat)}>
    <h3>${name}</h3>
    <dl>
      ${facts.map(({ label, value }) => html`<dt>${label}</dt><dd>${value}</dd>`)}
      <dt>Losses</dt><dd>${losses.join(", ") || "None"}</dd>
      ${hero}
      ${luck && html`<dt>Dice</dt><dd>${luck}</dd>`}
    </dl>
  </section>`;
}
