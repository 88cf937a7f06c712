// Everything that is shown of a game: the board, the panel and the log together.

import { BoardView, cardOf } from "../board/board.js";
import { playEffects } from "../board/effects.js";
import { turns } from "../board/hold.js";
import { go } from "../common/address.js";
import { byId } from "../common/dom.js";
import { Focus } from "../controls/focus.js";
import { bindKeys } from "../controls/keys.js";
import { Log } from "../panels/log.js";
import { Panel } from "../panels/panel.js";
import { Peek } from "../panels/peek.js";
import { pointOutHeaps } from "../panels/trays.js";
import { Seats } from "../players/seats.js";
import { Coach } from "./coach.js";
import { announce, placeHeadline } from "./recap.js";

/** @import { Action } from "../panels/buttons.js" */
/** @import { Tools } from "../panels/panel.js" */
/** @import { Effect, Offer } from "../server/scene-types.js" */
/** @import { Draft, Entry, Screen, Suggestion, Table } from "../server/types.js" */

export class Stage {
  #focus = new Focus();
  #redraw = () => {};
  #carryingPrompt = "";

  /**
   * @param {Table} table
   * @param {(offer: Offer, label?: string) => void} take
   */
  constructor(table, take) {
    this.seats = new Seats(table);
    /** @type {Panel} */
    this.panel = new Panel(this.seats, take, (offer) => this.board.showTrail(offer));
    const peek = new Peek(this.seats);
    this.peek = peek;
    const takeFromBoard = (/** @type {Offer} */ offer) => {
      peek.giveWay();
      take(offer);
    };
    this.board = new BoardView(byId("board", SVGSVGElement), table, this.seats, takeFromBoard, (card, pointedAt) => {
      if (card) this.panel.inspect(card);
      if (pointedAt) card ? peek.show(card) : peek.hide();
    });
    this.log = new Log(this.seats);
    this.coach = new Coach(this.board);
    const { dragging } = this.board;
    bindKeys(this.board);
    this.board.viewport.onChange.push((_, atRest) => atRest && placeHeadline());
    dragging.onPutBack = () => this.#redraw();
    dragging.onPickUp = ({ drag, name }) => {
      peek.giveWay();
      this.#carryingPrompt = turns(drag) ? "Choose the point that it is to face." : `Choose a place for ${name}.`;
      this.#offerToPutBack();
    };
  }

  /**
   * @param {Screen} screen
   * @param {string} prompt
   * @param {string | null} speaking
   * @param {Tools} tools
   */
  draw(screen, prompt, speaking, tools) {
    this.#redraw = () => this.draw(screen, prompt, speaking, tools);
    if (this.board.dragging.carried?.begun) this.board.dragging.forget();
    byId("prompt").setAttribute("aria-live", "polite");
    this.board.draw(screen.scene);
    this.panel.draw(screen, prompt, speaking, tools);
    const group = screen.scene.pieces.filter(({ styles }) => styles.includes("selected"));
    // Of a group, only the leader is named.
    const inHand = group.find(({ styles }) => styles.includes("named")) ?? group[0];
    this.peek.keep(inHand ? cardOf(inHand) : null);
    this.log.toEnd();
    this.#focus.restore();
    this.board.framing.follow(screen.scene);
  }

  /**
   * While something is dragged: what would follow if it were dropped now.
   * @param {Draft} draft
   * @param {boolean} first the drag has just begun, so this has the region that it may reach
   */
  showPreview({ refusal, screen, over }, first) {
    this.peek.giveWay();
    this.board.dragging.markRefused(Boolean(refusal));
    byId("since").hidden = true;
    this.board.lay(this.board.over, screen?.scene.over ?? over ?? []);
    if (screen && first) this.board.lay(this.board.under, screen.scene.under);
    if (screen) this.panel.draw(screen, screen.prompt, screen.scene.seat);
    else if (refusal && !first) this.panel.dropForecast("It cannot go there.");
    this.panel.refuse(refusal ?? null);
    if (this.board.dragging.carried) this.#offerToPutBack();
    this.#focus.restore();
  }

