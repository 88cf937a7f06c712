// Playing a game: drafting an order, giving it, and watching what follows. The server decides everything.

import { ask, byId, pause } from "./dom.js";
import { handOver } from "./hand-over.js";
import { tool } from "./panel.js";
import { replay } from "./replay.js";
import { Refused, Server } from "./server.js";
import { Stage } from "./stage.js";
import { suggestedOffer } from "./suggest.js";

/** @import { Offer, Position, Screen, Table } from "./types.js" */

const POLL_MILLISECONDS = 150;
const STALLED = "The computer could not make its move. Start Counterfire again; the game is saved.";

class Sitting {
  /**
   * The order so far: what each click added, and the screen that followed it.
   * @type {{choices: string[], screen: Screen}[]}
   */
  #draft = [];
  #busy = false;
  #skipping = false;
  /** @type {string | null} */
  #shownTo = null;
  #skip = tool("Skip", () => {
    this.#skipping = true;
  });

  /**
   * @param {Server} server
   * @param {Table} table
   * @param {Position} position
   */
  constructor(server, table, position) {
    this.server = server;
    this.position = position;
    this.stage = new Stage(table, (offer) => this.#run(() => this.#take(offer)));
    this.stage.board.dragging.listener = {
      begin: (offer) => this.#run(() => this.#settle(offer)),
      look: (offer, first) => this.#look(offer, first),
      drop: (offer) => this.#run(() => this.#drop(offer)),
    };
    byId("show-briefing").onclick = () => ask("briefing");
    byId("show-replay").onclick = () => this.#run(() => this.#replay());
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  /** Show what has happened since the player last gave an order. */
  begin() {
    return this.#run(async () => {
      const { stops, last_played, result, log } = this.position;
      const first = (result ? undefined : (stops.findLast((row) => row <= last_played) ?? stops[0])) ?? Infinity;
      if (first < Infinity) await this.stage.perform(await this.server.frame(first), first, log, [], () => true);
      if (!last_played && !result) await ask("briefing");
      await this.#follow(this.position, first);
    });
  }

  /**
   * One thing at a time. Whatever is refused is said, and the game stays as the server has it.
   * @param {() => Promise<void>} task
   */
  async #run(task) {
    if (this.#busy) return;
    this.#busy = true;
    byId("game").ariaBusy = "true";
    try {
      await task();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      await this.#recover(error);
    } finally {
      this.#busy = false;
      byId("game").ariaBusy = "false";
    }
  }

  /** @param {Refused} error */
  async #recover(error) {
    if (error.status === 409) await this.#catchUp().catch(() => this.#show());
    else this.#show();
    this.stage.panel.refuse(error.refusal);
    if (!error.status) byId("buttons").append(tool("Try again", () => this.#run(() => this.#catchUp()), "primary"));
  }

  async #catchUp() {
    await this.#follow(await this.server.position(), Infinity);
  }

  /** @param {Offer} offer */
  async #settle({ settle }) {
    if (settle?.length) await this.#take({ choices: settle, restart: false, trail: "", warning: "" });
  }

  /**
   * Gives a function that shows the preview, as the drag may be over by the time it comes.
   * @param {Offer} offer
   * @param {boolean} first
   */
  async #look(offer, first) {
    const drafted = offer.restart ? [] : this.#draft.flatMap((part) => part.choices);
    const draft = await this.server.preview(this.position, [...drafted, ...offer.choices]).catch(() => ({}));
    return () => this.stage.glimpse(draft, first);
  }

  /** @param {Offer} offer */
  async #drop(offer) {
    this.#show();
    await this.#take(offer);
  }

  /** @param {Offer} offer */
  async #take(offer) {
    await this.#settle(offer);
    const kept = offer.restart ? [] : this.#draft;
    const choices = [...kept.flatMap((part) => part.choices), ...offer.choices];
    const { refusal, screen } = await this.server.preview(this.position, choices);
    if (refusal) return this.stage.panel.refuse(refusal);
    byId("question-text").textContent = offer.warning;
    if (offer.warning && (await ask("question")) !== "yes") return;
    if (!screen) return this.#follow(await this.server.order(this.position, choices), this.position.stops.at(-1) ?? 0);
    this.#draft = [...kept, { choices: offer.choices, screen }];
    this.#show();
  }

  /**
   * Act out each order after the row that was seen, and the bots' orders as they come, until a person is asked.
   * @param {Position} position
   * @param {number} seen
   */
  async #follow(position, seen) {
    this.#draft = [];
    this.#skipping = false;
    this.position = position;
    await this.#passTheScreen();
    await this.#watch(seen);
    while (this.position.thinking) {
      const before = this.position.stops.at(-1) ?? 0;
      this.#show();
      this.position = await this.#news();
      await this.#watch(before);
    }
    this.#show();
    const { result } = this.position;
    if (result && (await this.stage.showEnding(this.position, result)) === "replay") await this.#replay();
  }

  /** Two people at one screen must not see each other's secrets. */
  async #passTheScreen() {
    const { seat, private: secretive } = this.position;
    const changed = seat && this.#shownTo && seat !== this.#shownTo;
    this.#shownTo = seat;
    if (secretive && changed) await handOver(this.stage.seats.name(seat));
  }

  /** @param {number} seen */
  async #watch(seen) {
    const { stops, log, last_played } = this.position;
    for (const row of stops.filter((stop) => stop > seen)) {
      if (this.#skipping) return;
      const theirs = row > last_played;
      await this.stage.perform(
        await this.server.frame(row),
        row,
        log,
        theirs ? [this.#skip] : [],
        () => this.#skipping,
      );
      if (theirs && !this.#skipping) await pause(250);
    }
  }

  async #news() {
    for (;;) {
      const news = await this.server.news(this.position);
      if (news) return news;
      await pause(POLL_MILLISECONDS);
    }
  }

  async #replay() {
    await replay(this.stage, this.server, this.position);
    this.#show();
  }

  #show() {
    const { position, stage } = this;
    const screen = this.#draft.at(-1)?.screen ?? position;
    stage.log.draw(position.log);
    stage.draw(screen, this.#prompt(screen), position.waiting[0] ?? null, this.#tools());
    const notice = position.stalled ? STALLED : this.#draft.length ? "" : position.notice;
    if (notice) stage.panel.refuse({ reason: notice, rule: "" });
  }

  /** @param {Screen} screen */
  #prompt(screen) {
    const { result, waiting, seat } = this.position;
    const { seats } = this.stage;
    if (result) return result.text;
    if (!screen.prompt) return `${waiting.map((id) => seats.name(id)).join(" and ")} is thinking…`;
    return seat && seats.people.length > 1 ? `${seats.name(seat)}: ${screen.prompt}` : screen.prompt;
  }

  #tools() {
    if (this.position.thinking) return [this.#skip];
    const back = () => this.#run(() => this.#back());
    if (this.#draft.length) return [tool("Back", back)];
    const suggest = () => this.#run(async () => this.#take(await suggestedOffer(this.server, this.position)));
    const undo = this.position.can_undo ? [tool("Undo", back)] : [];
    return this.position.result ? undo : [...undo, tool("Suggest", suggest, "quiet")];
  }

  /** Drop the last click of a draft or, if there is none, undo the last order. */
  async #back() {
    if (this.#draft.pop()) this.#show();
    else await this.#follow(await this.server.undo(this.position), Infinity);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "z" && (event.ctrlKey || event.metaKey)) this.#run(() => this.#back());
    if (event.key !== "Escape") return;
    this.#skipping = true;
    this.#run(async () => {
      this.#draft = [];
      this.#show();
    });
  }
}

const server = new Server(byId("game").dataset.game ?? "");
const [table, position] = await Promise.all([server.table(), server.position()]);
await new Sitting(server, table, position).begin();
