// The panel that tests a scenario, and searches for a setting that makes it fair.

import { recall, remember } from "../common/preferences.js";
import { html, nothing, render } from "../vendor/lit.js";
import { balance, chart, losses } from "./testing-figures.js";
import { call, Run } from "./testing-run.js";

/** @import { Shape } from "../server/scene-types.js" */
/** @import { Dial, Found, Search } from "./testing-run.js" */

/**
 * @typedef {object} Settings
 * @property {string} scenario its key
 * @property {(shapes: Shape[] | null) => void} onHeat lays a heat map over the board, or takes it off
 * @property {(data: Record<string, unknown>) => unknown} [onApply] takes the scenario file's whole data with the
 *   setting that was found. Without it, the panel offers that as a download.
 */

/** Only the latest scenario's figures are kept. */
const KEPT = "testing";
const HEAT_MAPS = { fell: "Losses", stood: "Positions", "": "Off" };
const MILLISECONDS_AFTER_AN_EDIT = 800;
const MILLISECONDS_TO_CLICK_TWICE = 500;

/**
 * @param {HTMLElement} element
 * @param {Settings} settings
 * @returns {{changed: (revision?: number) => void, resume: (revision: number) => void}} `changed` is to be called after
 *   each edit of the scenario, once that is saved. `resume` brings back the figures from before the page was left.
 */
export function mountTesting(element, settings) {
  const panel = new Panel(element, settings);
  panel.draw();
  // Listing them reads the whole scenario, so that waits until the panel is in sight.
  new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && panel.listDials()).observe(element);
  return { changed: (revision) => panel.changed(revision), resume: (revision) => panel.resume(revision) };
}

class Panel {
  /** @type {Run | null} */
  test = null;
  /** @type {Run | null} */
  search = null;
  /** @type {Dial[] | null} */
  dials = null;
  dial = "";
  heatMap = "fell";
  applied = false;
  fault = "";
  /** @type {Shape[] | null} */
  #heat = null;
  #edits = 0;
  /** @type {number | undefined} */
  #revision;

  /**
   * @param {HTMLElement} element
   * @param {Settings} settings
   */
  constructor(element, settings) {
    this.element = element;
    this.settings = settings;
  }

  /** @param {number} revision */
  resume(revision) {
    this.#revision = revision;
    const kept = JSON.parse(recall(KEPT) ?? "null");
    if (kept?.scenario !== this.settings.scenario || this.test || this.search) return;
    for (const which of /** @type {const} */ (["test", "search"])) {
      const outdated = kept[which]?.outdated || kept.revision !== revision;
      if (kept[which])
        this[which] = Object.assign(new Run(kept[which].asked, () => this.draw()), kept[which], {
          running: false,
          outdated,
        });
    }
    this.dial = kept.search?.asked.dial ?? this.dial;
    this.applied = Boolean(kept.applied) && kept.revision === revision;
    this.draw();
  }

