// Playing a game: drafting an order, giving it, and following what the server tells. The server decides everything.

import { ask, byId } from "../common/dom.js";
import { Clicks } from "../controls/click-guard.js";
import { dicePad } from "../panels/own-dice.js";
import { tool } from "../panels/panel.js";
import { Chat } from "../players/chat.js";
import { handOver } from "../players/hand-over.js";
import { Company } from "../players/seating.js";
import { TurnAlert } from "../players/turn-alert.js";
import { Live } from "../server/live.js";
import { Refused, Server } from "../server/server.js";
import { listWhatHappened, Watching } from "./playback.js";
import { replay } from "./replay.js";
import { Stage } from "./stage.js";
import { suggestedOffer } from "./suggest.js";

/** @import { Offer, Position, Push, Screen, Table } from "../server/types.js" */

class GameSession {
  /**
   * The order so far: what each click added, and the screen that followed it.
   * @type {{choices: string[], screen: Screen}[]}
   */
  #draft = [];
  #busy = false;
  /** A request went unanswered, so what is shown may be behind. */
  #cutOff = false;
  /** @type {Promise<void>} */
  #task = Promise.resolve();
  /** @type {string | null} */
  #shownTo = null;
  #alert = new TurnAlert();
  /** How many tasks wait for the one in hand. */
  #queued = 0;

