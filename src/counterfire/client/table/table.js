// Playing a game: drafting an order, giving it, and following what the server tells. The server decides everything.

import { ask, byId, pause } from "../common/dom.js";
import { confirmed } from "../common/question.js";
import { ClickGuard } from "../controls/click-guard.js";
import { TurnLinks } from "../links/turn-links.js";
import { dicePad } from "../panels/own-dice.js";
import { Chat } from "../players/chat.js";
import { handOver } from "../players/hand-over.js";
import { SeatingView } from "../players/seating.js";
import { TurnAlert } from "../players/turn-alert.js";
import { Live } from "../server/live.js";
import { offerOf, Refused, Server } from "../server/server.js";
import { showEnding } from "./ending.js";
import { Playback } from "./playback.js";
import { showRecap } from "./recap.js";
import { replay } from "./replay.js";
import { Stage } from "./stage.js";

/** @import { Offer } from "../server/scene-types.js" */
/** @import { Position, Push, Screen, Table } from "../server/types.js" */

/** Each order of a stand-in is on show for at least so long, which also keeps within a guest's limit on suggestions. */
const STAND_IN_MILLISECONDS = 1000;

class GameTable {
  /**
   * The order so far: what each click added, and the screen that followed it.
   * @type {{choices: string[], screen: Screen}[]}
   */
  #draft = [];
  #busy = false;
  #dropping = false;
  #settling = false;
  /** A request went unanswered, so what is shown may be behind. */
  #disconnected = false;
  /** @type {Promise<void>} */
  #task = Promise.resolve();
  /** @type {string | null} */
  #seatShown = null;
  #alert = new TurnAlert();
  /** How many tasks wait for the one in hand. */
  #queued = 0;
  /** The seat and the routine that it has left to the computer, for as long as its scenes name that routine. */
  #delegated = "";

  /**
   * @param {Server} server
   * @param {Table} table
   * @param {Position} position
   */
  constructor(server, table, position) {
    this.server = server;
    this.position = position;
    /** @type {(offer: Offer, label?: string) => void} */
    const take = (offer, label) => this.#run(() => this.#take(offer, label));
    this.stage = new Stage(table, take);
    this.playback = new Playback(server, this.stage);
    this.chat = new Chat(server, this.stage.seats);
    this.seating = new SeatingView(table, this.stage.seats, (route, more) => this.#sendSoon(route, more));
    this.seating.onStandIn = () => this.#runSoon(() => this.#follow());
    this.links = table.pace === "link" ? new TurnLinks(() => this.#show()) : null;
    this.stage.board.dragging.listener = {
      begin: (offer) => this.#run(() => this.#settle(offer)),
      preview: (offer, first) => this.#preview(offer, first),
      drop: (offer) => this.#run(() => this.#drop(offer)),
    };
    this.stage.panel.repeat = (name) => this.#runSoon(() => this.#repeat(name));
    new ClickGuard(this.stage.panel.repeat);
    byId("show-briefing").onclick = () => ask("briefing");
    byId("show-replay").onclick = () => this.#runSoon(() => this.#replay());
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  /** Show what has happened since the player last gave an order. */
  begin() {
    new Live(this.server, (push) => this.#receive(push));
    return this.#run(async () => {
      const { last_played, result, seat, company } = this.position;
      this.seating.draw(this.position);
      await this.playback.rewind(this.links?.toRewind(this.position) ?? this.position);
      const inviting = !company.is_rematch && Object.values(company.places).some(({ invitation }) => invitation);
      if (seat && !last_played && !result) await ask(inviting ? "menu" : "briefing");
      await this.#follow({ opening: true });
    });
  }

  /** @param {Push} push */
  #receive(push) {
    const latest = this.server.latest ?? this.position;
    this.seating.receive(push);
    this.seating.draw(latest);
    this.#sayWhoseTurn();
    if (push.chat && this.seating.remote) this.chat.receive(push.chat);
    if (push.gone) this.#runSoon(async () => this.#show());
    if (push.trouble) this.stage.panel.refuse({ reason: push.trouble, rule: "" });
    if (latest !== this.position || (this.#disconnected && push.connected)) this.#run(() => this.#follow());
  }

  /**
   * Do a task, then show any update that came meanwhile. The task is dropped if the page is busy with another.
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
      byId("game").setAttribute("aria-busy", `${this.position.thinking && !this.#disconnected}`);
    }
  }

  /**
   * Show a refusal, with the game as the server has it.
   * @param {unknown} error
   */
  async #recover(error) {
    [this.#delegated, this.seating.watchingStandIn] = ["", false];
    if (!(error instanceof Refused)) throw error;
    this.seating.draw(this.position);
    if (error.status === 409) await this.server.position().catch(() => {});
    if (this.server.latest === this.position) this.#show();
    else await this.#follow().catch(() => this.#show());
    this.#disconnected = !error.status;
    if (!this.seating.connection.gone) this.stage.panel.refuse(error.refusal);
  }

  /**
   * Like #run, but the task waits its turn. Whatever is being acted out or replayed is cut short for it.
   * @param {() => Promise<void>} task
   */
  async #runSoon(task) {
    this.playback.skipping ||= this.#busy;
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
      this.playback.skipping = true;
      await this.server.send(route, this.position, more);
    });
  }

