// The coach of a guided lesson. It shows the first step that is due, and notices when the player has done it.

import { byId } from "../common/dom.js";
import { forThePointer } from "../common/pointer.js";
import { recall, remember } from "../common/preferences.js";
import { html, render } from "../vendor/lit.js";

/** @import { BoardView } from "../board/board.js" */
/** @import { Entry, Screen } from "../server/types.js" */

/** @typedef {{title: string, text: string, when: string[], after: string, until: string, points_at: string}} Step */

/** @type {Record<string, string>} */
const PARTS = {
  scores: "#scores",
  odds: "#odds .odds",
  main: "#buttons .main",
  ending: "#buttons .ending button",
  suggest: "[data-key=Suggest]",
  log: "#show-log",
  trays: "#trays",
};

/** @param {Step | undefined} step */
function isOpening(step) {
  return !step?.when.length && !step?.after;
}

function stopPointing() {
  for (const part of document.querySelectorAll(".pointed-out")) part.classList.remove("pointed-out");
}

export class Coach {
  #element = byId("coach");
  /** @type {Step[]} */
  #steps = JSON.parse(this.#element.dataset.steps || "[]");
  #key = `lesson ${byId("game").dataset.game}`;
  /** @type {Set<number>} */
  #done = new Set(JSON.parse(recall(this.#key) ?? "[]"));
  /**
   * Steps that were done in an order that is still a draft. They are due again if it is dropped.
   * @type {Set<number>}
   */
  #drafted = new Set();
  #shown = -1;
  /** The player has begun to play, so the steps that only describe the start give way to those about the moment. */
  #playing = [...this.#done].some((at) => !isOpening(this.#steps[at]));
  #redraw = () => {};

  /** @param {BoardView} board */
  constructor(board) {
    this.board = board;
    byId("end-lesson").onclick = () => {
      this.#finish([...this.#steps.keys()]);
      this.#redraw();
    };
    this.#markLesson();
  }

  /** @type {(screen: Screen, log: Entry[], drafting: boolean) => void} */
  draw(screen, log, drafting) {
    if (!this.#steps.length) return;
    this.#redraw = () => this.draw(screen, log, drafting);
    const logged = (/** @type {string} */ pattern) =>
      log.some(({ line, withdrawn }) => !withdrawn && new RegExp(pattern).test(`${line.rule} ${line.text}`));
    const due = (/** @type {Step} */ { when, after, until }) =>
      (!when.length || when.includes(screen.scene.topic)) && (!after || logged(after)) && !(until && logged(until));
    const before = this.#steps[this.#shown];
    if (!drafting) this.#drafted.clear();
    else if (before && !due(before)) this.#drafted.add(this.#shown);
    const waiting = (/** @type {number} */ at) => !this.#done.has(at) && !this.#drafted.has(at);
    const ready = this.#steps.filter((step, at) => screen.prompt && waiting(at) && due(step));
    const next = ready.find((step) => !this.#playing || !isOpening(step)) ?? ready[0];
    this.#show(next ? this.#steps.indexOf(next) : -1);
    const pointed = this.board.pieces.shown.get(next?.points_at ?? "");
    if (!pointed) this.board.framing.follow(screen.scene);
    else if (next !== before) this.board.framing.pointOut(screen.scene, pointed.piece.at);
  }

  /**
   * The player has chosen something.
   * @param {boolean} whole it completes an order
   */
  notice(whole) {
    const step = this.#steps[this.#shown];
    if (!this.#steps.length) return;
    this.#playing = true;
    if (whole) this.#finish([...this.#drafted]);
    if (step && (whole || !step.when.length)) this.#finish([this.#shown]);
  }

  /** The player has given orders. If that was on another device, the steps that open the lesson are over. */
  catchUp() {
    if (this.#playing || this.#done.size || !this.#steps.length) return;
    this.#playing = true;
    this.#finish([...this.#steps.keys()].filter((at) => isOpening(this.#steps[at])));
  }

  /** While others' orders are acted out, or a suggestion is shown. */
  rest() {
    this.#element.hidden = true;
    byId("game").classList.remove("coached");
    stopPointing();
  }

  /** @param {number[]} indices */
  #finish(indices) {
    for (const index of indices) this.#done.add(index);
    remember(this.#key, JSON.stringify([...this.#done]));
    this.#markLesson();
  }

  #markLesson() {
    const over = this.#done.size >= this.#steps.length;
    byId("game").classList.toggle("in-lesson", !over);
    byId("end-lesson").hidden = over;
  }

  /** How many steps will come up depends on the game, so only those that have been shown are counted. */
  #progress() {
    if (this.#done.has(this.#steps.length - 1)) return "A tip";
    return `Step ${new Set([...this.#done, ...this.#drafted]).size + 1}`;
  }

  /** @param {number} index */
  #show(index) {
    const step = this.#steps[index];
    this.#shown = index;
    this.#element.hidden = !step;
    byId("game").classList.toggle("coached", Boolean(step));
    stopPointing();
    if (!step) return;
    const finish = (/** @type {number[]} */ indices) => () => {
      this.#finish(indices);
      this.#redraw();
      if (this.#shown < 0) byId("order").focus();
    };
    const view = html`<p><strong>${step.title}${/[?!]$/.test(step.title) ? "" : "."}</strong> ${forThePointer(step.text)}</p>
      <span class="muted">${this.#progress()}</span>
      <button type="button" class="quiet" @click=${finish([...this.#steps.keys()])}>End the lesson</button>
      <button type="button" data-key="Next" @click=${finish([index])}>Next</button>`;
    render(view, this.#element);
    const piece = this.board.pieces.shown.get(step.points_at);
    const part = PARTS[step.points_at];
    (piece?.element ?? (part ? document.querySelector(part) : null))?.classList.add("pointed-out");
  }
}