  /** @type {(suggestion: Suggestion, seat: string, actions: Action[]) => void} */
  showSuggestion(suggestion, seat, actions) {
    const { lines } = suggestion;
    this.coach.rest();
    byId("since").hidden = true;
    this.panel.offerOnly(`Suggested: ${lines[0]}`, actions, lines.slice(1).join(" "));
    this.board.showSuggestion(suggestion);
    pointOutHeaps(seat, suggestion.heaps);
    byId("buttons").querySelector("button")?.focus();
  }

  /** @param {Screen} screen */
  showGone(screen) {
    const actions = [{ label: "The lobby", style: "primary", act: () => go("/") }];
    this.showOnly(screen, "This game was deleted, or this link was replaced.", actions);
  }

  /**
   * The board stays to be looked at, but nothing on it can be played.
   * @type {(screen: Screen, prompt: string, actions?: Tools["actions"]) => void}
   */
  showOnly({ scene }, prompt, actions = []) {
    const pieces = scene.pieces.map((piece) => {
      const styles = piece.styles.filter((style) => !["ready", "target", "selected"].includes(style));
      return { ...piece, styles, offer: null, drag: null };
    });
    const bare = { pieces, under: [], over: [], tap: null, buttons: [], sheets: [], budget: null, key: [], hint: "" };
    const still = { scene: { ...scene, ...bare }, prompt: "", odds: [], dice: null };
    this.coach.rest();
    byId("since").hidden = true;
    byId("progress").hidden = true;
    this.draw(still, prompt, null, { actions });
  }

  /** While a piece is carried, the preview's buttons must not be offered: its order is not drafted yet. */
  #offerToPutBack() {
    this.panel.offerOnly(this.#carryingPrompt, [{ label: "Put it back", act: () => this.board.dragging.putBack() }]);
  }

  /**
   * Act out one earlier order, then show the board after it.
   * @param {Screen} frame
   * @param {number} row
   * @param {Entry[]} log
   * @param {Action[]} actions
   * @param {() => boolean} skipping
   */
  async actOut(frame, row, log, actions, skipping) {
    const told = log.filter((entry) => entry.row <= row);
    const last = told.at(-1)?.line;
    // The words must not give away what the dice are about to show.
    const rolling = frame.scene.effects.some(({ kind }) => kind === "dice" || kind === "shot");
    this.board.dragging.layer.replaceChildren();
    this.board.under.replaceChildren();
    this.board.over.replaceChildren();
    this.board.showTrail(null);
    this.peek.keep(null);
    // The log says this line aloud already.
    byId("prompt").setAttribute("aria-live", "off");
    byId("since").hidden = true;
    if (actions.length || rolling) this.coach.rest();
    const words = rolling ? this.#whileRolling(frame.scene.effects) : (last?.text ?? "");
    this.panel.drawOrder({ ...frame, scene: { ...frame.scene, hint: "" } }, words, last?.seat ?? null, { actions });
    this.#focus.restore();
    if (!rolling) this.log.draw(told);
    await playEffects(this.board, frame.scene.effects, skipping);
    if (!skipping()) announce(told.filter((entry) => entry.row === row));
    this.log.draw(told);
    this.panel.say(last?.text ?? "");
    this.panel.drawStandings(frame.scene);
    this.board.draw(frame.scene);
    this.board.framing.open(frame.scene);
    this.#focus.restore();
  }

  /**
   * Who fires at whom, as far as the board leaves no doubt of it.
   * @param {Effect[]} effects
   */
  #whileRolling(effects) {
    const shots = effects.filter(({ kind }) => kind === "shot");
    const pieces = [...this.board.pieces.shown.values()].map(({ piece }) => piece);
    const [firer, target] = [0, -1].map((end) => {
      const [place, ...elsewhere] = new Set(shots.map(({ points }) => `${points.at(end)}`));
      const [piece, ...others] = pieces.filter(({ at }) => `${at}` === place);
      return elsewhere.length || others.length ? undefined : piece?.card.title.split(",")[0];
    });
    if (!target) return firer ? `${firer} fires…` : "The dice are rolling…";
    return firer && firer !== target ? `${firer} fires at ${target}…` : `${target} is under fire…`;
  }
}