  /**
   * @param {Server} server
   * @param {Table} table
   * @param {Position} position
   */
  constructor(server, table, position) {
    this.server = server;
    this.position = position;
    this.stage = new Stage(table, (offer) => this.#run(() => this.#take(offer)));
    this.watching = new Watching(server, this.stage);
    this.chat = new Chat(server, this.stage.seats);
    this.company = new Company(table, this.stage.seats, (route, more) => this.#sendSoon(route, more));
    this.stage.board.dragging.listener = {
      begin: (offer) => this.#run(() => this.#settle(offer)),
      look: (offer, first) => this.#look(offer, first),
      drop: (offer) => this.#run(() => this.#drop(offer)),
    };
    this.stage.panel.repeat = (name) => this.#runSoon(() => this.#repeat(name));
    new Clicks(this.stage.panel.repeat);
    byId("show-briefing").onclick = () => ask("briefing");
    byId("show-replay").onclick = () => this.#runSoon(() => this.#replay());
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  /** Show what has happened since the player last gave an order. */
  begin() {
    new Live(this.server, (push) => this.#hear(push));
    return this.#run(async () => {
      const { last_played, result, seat, company } = this.position;
      this.company.draw(this.position);
      listWhatHappened(this.position);
      await this.watching.rewind(this.position);
      const inviting = Object.values(company.places).some(({ invitation }) => invitation);
      if (seat && !last_played && !result) await ask(inviting ? "menu" : "briefing");
      await this.#follow(true);
    });
  }

  /** @param {Push} push */
  #hear(push) {
    const latest = this.server.latest ?? this.position;
    this.company.hear(push);
    this.company.draw(latest);
    this.#sayWhoseTurn();
    if (push.chat && this.company.afar) this.chat.hear(push.chat);
    if (push.trouble) this.stage.panel.refuse({ reason: push.trouble, rule: "" });
    if (latest !== this.position || (this.#cutOff && push.connected)) this.#run(() => this.#follow());
  }

  /**
   * One thing at a time, and then whatever news came meanwhile.
   * @param {() => Promise<void>} task
   */
  #run(task) {
    if (!this.#busy) this.#task = this.#work(task);
    return this.#task;
  }

  /** @param {() => Promise<void>} task */
  async #work(task) {
    this.#busy = true;
    byId("game").setAttribute("aria-busy", "true");
    try {
      await task().catch((error) => this.#recover(error));
      while (this.server.latest !== this.position) await this.#follow().catch((error) => this.#recover(error));
    } finally {
      this.#busy = false;
      byId("game").setAttribute("aria-busy", `${this.position.thinking && !this.#cutOff}`);
    }
  }

  /**
   * Whatever is refused is said, and the game stays as the server has it.
   * @param {unknown} error
   */
  async #recover(error) {
    if (!(error instanceof Refused)) throw error;
    if (error.status === 409) await this.server.position().catch(() => {});
    if (this.server.latest === this.position) this.#show();
    else await this.#follow().catch(() => this.#show());
    this.#cutOff = !error.status;
    this.stage.panel.refuse(error.refusal);
  }

  /**
   * For what must not be lost because the page is busy. Whatever is being acted out or replayed gives way.
   * @param {() => Promise<void>} task
   */
  async #runSoon(task) {
    this.watching.skipping ||= this.#busy;
    this.#queued++;
    while (this.#busy) await this.#task;
    this.#queued--;
    await this.#run(task);
  }

  /**
   * @param {Parameters<Server["send"]>[0]} route
   * @param {object} [more]
   */
  #sendSoon(route, more) {
    return this.#runSoon(async () => {
      this.watching.skipping = true;
      await this.server.send(route, this.position, more);
    });
  }

  /**
   * Press a button as it stands after the presses before, if it is still there.
   * @param {string} name
   */
  async #repeat(name) {
    this.watching.skipping = false;
    const { buttons, sheets } = (this.#draft.at(-1)?.screen ?? this.position).scene;
    const onCards = sheets.flatMap(({ cards }) => cards).flatMap((card) => card.buttons);
    const button = [...buttons, ...onCards].find(({ repeats, barred }) => repeats === name && !barred);
    if (button) await this.#take(button.offer);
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

  /**
   * @param {Offer} offer
   * @returns {Promise<void>}
   */
  async #take(offer) {
    // What settles an order gives it, so the question must come first.
    if (offer.settle?.length) {
      if (!(await agreed(offer))) return;
      await this.#settle(offer);
      return this.#take({ ...offer, settle: [], warning: "" });
    }
    const kept = offer.restart ? [] : this.#draft;
    const choices = [...kept.flatMap((part) => part.choices), ...offer.choices];
    const { refusal, screen } = await this.server.preview(this.position, choices);
    if (refusal) return this.stage.panel.refuse(refusal);
    if (!(await agreed(offer))) return;
    if (!screen) return this.#give("orders", { choices });
    this.#draft = [...kept, { choices: offer.choices, screen }];
    this.#show();
  }

  /**
   * @param {"orders" | "undo"} route
   * @param {object} [more]
   */
  async #give(route, more) {
    await this.server.send(route, this.position, more);
    byId("since").hidden = true;
    await this.#follow();
  }

  /** Act out what has not been seen, and show the latest position. A draft outlives news that is no move. */
  async #follow(opening = false) {
    const before = this.position;
    const position = this.server.latest ?? before;
    this.position = position;
    this.#cutOff = false;
    if (moment(before) !== moment(position)) this.#draft = [];
    this.company.draw(position);
    await this.#passTheScreen();
    this.#sayWhoseTurn();
    await this.watching.catchUp(position);
    this.#show();
    const ended = position.result && (opening || !before.result) ? position.result : null;
    if (ended && (await this.stage.showEnding(position, ended)) === "replay") await this.#replay();
  }

  #sayWhoseTurn() {
    const { prompt, company, seat } = this.server.latest ?? this.position;
    const toAnswer = company.taking_back.length > 0 && !company.taking_back.includes(seat ?? "");
    this.#alert.show((Boolean(prompt) || toAnswer) && this.stage.seats.people.length === 1);
  }

  /** Two people at one screen must not see each other's secrets. */
  async #passTheScreen() {
    const { seat, private: secretive } = this.position;
    const changed = seat && this.#shownTo && seat !== this.#shownTo;
    this.#shownTo = seat;
    if (secretive && changed) await handOver(this.stage.seats.name(seat));
  }

  async #replay() {
    this.watching.skipping = false;
    await replay(this.stage, this.server, this.position, () => this.#queued > 0);
    this.#show();
  }

  #show() {
    const { position, stage } = this;
    const screen = this.#draft.at(-1)?.screen ?? position;
    stage.log.draw(position.log);
    stage.draw(screen, this.#prompt(screen), position.waiting[0] ?? null, this.#tools());
    byId("progress").hidden = !position.thinking;
    if (position.notice && !this.#draft.length) stage.panel.refuse({ reason: position.notice, rule: "" });
  }

  /** @param {Screen} screen */
  #prompt(screen) {
    const { result, waiting, seat, thinking } = this.position;
    const { seats } = this.stage;
    if (result) return result.text;
    const names = waiting.map((id) => this.company.name(this.position, id)).join(" and ");
    if (!screen.prompt) return thinking ? `${names} is thinking…` : `Waiting for ${names}.`;
    return seat && seats.people.length > 1 ? `${seats.name(seat)}: ${screen.prompt}` : screen.prompt;
  }

  #tools() {
    const { prompt, thinking, dice, can_undo } = this.position;
    if (!prompt) return thinking ? [this.watching.skip] : [];
    const back = () => this.#run(() => this.#back());
    if (this.#draft.length) return [tool("Back", back)];
    const undo = can_undo ? [tool("Undo", back)] : [];
    if (dice) return [dicePad(dice, (choice) => this.#run(() => this.#give("orders", { choices: [choice] }))), ...undo];
    return [...undo, tool("Suggest", () => this.#run(() => this.#suggest()), "quiet")];
  }

  async #suggest() {
    byId("progress").hidden = false;
    const offer = await suggestedOffer(this.server, this.position).finally(() => {
      byId("progress").hidden = true;
    });
    await this.#take(offer);
  }

  /** Drop the last click of a draft or, if there is none, undo the last order. */
  async #back() {
    if (this.#draft.pop()) this.#show();
    else if (this.position.seat) await this.#give("undo");
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "z" && (event.ctrlKey || event.metaKey)) this.#run(() => this.#back());
    if (event.key !== "Escape") return;
    if (this.#busy || this.position.thinking) this.watching.skipping = true;
    this.#run(async () => {
      this.#draft = [];
      this.#show();
    });
  }
}

/** @param {Offer} offer */
async function agreed({ warning }) {
  if (!warning) return true;
  byId("question-text").textContent = warning;
  return (await ask("question")) === "yes";
}

/** @param {Position} position */
function moment({ orders, last_order, last_played, prompt, log }) {
  return [orders, last_order, last_played, prompt, log.length].join();
}

const server = new Server(byId("game").dataset.game ?? "");
const [table, position] = await Promise.all([server.table(), server.position()]);
await new GameSession(server, table, position).begin();
