// The socket on which the server pushes changes. It reconnects by itself, and then catches up.

/** @import { Push } from "./types.js" */
/** @import { Server } from "./server.js" */

/** The server says something every 20 seconds, so a longer silence means that the connection is lost. */
const SILENCE_MILLISECONDS = 45_000;
const LONGEST_WAIT_MILLISECONDS = 5000;

export class Live {
  /** @type {WebSocket | null} */
  #socket = null;
  #tries = 0;
  #timer = 0;
  #gone = false;

  /**
   * @param {Server} server
   * @param {(push: Push) => void} tell is called once the server's latest position takes the push into account
   */
  constructor(server, tell) {
    this.server = server;
    this.tell = tell;
    addEventListener("online", () => this.#connect());
    // A phone that wakes up may hold a socket that died while it slept.
    document.addEventListener("visibilitychange", () => document.hidden || this.#connect());
    this.#connect();
  }

  #connect() {
    if (this.#gone) return;
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.server.root}/live`);
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => socket === this.#socket && this.#lost();
    const old = this.#socket;
    this.#socket = socket;
    old?.close();
    this.#connectAfter(SILENCE_MILLISECONDS);
  }

  #lost() {
    if (this.#gone) return;
    this.tell({ connected: false });
    this.#connectAfter(Math.min(LONGEST_WAIT_MILLISECONDS, 200 * 1.5 ** this.#tries++) * (1 - Math.random() / 4));
  }

  /** @param {number} milliseconds */
  #connectAfter(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#connect(), milliseconds);
  }

  /** @param {Push} push */
  async #receive(push) {
    this.#gone ||= Boolean(push.gone);
    this.#connectAfter(SILENCE_MILLISECONDS);
    try {
      if ("revision" in push) await this.server.accept(/** @type {any} */ (push));
      else if ((push.latest ?? 0) > (this.server.latest?.revision ?? 0)) await this.server.position();
    } catch {
      return this.#lost();
    }
    this.#tries = 0;
    this.tell({ ...push, connected: true });
  }
}
