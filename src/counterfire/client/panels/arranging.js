// Where each of the action bar's buttons goes: among the choices or the tools, or as the main or the ending one.

import { byId } from "../common/dom.js";
import { narrow } from "../common/narrow.js";
import { html } from "../vendor/lit.js";
import { buttonsView } from "./buttons.js";

/** @import { Action } from "./buttons.js" */

/** With more choices than this, the last of them fold away. */
const MOST_ON_A_PHONE = { playing: 4, learning: 3 };

/**
 * Gives the buttons' view, and marks the bar with the layout that they need where it is narrow.
 * @type {(actions: Action[], pad: HTMLElement | undefined, fold: {unfolded: boolean, toggle: () => void}) => unknown}
 */
export function arrange(actions, pad, { unfolded, toggle }) {
  const ending = actions.filter(({ ends }) => ends).slice(0, 1);
  const primary = actions.filter(({ style, ends }) => style === "primary" && !ends);
  // Heaps of dice to choose from stand side by side, and none is the main one.
  const heaps = primary.length > 1 && primary.every(({ dice }) => dice?.length);
  const main = heaps ? [] : primary.filter(({ peer }) => !peer).slice(0, 1);
  const tools = actions.filter(({ icon }) => icon);
  const others = actions.filter((action) => ![...ending, ...main, ...tools].includes(action));
  const phone = narrow.matches;
  // On a phone, More would have a row to itself, so that row shows what it can of the fold.
  const spareRow = phone && main.length > 0 && ending.length > 0 && others.every((action) => action.folded);
  const usual = others.filter((action) => spareRow || !action.folded);
  const peers = usual.some(({ peer }) => peer);
  const learning = !peers && byId("game").classList.contains("in-lesson");
  const most = MOST_ON_A_PHONE[learning ? "learning" : "playing"];
  const wanted = usual.length + Number(learning && others.length > usual.length);
  const tooMany = !heaps && wanted > most && phone;
  const choices = tooMany ? usual.slice(0, most - 1) : usual;
  const folded = others.filter((action) => !choices.includes(action));
  if (folded.length) choices.push({ label: "More", expanded: unfolded, act: toggle }, ...(unfolded ? folded : []));
  const view = html`<div class="buttons main">${buttonsView(main)}</div>
    <div class="buttons choices ${unfolded || heaps ? "tall" : peers ? "peers" : ""}">${buttonsView(choices)}${pad}</div>
    <div class="buttons ending">${buttonsView(ending)}</div>
    <div class="buttons tools">${buttonsView(tools)}</div>`;
  byId("buttons").classList.toggle("few", !main.length && (!ending.length || choices.length < 2));
  byId("buttons").classList.toggle("pair", actions.length === 2 && main.length === 1 && choices.length === 1);
  const onlyMore = folded.length > 0 && choices.length === 1;
  byId("buttons").classList.toggle("only-more", onlyMore && main.length > 0 && !ending.length);
  byId("buttons").classList.toggle("more-by-main", onlyMore && main.length > 0);
  return view;
}
