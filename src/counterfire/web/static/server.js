// Talking to the server about one game.

/** @import { Draft, Entry, Position, Refusal, Screen, Table } from "./types.js" */

export class Refused extends Error {
  /**
   * @param {Refusal} refusal
   * @param {number} status 0 if the server did not answer
   */
  constructor(refusal, status) {
    super(refusal.reason);
    this.refusal = refusal;
    this.status = status;
  }
}

const NO_ANSWER = "Counterfire is not answering. Start it again and carry on: every move so far is saved.";

export class Server {
  /**
   * The part of the log that can no longer change, and so is not sent again.
   * @type {{rows: number, log: Entry[]}}
   */
  #settled = { rows: 0, log: [] };

  /** @param {string} game */
  constructor(game) {
    this.root = `/api/games/${game}`;
  }

  /** @returns {Promise<Table>} */
  table() {
    return this.#call("/table");
  }

  /** @returns {Promise<Position>} */
  position() {
    return this.#position("?");
  }

  /**
   * @param {Position} known
   * @returns {Promise<Position | null>} null if nothing has happened since
   */
  news(known) {
    return this.#position(`?unless=${known.revision}&`);
  }

  /**
   * @param {number} row
   * @returns {Promise<Screen>}
   */
  frame(row) {
    return this.#call(`/frames/${row}`);
  }

  /**
   * @param {Position} at
   * @param {string[]} choices
   * @returns {Promise<Draft>}
   */
  preview({ seat, revision }, choices) {
    return this.#call("/preview", { seat, revision, choices });
  }

  /**
   * @param {Position} at
   * @param {string[]} choices
   * @returns {Promise<Position>}
   */
  order({ seat, revision }, choices) {
    return this.#position("/orders?", { seat, revision, choices });
  }

  /**
   * @param {Position} at
   * @returns {Promise<Position>}
   */
  undo({ seat, revision }) {
    return this.#position("/undo?", { seat, revision });
  }

  /**
   * @param {Position} at
   * @returns {Promise<{choices: string[], lines: string[]}>}
   */
  suggestion({ seat, revision }) {
    return this.#call("/suggestion", { seat, revision });
  }

  /**
   * @param {string} path
   * @param {object} [body]
   */
  async #position(path, body) {
    const known = this.#settled;
    const position = await this.#call(`${path}since=${known.rows}`, body);
    if (!position) return null;
    /** @type {Entry[]} */
    const log = [...known.log, ...position.log];
    this.#settled = { rows: position.settled, log: log.filter(({ row }) => row <= position.settled) };
    return { ...position, log };
  }

  /**
   * @param {string} path
   * @param {object} [body]
   */
  async #call(path, body) {
    const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(this.root + path, body ? post : {}).catch(() => {
      throw new Refused({ reason: NO_ANSWER, rule: "" }, 0);
    });
    if (response.ok) return response.status === 204 ? null : response.json();
    const failure = { reason: `Counterfire failed (error ${response.status}). Nothing was changed.`, rule: "" };
    throw new Refused(await response.json().catch(() => failure), response.status);
  }
}
