// The log. A line with working behind it opens to show each figure and its rule.

import { byId, html } from "../common/dom.js";
import { narrate } from "../controls/announcer.js";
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

  /**
   * Lines that are there already are left alone, so that an opened one stays open.
   * @param {Entry[]} entries
   * @param {number} upToRow
   */
  draw(entries, upToRow = Infinity) {
    const wanted = entries.filter(({ row }) => row <= upToRow);
    const keys = wanted.map(({ row, withdrawn, line }) => `${row} ${withdrawn} ${line.text}`);
    let kept = 0;
    while (kept < keys.length && keys[kept] === this.#shown[kept]) kept++;
    if (kept === keys.length && kept === this.#shown.length) return;
    while (this.element.children.length > kept) this.element.lastElementChild?.remove();
    this.element.append(...wanted.slice(kept).map((entry) => this.#line(entry)));
    // The story so far, when the page opens, is no news.
    if (this.#shown.length) narrate(wanted.slice(kept).map(spoken));
    this.#shown = keys;
    this.toEnd();
  }

  toEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }

  /** @param {Entry} entry */
  #line({ withdrawn, line }) {
    const styles = ["line", this.seats.style(line.seat), line.heading ? "heading" : "", withdrawn ? "withdrawn" : ""];
    const dice = line.dice.map((face) => html("span", { class: "die", title: `Rolled ${face}` }, `${face}`));
    const words = [...dice, line.text];
    const rule = line.heading ? [] : ruleLink(line.rule);
    if (!line.notes.length) return html("div", { class: styles.join(" ") }, ...words, ...rule);
    // A screen reader cannot reach a link inside a summary, so the line's own rule ends its notes.
    const notes = noteList([...line.notes, ...(rule.length ? [{ text: "The rule:", rule: line.rule }] : [])]);
    return html("details", { class: styles.join(" ") }, html("summary", {}, ...words), notes);
  }
}

/** @param {Entry} entry */
function spoken({ withdrawn, line }) {
  return `${withdrawn ? "Withdrawn: " : ""}${line.dice.length ? `Rolled ${line.dice.join(", ")}. ` : ""}${line.text}`;
}
