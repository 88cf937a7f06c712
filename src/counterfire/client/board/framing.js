// On a board that is larger than its window, bringing into view what the player is asked about.

/** @import { BoardView } from "./board.js" */
/** @import { Point, Scene } from "../server/scene-types.js" */

export class Framing {
  #selected = "";

  /** @param {BoardView} board */
  constructor(board) {
    this.board = board;
  }

  /** @param {Scene} scene */
  follow(scene) {
    const { element, viewport, cursor } = this.board;
    const marked = (/** @type {string[]} */ ...marks) =>
      scene.pieces.filter(({ styles }) => marks.some((mark) => styles.includes(mark)));
    const [selected] = marked("selected");
    const newly = selected && selected.id !== this.#selected && !selected.drag;
    this.#selected = selected?.id ?? "";
    if (element.contains(document.querySelector(":focus-visible"))) return viewport.keepInView(cursor.at);
    const zone = this.#zone(scene, selected?.at);
    // Leave room around a newly selected piece, for the hexes that it may go to.
    if (newly && !marked("aimed").length) return viewport.keepInView(selected.at, 110);
    const pieces = [marked("aimed"), marked("selected"), marked("ready", "target")].find((some) => some.length);
    viewport.reveal(zone ?? pieces?.map(({ at }) => at) ?? cursor.invited().map((thing) => cursor.centreOf(thing)));
  }

  /**
   * The middle of the region that a tap must fall in, unless the piece in hand is there already.
   * @type {(scene: Scene, inHand: Point | undefined) => Point[] | undefined}
   */
  #zone(scene, inHand) {
    const region = this.board.under.querySelector(".range");
    if (!scene.tap || !(region instanceof SVGGraphicsElement)) return undefined;
    const { x, y, width, height } = region.getBBox();
    const there = inHand && inHand[0] >= x && inHand[0] <= x + width && inHand[1] >= y && inHand[1] <= y + height;
    return there || !width ? undefined : [[x + width / 2, y + height / 2]];
  }
}