  /** @param {number} [revision] */
  changed(revision) {
    this.#revision = revision;
    // The edit that applies a setting leaves its figures true, but the next does not.
    if (this.search?.outdated) this.applied = false;
    for (const run of [this.test, this.search]) {
      if (run) run.outdated = true;
      run?.stop();
    }
    this.draw();
    const edits = ++this.#edits;
    setTimeout(() => edits === this.#edits && !this.element.hidden && this.listDials(), MILLISECONDS_AFTER_AN_EDIT);
  }

  async listDials() {
    const edits = this.#edits;
    /** @type {Dial[]} */
    const dials = await call(`/dials?${new URLSearchParams({ scenario: this.settings.scenario })}`).catch(() => null);
    if (edits !== this.#edits) return;
    // A scenario that has a problem just now keeps its menu. Pressing a button says what the problem is.
    this.dials = dials ?? this.dials;
    if (dials && !dials.some(({ id }) => id === this.dial)) this.dial = dials[0]?.id ?? "";
    this.draw();
  }

  draw() {
    const caveat =
      (this.test || this.search) && html`<p class="t-small">These games are the computer's. People may differ.</p>`;
    render(html`<div class="testing">${this.#testing()}${this.#balancing()}${caveat}</div>`, this.element);
    const heat = (!this.test?.outdated && this.test?.progress?.heat?.[this.heatMap]) || null;
    if (heat !== this.#heat) this.settings.onHeat(heat);
    this.#heat = heat;
    const { test, search, settings, applied } = this;
    if (this.#revision === undefined || !(test || search)) return;
    remember(KEPT, JSON.stringify({ scenario: settings.scenario, revision: this.#revision, test, search, applied }));
  }

  /** One run at a time has the workers. @param {"test" | "search"} which @param {boolean} afresh */
  #go(which, afresh) {
    for (const run of [this.test, this.search]) run?.stop();
    const asked = { scenario: this.settings.scenario, ...(which === "search" && { dial: this.dial }) };
    if (afresh) this[which] = new Run(asked, () => this.draw());
    if (which === "search") Object.assign(this, { applied: false, fault: "" });
    this[which]?.go();
    // On a phone, the search begins below the screen. The page holds still for a double click's second half.
    const show = () =>
      this.element.querySelector("section + section .t-progress")?.scrollIntoView({ block: "nearest" });
    if (which === "search") setTimeout(show, MILLISECONDS_TO_CLICK_TWICE);
  }

  #testing() {
    const run = this.test;
    const result = run?.progress?.result;
    const fresh = !run || run.outdated || Boolean(run.fault);
    const label = run?.running ? "Stop" : fresh ? "Test" : run.progress?.done ? "Play more games" : "Go on";
    const press = once(() => (run?.running ? run.stop() : this.#go("test", fresh)));
    const offer = this.search?.outdated ? null : this.search?.progress?.offer;
    const offering = offer?.fair && offer.data;
    return html`
      <section>
        <header>
          <h3>Is it fair?</h3>
          <button type="button" class=${fresh && !offering ? "primary" : ""} @click=${press}>${label}</button>
        </header>
        ${run ? progress(run, "Playing") : html`<p class="t-small">The computer plays it many times over, and shows who wins and where the fighting is.</p>`}
        ${run?.outdated && result ? html`<p class="t-notice">The scenario has changed since this test.</p>` : nothing}
        <div class=${run?.outdated ? "t-outdated" : ""}>
          <p class="t-verdict t-${result?.tone}" role="status" aria-busy=${Boolean(run?.running)}>${result?.verdict}</p>
          ${result ? [balance(result), losses(result)] : nothing}
        </div>
        ${result && !run.outdated ? this.#heatMaps(result.sides.length === 1) : nothing}
      </section>`;
  }

  /** @param {boolean} solo */
  #heatMaps(solo) {
    const button = (/** @type {[string, string]} */ [name, label]) => {
      const show = () => {
        this.heatMap = name;
        this.draw();
      };
      return html`<button type="button" aria-pressed=${name === this.heatMap} @click=${show}>${label}</button>`;
    };
    return html`
      <div class="t-heat" role="group" aria-label="Heat map"><span>Heat map</span>${Object.entries(HEAT_MAPS).map(button)}</div>
      ${this.heatMap ? html`<p class="t-small">Deeper colour shows where more units ${this.heatMap}.${solo ? " Red is the enemy." : ""}</p>` : nothing}`;
  }

  #balancing() {
    if (!this.dials?.length) return nothing;
    const run = this.search;
    const { search, offer, result } = run?.progress ?? {};
    const fresh = !run || run.outdated || Boolean(run.fault || offer);
    const press = once(() => (run?.running ? run.stop() : this.#go("search", fresh)));
    const doing = search ? `${search.confirming ? "Confirming" : "Trying"} ${search.setting}` : "Starting";
    const outdated = run?.outdated && !this.applied;
    return html`
      <section>
        <header>
          <h3>Make it fair</h3>
          <button type="button" @click=${press}>${run?.running ? "Stop" : fresh ? "Find a setting" : "Go on"}</button>
        </header>
        ${this.#menu(this.dials)} ${run ? progress(run, doing) : nothing}
        ${outdated && search ? html`<p class="t-notice">The scenario has changed since this search.</p>` : nothing}
        <div class=${outdated ? "t-outdated" : ""}>
          <p class="t-verdict t-${offer?.fair ? "good" : "bad"}" role="status">${offer?.heading}</p>
          ${offer && search ? this.#offer(offer, search) : nothing}
          ${result ? html`<p class="t-kicker">With ${search?.setting}, on fresh dice</p>${balance(result)}` : nothing}
          ${search ? chart(search) : nothing}
        </div>
      </section>`;
  }

  /** @param {Dial[]} dials */
  #menu(dials) {
    const choose = (/** @type {Event} */ event) => {
      this.dial = /** @type {HTMLSelectElement} */ (event.target).value;
      this.search?.stop();
      this.search = null;
      this.draw();
    };
    const option = (/** @type {Dial} */ { id, label, now }) =>
      html`<option value=${id} .selected=${id === this.dial}>${label} (${now})</option>`;
    const group = (/** @type {string} */ name) =>
      html`<optgroup label=${name}>${dials.filter((dial) => dial.group === name).map(option)}</optgroup>`;
    const chosen = dials.find(({ id }) => id === this.dial);
    return html`
      <label class="t-menu">
        <span>What may change <small>${chosen?.group}</small></span>
        <select @change=${choose}>${[...new Set(dials.map((dial) => dial.group))].map(group)}</select>
      </label>
      ${chosen?.note ? html`<p class="t-small">${chosen.note}</p>` : nothing}`;
  }

  /** @type {(found: Found, search: Search) => unknown} */
  #offer({ fair, advice, data }, { was, setting }) {
    const change = html`<p class="t-change"><s>${was}</s> <span aria-hidden="true">→</span><span class="unseen">becomes</span> <b>${setting}</b></p>`;
    return html`
      ${advice ? html`<p>${advice}</p>` : nothing}
      ${data ? html`<div class="t-offer">${change}${this.#taking(data, fair)}</div>` : nothing}
      ${this.fault ? html`<p class="refusal" role="alert">${this.fault}</p>` : nothing}`;
  }

  /** @type {(data: Record<string, unknown>, fair: boolean) => unknown} */
  #taking(data, fair) {
    const { onApply } = this.settings;
    const style = fair ? "button primary" : "button";
    if (this.applied) return html`<p class="t-applied" role="status">Applied</p>`;
    // Its data would undo the edits that were made since.
    if (this.search?.outdated) return nothing;
    if (!onApply)
      return html`<a class=${style} href="/api/testing/${this.search?.id}/scenario.toml">Save as a file</a>`;
    const apply = async () => {
      Object.assign(this, { applied: true, fault: "" });
      this.draw();
      try {
        await onApply(data);
      } catch (error) {
        Object.assign(this, { applied: false, fault: /** @type {Error} */ (error).message });
        this.draw();
      }
    };
    return html`<button type="button" class=${style} @click=${apply}>${fair ? "Use it" : "Use it anyway"}</button>`;
  }
}

/**
 * The second half of a double click would stop what the first began.
 * @param {() => void} act
 */
function once(act) {
  return (/** @type {MouseEvent} */ event) => event.detail > 1 || act();
}

/** @type {(run: Run, doing: string) => unknown} */
function progress({ progress, running, outdated, fault }, doing) {
  if (fault) return html`<p class="refusal" role="alert">${fault}</p>`;
  if (outdated || (progress?.done && !running)) return nothing;
  const { played = 0, total = 1 } = progress ?? {};
  return html`
    <div class="t-progress">
      <span>${running ? doing : "Stopped"}</span><span>${progress ? `${played} of ${total} games` : ""}</span>
      <progress aria-label="Games played" max=${total} value=${played}></progress>
    </div>`;
}
