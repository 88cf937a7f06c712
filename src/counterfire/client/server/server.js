// Talking to the server about one game, and keeping the latest position that it has sent.

import { posting } from "../common/posting.js";

/** @import { Offer, Refusal, Scene } from "./scene-types.js" */
/** @import { Draft, Position, Screen, Table, Update } from "./types.js" */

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

const NO_ANSWER = "Counterfire is not answering. Every move so far is saved, and this page will carry on by itself.";

/** @type {(choices: string[]) => Offer} */
export function offerOf(choices) {
  return { choices, restart: false, trail: "", warning: "", settle: [] };
}

export class Server {
  /** @type {Position | null} */
  latest = null;

  /** @param {string} link */
  constructor(link) {
    this.root = `/api/games/${link}`;
  }

  /** @returns {Promise<Table>} */
  table() {
    return this.#call("/table");
  }

  /** @returns {Promise<Position>} */
  async position() {
    return this.accept(await this.#call(""));
  }

  /**
   * The same update may come twice, as an answer and as a push, and in any order.
   * @param {Update} update
   * @returns {Promise<Position>}
   */
  async accept(update) {
    const known = this.latest;
    if (known && update.revision <= known.revision) return known;
    if (update.base && update.base !== known?.revision) return this.position();
    this.latest = merged(update.base ? known : null, update);
    return this.latest;
  }

  /**
   * @param {number} order
   * @returns {Promise<Screen>}
   */
  frame(order) {
    return this.#call(`/frames/${order}`);
  }

  /**
   * @param {Position} at
   * @param {string[]} choices
   * @returns {Promise<Draft>}
   */
  async preview({ seat, revision, scene }, choices) {
    const draft = await this.#call("/preview", { seat, revision, choices });
    return draft.screen ? { screen: { ...draft.screen, scene: changed(scene, draft.screen.scene) } } : draft;
  }

  /**
   * Anything that changes the game.
   * @param {"orders" | "undo" | "resignation" | "take-back" | "take-back/answer" | "stand-in"} route
   * @param {Position} at
   * @param {object} more
   */
  async send(route, { seat, revision }, more = {}) {
    return this.accept(await this.#call(`/${route}`, { seat, revision, ...more }));
  }

  /**
   * @param {Position} at
   * @returns {Promise<import("./types.js").Suggestion>}
   */
  suggestion({ seat, revision }) {
    return this.#call("/suggestion", { seat, revision });
  }

  /** @returns {Promise<import("./types.js").SideReport[]>} */
  debrief() {
    return this.#call("/debrief");
  }

  /** @param {string} text */
  say(text) {
    return this.#call("/chat", { seat: this.latest?.seat, text });
  }

  /**
   * @param {string} path
   * @param {object} [body]
   */
  async #call(path, body) {
    const silence = () => {
      throw new Refused({ reason: NO_ANSWER, rule: "" }, 0);
    };
    const response = await fetch(this.root + path, posting(body)).catch(silence);
    if (response.ok) return response.status === 204 ? null : response.json().catch(silence);
    // These come from a proxy whose server is away.
    if (response.status === 502 || response.status === 504) silence();
    const failure = { reason: `Counterfire failed (error ${response.status}). Nothing was changed.`, rule: "" };
    throw new Refused(await response.json().catch(() => failure), response.status);
  }
}

/**
 * The server leaves out whatever is as it was, of the scene and of each piece. An unchanged piece comes as its id.
 * @param {Scene | undefined} known
 * @param {Update["scene"]} changes
 */
function changed(known, changes) {
  const same = new Map(known?.pieces.map((piece) => [piece.id, piece]));
  const pieces = changes.pieces.flatMap((piece) =>
    typeof piece === "string" ? (same.get(piece) ?? []) : { ...same.get(piece.id), ...piece },
  );
  return /** @type {Scene} */ ({ ...known, ...changes, pieces });
}

/**
 * @param {Position | null} known
 * @param {Update} update
 * @returns {Position}
 */
function merged(known, update) {
  return /** @type {Position} */ ({
    ...known,
    ...update,
    scene: changed(known?.scene, update.scene),
    log: [...(known?.log.filter(({ row }) => row <= update.kept) ?? []), ...update.log],
    stops: [...(known?.stops.filter((order) => order <= update.kept) ?? []), ...update.stops],
  });
}
