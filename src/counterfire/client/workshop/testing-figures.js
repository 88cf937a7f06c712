// The figures of a test and of a search, as words and small charts.

import { svg } from "../board/svg.js";
import { html, nothing } from "../vendor/lit.js";

/** @import { Result, Search } from "./testing-run.js" */

/** @param {number} share */
const along = (share) => `${(100 * share).toFixed(1)}%`;

/** @type {(count: number, word: string) => string} */
const counted = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;

/** Each side's share of the wins, with its likely range, and the draws. @param {Result} result */
export function balance(result) {
  const { games, draws, turns, sides } = result;
  const [first, second] = sides;
  if (!first) return nothing;
  const length = `about ${counted(Math.round(turns), "turn")} each`;
  if (draws === games) return html`<p class="t-small">${counted(games, "game")}, all drawn, ${length}.</p>`;
  const drawn = second ? `, ${draws ? `${draws} drawn (${result.drawn})` : "none drawn"}` : "";
  return html`
    <div class="t-shares">
      ${sides.map(
        ({ name, seat, share }) =>
          html`<p class="seat-${seat}"><b>${share}</b> <span>${second ? name : "of games won"}</span></p>`,
      )}
    </div>
    ${sides.length > 2 ? nothing : bar(result)}
    <p class="t-small">
      The likely range${second ? ` for ${first.name}` : ""} is ${first.likely}.<br>
      ${counted(games, "game")}${drawn}, ${length}.
    </p>`;
}

/** How much of each kind of unit is lost in a game, which often says why a side loses. @param {Result} result */
export function losses({ losses, sides }) {
  const side = (
    /** @type {Result["sides"][0]} */ { name, seat },
  ) => html`<tr class="seat-${seat}"><th colspan="2">${name}</th></tr>
    ${losses.filter((loss) => loss.seat === seat).map(({ kind, share }) => html`<tr><td>${kind}</td><td>${share}</td></tr>`)}`;
  return losses.length
    ? html`<details class="t-losses"><summary>What is lost, on average</summary><table>${sides.map(side)}</table></details>`
    : nothing;
}

/** The first side's share from the left, with a whisker for its likely range, over the stretch that counts as fair. @param {Result} result */
function bar({ sides: [first, second], fair: [least, most] }) {
  if (!first) return nothing;
  const [low, high] = [along(first.low), along(first.high)];
  const whisker = (/** @type {string} */ style) =>
    svg(
      "g",
      { class: style },
      svg("line", { x1: low, x2: high, y1: 11, y2: 11 }),
      ...[low, high].map((x) => svg("line", { x1: x, x2: x, y1: 6, y2: 16 })),
    );
  return svg(
    "svg",
    { class: "t-bar", "aria-hidden": "true" },
    svg("rect", { class: second ? `t-side seat-${second.seat}` : "t-track", width: "100%", height: 22 }),
    svg("rect", { class: `t-side seat-${first.seat}`, width: along(first.value), height: 22 }),
    whisker("t-halo"),
    whisker("t-whisker"),
    svg("rect", { class: "t-fair", x: along(least), width: along(most - least), y: 24, height: 4 }),
    svg("text", { x: "50%", y: 36 }, second ? "fair range" : "about even"),
  );
}

/** A dot for each setting that was tried: the higher, the more the first side won. @param {Search} search */
export function chart({ first, ends, tried, place }) {
  const across = (/** @type {number} */ part) => along(0.04 + 0.92 * part);
  const down = (/** @type {number} */ share) => along(0.92 - 0.84 * share);
  const dots = tried.map(({ place, share, games, drawn }) =>
    svg("circle", {
      class: drawn ? "t-dot t-drawn" : "t-dot",
      cx: across(place),
      cy: down(share),
      r: Math.min(8, 1 + Math.sqrt(games) / 1.5),
    }),
  );
  const picture = svg(
    "svg",
    { role: "img", "aria-label": `How often ${first} won at each of ${counted(tried.length, "setting")}` },
    svg("line", { class: "t-even", x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
    svg("line", { class: "t-cursor", x1: across(place), x2: across(place), y1: 0, y2: "100%" }),
    ...dots,
  );
  return html`
    <figure class="t-chart seat-0">
      <figcaption>Wins for ${first} at each setting tried</figcaption>
      <div class="t-scale" aria-hidden="true"><span>all</span><span>half</span><span>none</span></div>
      ${picture}
      <div class="t-ends">${ends.map((end) => html`<span>${end}</span>`)}</div>
    </figure>
    ${tried.some(({ drawn }) => drawn) ? html`<p class="t-small">A ring is a setting at which too many games were drawn.</p>` : nothing}`;
}
