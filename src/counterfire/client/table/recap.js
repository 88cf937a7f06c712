// One line that sums up what the others have done since the player's last order, or how that order fell out.
// Big news is also announced over the board as it happens.

import { byId } from "../common/dom.js";
import { narrow } from "../common/narrow.js";
import { html, render } from "../vendor/lit.js";

/** @import { Seats } from "../players/seats.js" */
/** @import { Entry, Position } from "../server/types.js" */

const [MOST_UPSHOTS, MOST_ON_A_PHONE] = [4, 2];
const HEADLINE_MILLISECONDS = 3500;
let headlineTimer = 0;

/** @param {Entry[]} entries those of one order */
export function announce(entries) {
  const news = headlines(entries);
  if (!news.length) return;
  const shown = news.length > MOST_UPSHOTS ? [...news.slice(0, MOST_UPSHOTS - 1), "and more"] : news;
  render(
    shown.map((words) => html`<p>${words}</p>`),
    byId("headline"),
  );
  byId("headline").hidden = false;
  placeHeadline();
  clearTimeout(headlineTimer);
  headlineTimer = setTimeout(() => {
    byId("headline").hidden = true;
    moveLabels();
  }, HEADLINE_MILLISECONDS);
}

/** The board's labels make way for the headline, and come back when it has gone. */
function moveLabels() {
  byId("board", SVGSVGElement).dispatchEvent(new Event("covered"));
}

/** It lies along the foot of the board, or along the top if it hides fewer pieces there. */
export function placeHeadline() {
  const headline = byId("headline");
  if (headline.hidden) return;
  const pieces = [...document.querySelectorAll("#board [data-piece]")].map((piece) => piece.getBoundingClientRect());
  const [below = 0, above = 0] = [false, true].map((atTop) => {
    headline.classList.toggle("above", atTop);
    const { left, top, right, bottom } = headline.getBoundingClientRect();
    return pieces.filter((box) => box.left < right && left < box.right && box.top < bottom && top < box.bottom).length;
  });
  headline.classList.toggle("above", above < below);
  moveLabels();
}

/** @param {Entry[]} entries */
function headlines(entries) {
  const big = entries.filter(({ line, withdrawn }) => line.headline && !withdrawn);
  return [...new Set(big.map(({ line }) => line.upshot))];
}

/** @type {(position: Position, seats: Seats) => void} */
export function showRecap({ log, last_played, result, seat, prompt }, seats) {
  // In a solitaire game the enemy acts within the player's own order.
  const alone = seats.all.length === 1;
  const since = log.filter(({ row, withdrawn }) => !withdrawn && (row > last_played || (alone && row === last_played)));
  const lines = since.map(({ line }) => line).filter((line) => !alone || line.seat !== seat);
  const doers = [...new Set(lines.filter(({ deed }) => deed).map((line) => line.seat))];
  const doings = doers.map((doer) => {
    const deeds = lines.filter((line) => line.deed && line.seat === doer).map(({ deed }) => deed);
    return `${seats.style(doer) ? seats.name(doer) : "The enemy"}: ${listed(counted(deeds))}.`;
  });
  // What the player's own last order did is told too, as the enemy may have answered it at once.
  const latest = log.filter(({ row, withdrawn }) => !withdrawn && row >= last_played);
  const big = headlines(latest);
  const news = latest.map(({ line }) => line);
  // How things turned out matters more than how they began, and the last of all may undo the rest.
  const newestFirst = news.flatMap(({ upshot }) => upshot || []).reverse();
  const upshots = [...new Set([...big.slice(0, 1), ...newestFirst.slice(0, 1), ...big, ...newestFirst])];
  const most = narrow.matches ? MOST_ON_A_PHONE : MOST_UPSHOTS;
  // The biggest news is chosen, and told in the order in which it happened.
  const chosen = upshots.slice(0, most).map((words) => news.findLast(({ upshot }) => upshot === words));
  const told = news.filter((line) => chosen.includes(line));
  // What came about before the others began is told first, so that it is not taken for their doing.
  const begun = news.findIndex((line) => line.deed && lines.includes(line));
  const earlier = told.filter((line) => news.indexOf(line) < begun);
  const later = told.filter((line) => !earlier.includes(line)).map((line) => upshotView(line, seats));
  const more = upshots.length > most ? `${upshots.length - most} more in the log.` : "";
  const first = earlier.map((line) => upshotView(line, seats));
  const summary = html`${first} ${doings.join(" ")} ${later}${more}`;
  // With nothing else to tell, it keeps the result of the player's own last roll in view.
  const roll = log.findLast(({ row, withdrawn, line }) => row === last_played && !withdrawn && line.dice.length);
  const any = doings.length + told.length > 0;
  render(any ? summary : (roll?.line.text ?? ""), byId("since"));
  byId("since").className = seats.style(doers[0]);
  byId("since").hidden = !(prompt && (any || roll)) || Boolean(result);
}

/**
 * It has the colour of the side that it is about.
 * @type {(line: Entry["line"], seats: Seats) => unknown}
 */
function upshotView({ upshot, headline, seat }, seats) {
  const words = `${upshot.charAt(0).toUpperCase()}${upshot.slice(1)}. `;
  return headline ? html`<strong>${words}</strong>` : html`<span class=${seats.style(seat)}>${words}</span>`;
}

/** @param {string[]} deeds */
function counted(deeds) {
  return [...new Set(deeds)].map((deed) => {
    const count = deeds.filter((other) => other === deed).length;
    return `${count} ${deed}${count > 1 ? "s" : ""}`;
  });
}

/** @param {string[]} parts */
function listed(parts) {
  return new Intl.ListFormat("en-GB").format(parts);
}
