// Counters, and stacks that fan out when clicked.

import { asButton, calm, svg, whilePointedAt } from "../common/dom.js";
import { extent, placeCaptions } from "./captions.js";

/** @import { Offer, Piece, Point } from "../server/types.js" */
/** @import { Dragging } from "./dragging.js" */
/** @import { Seats } from "../players/seats.js" */

const HALF = 24;
const STACK_STEP = 5;
const ON_TOP = ["target", "ready", "aimed", "selected"];
/** @type {Record<string, string>} */
const SPOKEN = { ready: "can act", target: "a target", aimed: "aimed at", selected: "selected", disabled: "disabled" };

export class Pieces {
  /** @type {Map<string, {piece: Piece, element: SVGGElement}>} */
  shown = new Map();
  /** @type {Piece[]} */
  #pieces = [];
  #fanned = "";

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
    placeCaptions([...this.shown.values()]);
    // What was in hand is there already.
    if (this.dragging.layer.firstChild) return;
    for (const [id, { element }] of this.shown) glide(before.get(id)?.element, element);
  }

  /**
   * @param {Piece[]} stack
   * @param {boolean} open
   */
  #stack(stack, open) {
    const alike = stack.every(({ offer }) => offer && `${offer.choices}` === `${stack[0]?.offer?.choices}`);
    return stack.map((piece, index) => {
      const count = !open && index > 0 && index === stack.length - 1 ? stack.length : 0;
      const colour = this.seats.style(piece.seat);
      const element = piece.size ? model(piece, piece.size, colour) : counter(piece, colour, count);
      if (piece.drag) this.dragging.enable(element, piece.drag, piece.at, piece.card.title);
      element.dataset.key = piece.id;
      element.style.transform = translation(open ? inFan(stack, piece, index) : inStack(stack, piece, index));
      element.setAttribute("aria-description", this.#spoken(piece));
      asButton(element, piece.card.title, (byKey) => {
        if (stack.length > 1 && !open && !alike && !byKey) this.#fan(`${piece.at}`);
        else if (piece.offer) this.take(piece.offer);
        else this.dragging.pickUp(element);
      });
      whilePointedAt(element, (over) => this.pointAt(over ? piece : null));
      this.shown.set(piece.id, { piece, element });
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
  for (const piece of [...pieces].sort((one, other) => rank(one) - rank(other))) {
    stacks.set(`${piece.at}`, [...(stacks.get(`${piece.at}`) ?? []), piece]);
  }
  return stacks;
}

/** @param {Piece[]} stack */
function fanRadius(stack) {
  return 32 / Math.sin(Math.PI / stack.length);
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
  if (from && !calm.matches && from.style.transform !== to.style.transform) {
    to.animate({ transform: [from.style.transform, to.style.transform] }, 140);
  }
}

/**
 * @param {Piece} piece
 * @param {string} colour
 * @param {number} count the size of the stack that it tops, or 0
 */
function counter(piece, colour, count) {
  const round = piece.styles.includes("round");
  const box = (/** @type {string} */ style, grow = 0, drop = 0) => {
    const half = HALF + grow + (round ? 3 : 0);
    const size = { x: drop / 2 - half, y: drop - half, width: 2 * half, height: 2 * half };
    return svg("rect", { class: style, ...size, rx: round ? half : 6 + grow });
  };
  const turned = `rotate(${piece.facing ?? 0})`;
  const element = svg("g", { class: ["piece", colour, ...piece.styles].join(" "), "data-piece": piece.id });
  element.append(box("shadow", 0, round ? 7 : 2), box("ring", 3.5), box("token"));
  if (piece.facing !== null) element.append(svg("path", { class: "nose", d: "M0-40 9-27H-9z", transform: turned }));
  element.append(
    svg("use", { href: `#${piece.symbol}`, transform: turned }),
    svg("text", { y: round ? -17 : -16.5 }, piece.caption),
    svg("text", { class: "figures", y: round ? 16 : 16.5 }, piece.figures),
  );
  element.append(...marks(piece, colour, [round ? -HALF - 4 : -HALF - 1, 3], HALF + 9));
  if (piece.badge) element.append(badge(piece.badge, "", [HALF + 4, -HALF + 3]));
  if (count) element.append(badge(`×${count}`, "count", [HALF + 4, HALF - 2]));
  return element;
}

/**
 * @param {Piece} piece
 * @param {Point} size
 * @param {string} colour
 */
function model(piece, [wide, long], colour) {
  const box = (/** @type {string} */ style, /** @type {number} */ grow) => {
    const [width, height] = [wide + 2 * grow, long + 2 * grow];
    return svg("rect", { class: style, x: -width / 2, y: -height / 2, width, height, rx: 3 + grow });
  };
  const { wide: beside, high: below } = extent(piece);
  const turn = ((piece.facing ?? 0) * Math.PI) / 180;
  /** @type {Point} */
  const flank = [(-wide / 2 - 1) * Math.cos(turn), (-wide / 2 - 1) * Math.sin(turn)];
  const body = [box("grip", 9), box("ring", 4), box("token", 0), svg("use", { href: `#${piece.symbol}` })];
  return svg(
    "g",
    { class: ["piece model", colour, ...piece.styles].join(" "), "data-piece": piece.id },
    svg("g", { transform: `rotate(${piece.facing ?? 0})` }, ...body),
    ...marks(piece, colour, flank, Math.max(beside, below) + 7),
    svg("text", { class: "caption", y: below + 11 }, piece.caption),
    svg("text", { class: "figures", y: -below - 12 }, piece.figures),
    ...(piece.badge ? [badge(piece.badge, "", [wide / 2 + 6, -below + 4])] : []),
  );
}

/**
 * What colour alone must not tell: the seat's own shape, cross-hairs if it is aimed at, and corners if it is selected.
 * @type {(piece: Piece, colour: string, at: Point, radius: number) => SVGElement[]}
 */
function marks({ styles }, colour, at, radius) {
  const square = (/** @type {number} */ half) => svg("rect", { x: -half, y: -half, width: 2 * half, height: 2 * half });
  const side = colour ? [svg("g", { class: "side-mark", transform: `translate(${at})` }, square(8), square(5))] : [];
  const quarter = styles.includes("aimed") ? `M0 ${radius - 5}v14` : `M${radius - 11} ${radius}h11v-11`;
  if (!styles.includes("aimed") && !styles.includes("selected")) return side;
  const quarters = [0, 90, 180, 270].map((turn) => svg("path", { d: quarter, transform: `rotate(${turn})` }));
  return [svg("g", { class: "sights" }, ...quarters), ...side];
}

/**
 * @param {string} text
 * @param {string} style
 * @param {Point} at
 */
function badge(text, style, at) {
  const place = { class: `badge ${style}`, transform: `translate(${at})` };
  return svg("g", place, svg("circle", { r: 9.5 }), svg("text", {}, text));
}