  /**
   * Press a repeating button again, if the presses before this one have left it on offer.
   * @param {string} name
   */
  async #repeat(name) {
    this.playback.skipping = false;
    const { buttons, sheets } = (this.#draft.at(-1)?.screen ?? this.position).scene;
    const onCards = sheets.flatMap(({ cards }) => cards).flatMap((card) => card.buttons);
    const button = [...buttons, ...onCards].find(({ repeats, barred }) => repeats === name && !barred);
    if (button) await this.#take(button.offer, button.label);
  }

  /** @param {Offer} offer */
  async #settle({ settle }) {
    if (settle.length) await this.#take(offerOf(settle));
  }

  /**
   * Gives a function that shows the preview, as the drag may be over by the time it comes.
   * @param {Offer} offer
   * @param {boolean} first
   */
  async #preview(offer, first) {
    const drafted = offer.restart ? [] : this.#draft.flatMap((part) => part.choices);
    const draft = await this.server.preview(this.position, [...drafted, ...offer.choices]).catch(() => ({}));
    return () => this.stage.showPreview(draft, first);
  }

  /** @param {Offer} offer */
  async #drop(offer) {
    this.#show();
    const before = this.#draft.at(-1);
    this.#dropping = true;
    await this.#take(offer).finally(() => {
      this.#dropping = false;
    });
    const after = this.#draft.at(-1);
    if (after !== before && after?.screen.scene.after_drop) await this.#take(after.screen.scene.after_drop);
  }

  /**
   * @param {Offer} offer
   * @param {string} [label] of the button that was pressed, if it was one
   * @returns {Promise<void>}
   */
  async #take(offer, label = "Go ahead") {
    // Settling sends the order in hand for good, so any warning must be agreed to first.
    if (offer.settle.length) {
      if (offer.warning && !(await confirmed(offer.warning, label))) return;
      this.#settling = true;
      await this.#settle(offer).finally(() => {
        this.#settling = false;
      });
      return this.#take({ ...offer, settle: [], warning: "" });
    }
    const kept = offer.restart ? [] : this.#draft;
    const choices = [...kept.flatMap((part) => part.choices), ...offer.choices];
    const { refusal, screen } = await this.server.preview(this.position, choices);
    if (refusal) return this.stage.panel.refuse(refusal);
    if (offer.warning && !(await confirmed(offer.warning, label))) return;
    this.stage.coach.notice(!screen);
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
    await this.#follow({ given: true });
  }

  /** Act out what has not been seen, and show the latest position. The draft is kept unless a move was made. */
  async #follow({ opening = false, given = false } = {}) {
    const before = this.position;
    const position = this.server.latest ?? before;
    this.position = position;
    this.#disconnected = false;
    if (moveKey(before) !== moveKey(position) || this.#standingIn) this.#draft = [];
    this.seating.draw(position);
    await this.#passTheScreen();
    this.#sayWhoseTurn();
    await Promise.all([this.playback.catchUp(position, given), this.links?.follow(position)]);
    this.#show();
    if (this.#standingIn) return this.#standIn();
    if (position.prompt && this.#delegated) return this.#carryOn();
    const ended = position.result && (opening || !before.result) ? position.result : null;
    if (!ended) return;
    const sides = await this.server.debrief().catch(() => []);
    if ((await showEnding(this.stage.seats, ended, position.scene, sides)) === "replay") await this.#replay();
  }

  #sayWhoseTurn() {
    const { prompt, company, seat } = this.server.latest ?? this.position;
    const toAnswer = company.taking_back.length > 0 && !company.taking_back.includes(seat ?? "");
    this.#alert.show((Boolean(prompt) || toAnswer) && this.stage.seats.people.length === 1);
  }

  /** Two people at one screen must not see each other's secrets. */
  async #passTheScreen() {
    const { seat, private: secretive } = this.position;
    const changed = seat && this.#seatShown && seat !== this.#seatShown;
    this.#seatShown = seat;
    if (secretive && changed) await handOver(this.stage.seats.name(seat));
  }

  async #replay() {
    this.playback.skipping = false;
    await replay(this.stage, this.server, this.position, () => this.#queued > 0);
    this.#show();
  }

  #show() {
    const { position, stage } = this;
    if (this.seating.connection.gone) return stage.showGone(position);
    this.seating.endShown = Boolean(position.result);
    if (position.result) this.seating.draw(this.server.latest ?? position);
    const screen = this.#draft.at(-1)?.screen ?? position;
    stage.log.draw(position.log);
    if (this.#standingIn) return stage.showOnly(position, "The computer is choosing your order…");
    showRecap(this.#draft.length ? { ...position, prompt: "" } : position, stage.seats);
    const byLink = this.links?.bar(position);
    stage.draw(screen, byLink?.prompt ?? this.#prompt(screen), position.waiting[0] ?? null, byLink ?? this.#tools());
    // The player never sees a screen that a drop or a click passes through, so no step of a lesson is spent on it.
    const passing = this.#settling || (this.#dropping && screen.scene.after_drop);
    if (position.last_played) stage.coach.catchUp();
    if (!passing) stage.coach.draw(screen, position.log, this.#draft.length > 0);
    stage.log.toEnd();
    byId("progress").hidden = !position.thinking;
    if (position.notice && !this.#draft.length) stage.panel.refuse({ reason: position.notice, rule: "" });
  }

  /** @param {Screen} screen */
  #prompt(screen) {
    const { result, waiting, seat, thinking } = this.position;
    const { seats } = this.stage;
    if (result) return result.text;
    const names = waiting.map((id) => this.seating.name(this.position, id)).join(" and ");
    if (!screen.prompt) return thinking ? `${names} is thinking…` : `Waiting for ${names}.`;
    return seat && seats.people.length > 1 ? `${seats.name(seat)}: ${screen.prompt}` : screen.prompt;
  }

  #tools() {
    const { prompt, thinking, dice, can_undo, scene } = this.position;
    if (!prompt) return { actions: thinking ? this.playback.controls : [] };
    const back = () => this.#run(() => this.#back());
    if (this.#draft.length) return { actions: [{ label: "Back", icon: "back", style: "quiet", act: back }] };
    const undo = can_undo ? [{ label: "Undo", icon: "undo", style: "quiet", act: back }] : [];
    const enter = (/** @type {string} */ choice) => this.#run(() => this.#give("orders", { choices: [choice] }));
    if (dice) return { pad: dicePad(dice, enter), actions: undo };
    const suggest = () => this.#run(() => this.#suggest());
    const routine = scene.routine ? [{ label: scene.routine, act: () => this.#run(() => this.#delegate()) }] : [];
    return { actions: [...routine, { label: "Suggest", icon: "suggest", style: "quiet", act: suggest }, ...undo] };
  }

  get #routine() {
    return `${this.position.seat} ${this.position.scene.routine}`;
  }

  #delegate() {
    this.#delegated = this.#routine;
    this.stage.coach.notice(true);
    return this.#carryOn();
  }

  /**
   * Give the next order of a routine that the player has left to the computer.
   * @returns {Promise<void>}
   */
  async #carryOn() {
    if (this.#delegated !== this.#routine) this.#delegated = "";
    else await this.#give("orders", { choices: (await this.server.suggestion(this.position)).choices });
  }

  /** A player who rolls their own dice still types them. */
  get #standingIn() {
    return this.seating.watchingStandIn && Boolean(this.position.prompt) && !this.position.dice;
  }

  /**
   * Give the next order for a player who is watching the computer play, unless they take the seat back meanwhile.
   * @returns {Promise<void>}
   */
  async #standIn() {
    const [{ choices }] = await Promise.all([this.server.suggestion(this.position), pause(STAND_IN_MILLISECONDS)]);
    // Anything else that the player has asked for meanwhile takes the seat back too.
    if (this.#queued) this.seating.watchingStandIn = false;
    if (this.#standingIn) await this.#give("orders", { choices });
    else this.seating.draw(this.position);
  }

  /** Offer the order that the computer would give in the player's place. */
  async #suggest() {
    byId("progress").hidden = false;
    const suggestion = await this.server.suggestion(this.position).finally(() => {
      byId("progress").hidden = true;
    });
    const accept = () => this.#run(() => this.#take({ ...offerOf(suggestion.choices), restart: true }));
    this.stage.showSuggestion(suggestion, this.position.seat ?? "", [
      { label: "Play it", style: "primary", act: accept },
      { label: "No thanks", act: () => this.#show() },
    ]);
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
    const working = document.querySelector("#odds details[open]");
    if (working) return working.removeAttribute("open");
    this.#delegated = "";
    if (this.#busy || this.position.thinking) this.playback.skipping = true;
    this.#run(async () => {
      this.#draft = [];
      this.#show();
    });
  }
}

/** @param {Position} position Its key changes with each move, but not when a player joins or leaves. */
function moveKey({ orders, last_order, last_played, prompt, log }) {
  return [orders, last_order, last_played, prompt, log.length].join();
}

const server = new Server(byId("game").dataset.game ?? "");
const [table, position] = await Promise.all([server.table(), server.position()]);
await new GameTable(server, table, position).begin();
