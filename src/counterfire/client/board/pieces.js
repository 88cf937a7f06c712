// Laying out the pieces, in stacks that fan out when clicked.

import { overlap, scaled } from "./boxes.js";
import { body, counter, model } from "./counters.js";
import { drawCloser } from "./labels.js";
import { laidOut } from "./spacing.js";
import { asButton, reducedMotion, svg, whilePointedAt } from "./svg.js";

/** @import { Offer, Piece, Point } from "../server/scene-types.js" */
/** @import { Dragging } from "./dragging.js" */
/** @import { Box } from "./boxes.js" */
/** @import { Seats } from "../players/seats.js" */

const STACK_STEP = 5;
/** A few unlike pieces in one place are drawn smaller, side by side, in little more room than one would take. */
const SPREAD = { most: 4, pair: 0.62, more: 0.52, pitch: 57 };
/** From afar, a counter with the style "enlarged" is drawn so many pixels wide, but at most so many times its size. */
const ENLARGED = { pixels: 56, most: 1.45 };
const GROWING = ["enlarged", "magnified"];
/** A round counter, with its nose. */
const ROUND_WIDTH = 66;
const ON_TOP = ["target", "ready", "aimed", "selected"];
/** @type {Record<string, string>} */
const SPOKEN = {
  ready: "can act",
  target: "a target",
  aimed: "aimed at",
  selected: "selected",
  disabled: "disabled",
  spent: "has acted",
};

export class Pieces {
  /** @type {Map<string, {piece: Piece, element: SVGGElement, spot: Point, share: number}>} */
  shown = new Map();
  /** @type {Piece[]} */
  #pieces = [];
  #fanned = "";
  onLaidOut = () => {};

  /**
   * @param {SVGGElement} layer
   * @param {Seats} seats
   * @param {(offer: Offer) => void} take
   * @param {(piece: Piece | null) => void} pointAt
   * @param {Dragging} dragging
   */
  constructor(layer, seats, take, pointAt, dragging) {
    this.dragging = dragging;
    this.layer = layer;
    this.seats = seats;
    this.take = take;
    this.pointAt = pointAt;
  }

  /** @param {Piece[]} pieces */
  draw(pieces) {
    this.#pieces = pieces;
    this.#fan("");
  }

