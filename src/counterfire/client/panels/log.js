// The log. A line with working behind it opens to show each figure and its rule.

import { byId } from "../common/dom.js";
import { listOf } from "../common/templates.js";
import { narrate } from "../controls/announcer.js";
import { html, render } from "../vendor/lit.js";
import { noteList, ruleLink } from "./rule-links.js";

/** @import { Entry } from "../server/types.js" */
/** @import { Seats } from "../players/seats.js" */

export class Log {
  /** @type {string[]} */
  #shown = [];

  /** @param {Seats} seats */
  constructor(seats) {
    this.seats = seats;
    this.element = byId("log");
    byId("print-log").onclick = () => print();
  }

  /** @param {Entry[]} entries */
  draw(entries) {
    const names = entries.map(nameOf);
    const firstNew = names.findIndex((name, index) => name !== this.#shown[index]);
    if (firstNew < 0 && names.length === this.#shown.length) return;
    const lines = listOf(withWorking(entries), nameOf, (entry) => this.#line(entry));
    render(lines, this.element);
    // The lines that the page opens with are not read aloud.
    if (this.#shown.length && firstNew >= 0) narrate(entries.slice(firstNew).map(spoken));
    this.#shown = names;
    this.toEnd();
  }

  toEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }

  /** @param {Entry} entry */
  #line({ withdrawn, line }) {
    const style = `line ${this.seats.style(line.seat)} ${line.heading ? "heading" : ""} ${withdrawn ? "withdrawn" : ""}`;
    const dice = line.dice.map((face) => html`<span class="die" title="Rolled ${face}">${face}</span>`);
    const rule = line.heading ? "" : line.rule;
    if (!line.notes.length) return html`<div class=${style}>${dice}${line.text}${ruleLink(rule)}</div>`;
    // A screen reader cannot reach a link inside a summary, so the line's own rule ends its notes.
    const notes = rule ? [...line.notes, { text: "Read the", rule }] : line.notes;
    return html`<details class=${style}><summary>${dice}${line.text}</summary>${noteList(notes)}</details>`;
  }
}

/** @param {Entry[]} entries */
function withWorking(entries) {
  /** @type {Map<string, Entry["line"]["notes"]>} */
  const latest = new Map();
  return entries.map((entry) => {
    const { working, notes } = entry.line;
    if (working && notes.length) latest.set(working, notes);
    return working ? { ...entry, line: { ...entry.line, notes: latest.get(working) ?? [] } } : entry;
  });
}

/** @param {Entry} entry */
function nameOf({ row, withdrawn, line }) {
  return `${row} ${withdrawn} ${line.text}`;
}

/** @param {Entry} entry */
function spoken({ withdrawn, line }) {
  return `${withdrawn ? "Withdrawn: " : ""}${line.dice.length ? `Rolled ${line.dice.join(", ")}. ` : ""}${line.text}`;
}
