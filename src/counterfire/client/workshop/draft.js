// Sending edits to the server, one at a time and in order, and keeping what it last said of the draft.

import { pause } from "../common/dom.js";
import { posting } from "../common/posting.js";

/** @import { DraftView } from "./editor-types.js" */
/** @import { Point } from "../server/scene-types.js" */

/**
 * @typedef {{do: string, path?: string, value?: unknown, tool?: string, nib?: string, handle?: string,
 *   points?: Point[], seed?: number}} Edit
 */

const RETRY_MILLISECONDS = 2000;
const AWAY = [502, 504];
const CHANGED_ELSEWHERE = "This draft was changed in another tab, and is shown as it is now. Please do that again.";

export class Draft {
  /** @type {DraftView | null} */
  view = null;
  /** The path of the thing whose form is open. */
  selected = "";
  /** Edits that the server has not yet answered. */
  waiting = 0;
  /** The server is not answering, so an edit is being tried again. */
  unanswered = false;
  #ground = "";
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {string} id
   * @param {(edited: boolean) => void} changed
   */
  constructor(id, changed) {
    this.root = `/api/drafts/${id}`;
    this.changed = changed;
  }

  /**
   * Gives the reason if the edit was refused, or else an empty string.
   * @type {(edit: Edit, route?: string) => Promise<string>}
   */
  send(edit, route = "") {
    this.waiting++;
    this.changed(false);
    const answered = this.#queue.then(async () => {
      const before = this.view?.revision;
      const refusal = await this.#send(edit, route);
      this.waiting--;
      this.changed(before !== undefined && before !== this.view?.revision);
      return refusal;
    });
    this.#queue = answered.catch(() => {});
    return answered;
  }

  /** Resolves when every edit so far is stored. */
  settled() {
    return this.#queue;
  }

  /** @type {(edit: Edit, route: string) => Promise<string>} */
  async #send(edit, route) {
    const selected = this.selected;
    const response = await this.#post(route, {
      edit,
      revision: this.view?.revision ?? 0,
      selected,
      ground: this.#ground,
    });
    const answer = await response.json().catch(() => ({ reason: `Counterfire failed (error ${response.status}).` }));
    if (response.status === 409) return (await this.#send({ do: "look" }, "")) || CHANGED_ELSEWHERE;
    if (!response.ok) return answer.reason;
    this.view = { ...answer, ground: answer.ground ?? this.view?.ground };
    this.#ground = this.view?.ground?.key ?? "";
    if (selected === this.selected) this.selected = answer.selected?.path ?? "";
    return "";
  }

  /** @type {(route: string, body: object) => Promise<Response>} */
  async #post(route, body) {
    for (;;) {
      const response = await fetch(this.root + route, posting(body)).catch(() => null);
      this.unanswered = !response || AWAY.includes(response.status);
      if (response && !this.unanswered) return response;
      this.changed(false);
      await pause(RETRY_MILLISECONDS);
    }
  }
}