  /**
   * While an order is acted out, so the others stay where it has taken them.
   * @param {Piece} piece
   */
  add(piece) {
    this.layer.append(...this.#stack([piece], false));
    this.onLaidOut();
  }

  /**
   * Enlarge each piece that asks for it. A counter grows as far as its neighbours leave room, and models step aside for
   * one another. Gives the room that every piece then takes.
   * @type {(scale: number) => Box[]}
   */
  enlarge(scale) {
    const all = [...this.shown.values()];
    const asking = all.filter(({ piece, share }) => share === 1 && piece.styles.includes("enlarged"));
    const boxes = new Map(all.map(({ piece, spot, share }) => [piece, scaled(body({ ...piece, at: spot }), share)]));
    for (const { piece, element, spot } of asking.filter(({ piece }) => !piece.size)) {
      const others = all.filter((other) => other.piece !== piece);
      const gap = Math.min(...others.map((other) => Math.hypot(other.spot[0] - spot[0], other.spot[1] - spot[1])));
      const wished = ENLARGED.pixels / (ROUND_WIDTH * scale);
      const times = Math.max(1, Math.min(wished, ENLARGED.most, gap / (ROUND_WIDTH + 8)));
      element.style.setProperty("--enlarged", `${times}`);
      const radius = (ROUND_WIDTH / 2 + 5) * times;
      boxes.set(piece, { x: spot[0], y: spot[1], wide: radius, high: radius });
    }
    // In a steady order, so that they stand the same whichever is on top.
    const models = all
      .filter(({ piece, share }) => share === 1 && piece.size && piece.styles.some((style) => GROWING.includes(style)))
      .sort((one, other) => one.piece.id.localeCompare(other.piece.id));
    const standing = models.map(({ piece, spot }) => ({ ...piece, at: spot }));
    const { places, sizes } = laidOut(standing, scale);
    const roofs = models.length ? roofsUnder(this.layer) : [];
    for (const [index, { piece, element, spot }] of models.entries()) {
      const wished = { times: sizes[index] ?? 1, at: places[index] ?? spot };
      // A tank must not seem to stand on a house.
      const covered = scaled(body({ ...piece, at: wished.at }), wished.times);
      const cramped = piece.styles.includes("magnified") && roofs.some((roof) => overlap(covered, roof));
      const times = cramped ? 1 : wished.times;
      const [x, y] = cramped ? spot : wished.at;
      element.style.setProperty("--enlarged", `${times}`);
      element.style.translate = `${x - spot[0]}px ${y - spot[1]}px`;
      // A disc is no wider for being turned.
      const facing = piece.styles.includes("enlarged") ? 0 : piece.facing;
      const box = scaled(body({ ...piece, at: [x, y], facing }), times);
      boxes.set(piece, { ...box, high: box.high + (piece.health ? 9 * times : 0) });
    }
    return [...boxes.values()];
  }

  /** Returns whether a stack was fanned out. */
  closeFan() {
    const open = this.#fanned !== "";
    if (open) this.#fan("");
    return open;
  }

  /** @param {Element} part */
  pieceOf(part) {
    return this.shown.get(part.closest("[data-piece]")?.getAttribute("data-piece") ?? "")?.piece;
  }

  /**
   * Whether a click on this part of a piece is meant for the piece, even on a lit place: it is marked as something to
   * click, or lies in an open fan.
   * @param {Element} part
   */
  claims(part) {
    const piece = this.pieceOf(part);
    if (!piece || `${piece.at}` === this.#fanned) return true;
    const marked = piece.styles.some((style) => ON_TOP.includes(style));
    return marked && Boolean(piece.offer || piece.drag) && !part.matches(".grip");
  }

  /** @param {string} place */
  #fan(place) {
    this.#fanned = place;
    const before = this.shown;
    this.shown = new Map();
    const stacks = stacksOf(this.#pieces);
    const open = stacks.get(place) ?? [];
    stacks.delete(place);
    this.layer.replaceChildren(...[...stacks.values()].flatMap((stack) => this.#stack(stack, false)));
    if (open[0]) {
      const [cx, cy] = open[0].at;
      const backing = svg("circle", { class: "fan", cx, cy, r: fanRadius(open) + 38 });
      backing.onclick = () => this.closeFan();
      this.layer.append(backing, ...this.#stack(open, true));
    }
    this.onLaidOut();
    // A piece that was just dropped is already in its new place, so nothing glides.
    if (this.dragging.layer.firstChild) return;
    for (const [id, { element }] of this.shown) glide(before.get(id)?.element, element);
  }

  /**
   * @param {Piece[]} stack
   * @param {boolean} open
   */
  #stack(stack, open) {
    const alike = stack.every(({ offer }) => offer && `${offer.choices}` === `${stack[0]?.offer?.choices}`);
    const spread = !open && spreads(stack);
    const marked = stack.filter(({ styles }) => styles.some((style) => ON_TOP.includes(style)));
    return stack.map((piece, index) => {
      const count = !open && !spread && index > 0 && index === stack.length - 1 ? stack.length : 0;
      const [colour, spot] = [
        this.seats.style(piece.seat),
        (open ? inFan : spread ? inSpread : inStack)(stack, piece, index),
      ];
      const element = piece.size
        ? model({ ...piece, at: spot }, piece.size, colour, count)
        : counter({ ...piece, at: spot }, colour, count);
      const share = spread ? shareIn(stack) : 1;
      if (spread) shrink(element, share);
      if (spread && piece.styles.includes("disabled")) moveBadgeToName(element, piece);
      if (piece.drag) this.dragging.enable(element, piece.drag, piece.at, piece.card.title);
      const pick = piece.styles.includes("ready") ? piece.offer : null;
      if (pick && !piece.drag) this.dragging.pickBy(element, () => this.take(pick));
      const plain = alike || (pick && marked.length === 1);
      element.dataset.key = piece.id;
      element.style.transform = translation(spot);
      element.setAttribute("aria-description", this.#spoken(piece));
      asButton(element, piece.card.title, (byKey) => {
        if (stack.length > 1 && !open && !plain && !byKey) this.#fan(`${piece.at}`);
        else if (piece.offer) this.take(piece.offer);
        else this.dragging.pickUp(element);
      });
      whilePointedAt(element, (over) => this.pointAt(over ? piece : null));
      this.shown.set(piece.id, { piece, element, spot, share });
      return element;
    });
  }

  /** @param {Piece} piece */
  #spoken({ seat, styles }) {
    const side = this.seats.all.length > 1 ? this.seats.name(seat) : "";
    return [side, ...styles.map((style) => SPOKEN[style])].filter(Boolean).join(", ");
  }
}

/** @param {Point} point */
export function translation([x, y]) {
  return `translate(${x}px, ${y}px)`;
}

/** @param {Piece[]} pieces */
function stacksOf(pieces) {
  const rank = (/** @type {Piece} */ piece) => Math.max(-1, ...piece.styles.map((style) => ON_TOP.indexOf(style)));
  /** @type {Map<string, Piece[]>} */
  const stacks = new Map();
  // A model's badge stands out past its base, where a neighbour would hide it.
  const badged = (/** @type {Piece} */ { size, badge }) => Number(Boolean(size && badge));
  for (const piece of [...pieces].sort((one, other) => rank(one) - rank(other) || badged(one) - badged(other))) {
    stacks.set(`${piece.at}`, [...(stacks.get(`${piece.at}`) ?? []), piece]);
  }
  // What is larger than its cell lies below its neighbours, so that they can still be seen and clicked.
  const sprawls = (/** @type {Piece[]} */ stack) => Number(stack.some(({ styles }) => styles.includes("sprawling")));
  return new Map([...stacks].sort(([, one], [, other]) => sprawls(other) - sprawls(one)));
}

/**
 * Like counters can be told from the top one and a count, but others would hide each other.
 * @param {Piece[]} stack
 */
function spreads(stack) {
  const unlike = stack.some(({ symbol, seat, size }) => size || symbol !== stack[0]?.symbol || seat !== stack[0].seat);
  const small = !stack.some(({ styles }) => styles.includes("sprawling"));
  return unlike && small && stack.length > 1 && stack.length <= SPREAD.most;
}

/** @param {Piece[]} stack */
function shareIn(stack) {
  return stack.length > 2 ? SPREAD.more : SPREAD.pair;
}

/** @type {(element: SVGGElement, share: number) => void} */
function shrink(element, share) {
  const parts = element.querySelectorAll(":scope > :not(.label, .badge, .fine)");
  for (const print of element.querySelectorAll(".fine")) print.remove();
  element.prepend(svg("g", { transform: `scale(${share})` }, ...parts));
  for (const name of element.querySelectorAll(".label")) drawCloser(name, share);
  for (const badge of element.querySelectorAll(".badge")) {
    const { e, f } = /** @type {SVGGElement} */ (badge).transform.baseVal.getItem(0).matrix;
    badge.setAttribute("transform", `translate(${e * share} ${f * share})`);
  }
  element.classList.add("shrunk");
  element.style.setProperty("--shrunk", `${share}`);
}

/**
 * From afar a word would hide a shrunken counter, so it follows the name instead. A chance stays where it is.
 * @type {(element: SVGGElement, piece: Piece) => void}
 */
function moveBadgeToName(element, { badge }) {
  const name = element.querySelector(".afar");
  if (!name || !/^[a-z]+$/.test(badge)) return;
  name.append(`: ${badge}`);
  element.querySelector(".badge")?.classList.add("fine");
}

/**
 * In rows of two, with an odd one in the middle.
 * @type {(stack: Piece[], piece: Piece, index: number) => Point}
 */
function inSpread(stack, { at }, index) {
  const across = index % 2 === 0 && index === stack.length - 1 ? 0 : (index % 2) - 0.5;
  const down = stack.length > 2 ? Math.floor(index / 2) - 0.5 : 0;
  const pitch = SPREAD.pitch * shareIn(stack);
  return [at[0] + pitch * across, at[1] + pitch * down];
}

/** @param {Piece[]} stack */
function fanRadius(stack) {
  return 36 / Math.sin(Math.PI / stack.length);
}

/** @type {(stack: Piece[], piece: Piece, index: number) => Point} */
function inFan(stack, { at }, index) {
  const angle = Math.PI * (1 + (2 * index) / stack.length);
  return [at[0] + fanRadius(stack) * Math.cos(angle), at[1] + fanRadius(stack) * Math.sin(angle)];
}

/** @type {(stack: Piece[], piece: Piece, index: number) => Point} */
function inStack(stack, { at }, index) {
  const shift = (index - (stack.length - 1) / 2) * Math.min(2 * STACK_STEP, (4 * STACK_STEP) / stack.length);
  return [at[0] + shift, at[1] - shift];
}

/**
 * @param {SVGGElement | undefined} from
 * @param {SVGGElement} to
 */
function glide(from, to) {
  if (from && !reducedMotion.matches && from.style.transform !== to.style.transform) {
    to.animate({ transform: [from.style.transform, to.style.transform] }, 140);
  }
}

/** @type {(layer: SVGGElement) => Box[]} */
function roofsUnder(layer) {
  return [...(layer.ownerSVGElement?.querySelectorAll("path.shunned") ?? [])].map((roof) => {
    const { x, y, width, height } = /** @type {SVGPathElement} */ (roof).getBBox();
    return { x: x + width / 2, y: y + height / 2, wide: width / 2, high: height / 2 };
  });
}
