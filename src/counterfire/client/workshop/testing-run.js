// One run of Test or of Make it fair. It goes on for as long as the page asks for the next batch of games.

import { posting } from "../common/posting.js";

/** @import { Shape } from "../server/scene-types.js" */

/**
 * @typedef {{id: string, group: string, label: string, now: string, note: string}} Dial
 * @typedef {{name: string, seat: number, value: number, low: number, high: number, share: string, likely: string}} Side
 * @typedef {{games: number, draws: number, drawn: string, turns: number, sides: Side[], losses: {seat: number, kind: string, share: string}[], fair: [number, number], verdict: string, tone: string}} Result
 * @typedef {{place: number, share: number, games: number, drawn: boolean}} Tried
 * @typedef {{first: string, ends: string[], tried: Tried[], place: number, was: string, setting: string, confirming: boolean}} Search
 * @typedef {{fair: boolean, heading: string, advice: string, data: Record<string, unknown> | null}} Found
 * @typedef {{played: number, total: number, done: boolean, result: Result | null, heat?: Record<string, Shape[]>, search?: Search, offer?: Found | null}} Progress
 */

/**
 * It throws an error whose message can be shown.
 * @param {string} path
 * @param {object} [body]
 */
export async function call(path, body) {
  const response = await fetch(`/api/testing${path}`, posting(body)).catch(() => null);
  if (!response) throw new Error("Counterfire is not answering. The scenario is unchanged.");
  const answer = await response.json().catch(() => null);
  if (!response.ok || !answer) throw new Error(answer?.reason ?? `Counterfire failed (error ${response.status}).`);
  return answer;
}

export class Run {
  id = "";
  /** @type {Progress | null} */
  progress = null;
  running = false;
  outdated = false;
  fault = "";
  #asking = false;

  /**
   * @param {{scenario: string, dial?: string}} asked
   * @param {() => void} tell is called whenever there is something new to show
   */
  constructor(asked, tell) {
    this.asked = asked;
    this.tell = tell;
  }

  /** Start it, or go on with it. A test that has finished plays as many games again as it first did. */
  async go() {
    this.running = true;
    this.fault = "";
    this.tell();
    // A batch may still be on its way from before Stop was pressed.
    if (this.#asking) return;
    this.#asking = true;
    try {
      while (this.running) {
        const path = this.id && `/${this.id}/${this.progress?.done ? "more" : "batch"}`;
        const answer = await call(path, this.id ? {} : this.asked);
        this.id ||= answer.id;
        this.progress = answer;
        if (answer.done) this.running = false;
        this.tell();
      }
    } catch (error) {
      this.fault = /** @type {Error} */ (error).message;
      this.stop();
    }
    this.#asking = false;
  }

  stop() {
    this.running = false;
    this.tell();
  }
}
