// The parts of a scene. `make format` writes this file from gamebase/scene.py; do not edit it.

/**
 * @typedef {[number, number]} Point
 * @typedef {{choices: string[], restart: boolean, trail: string, warning: string, settle: string[]}} Offer
 * @typedef {{drop: string, scale: number, offer: Offer, pivot: Point}} Drag
 * @typedef {{style: string, path: string, symbol: string, text: string, at: Point, angle: number, title: string,
 *   offer: Offer | null, drag: Drag | null}} Shape
 * @typedef {{face: number, symbol: string, style: string}} Die
 * @typedef {{name: string, title: string, dice: Die[], in_hand: boolean}} Heap
 * @typedef {{seat: string, heaps: Heap[], note: string}} Tray
 * @typedef {{label: string, offer: Offer, note: string, primary: boolean, repeats: string, barred: boolean,
 *   ends: boolean, onto: string, dice: Die[], folded: boolean, peer: boolean}} Button
 * @typedef {{label: string, value: string, source: string, gauge: [number, number] | null, boxes: number}} Fact
 * @typedef {{title: string, facts: Fact[], rule: string, seat: string, text: string, symbol: string, styles: string[],
 *   buttons: Button[], picture: Shape[]}} Card
 * @typedef {{title: string, cards: Card[], text: string, style: string}} Sheet
 * @typedef {{label: string, value: string, needs: string, seat: string, gauge: [number, number] | null}} Score
 * @typedef {{left: Score[], bought: Button[]}} Budget
 * @typedef {{id: string, at: Point, card: Card}} Cell
 * @typedef {{bounds: [number, number, number, number], shapes: Shape[], cells: Cell[], cell_outline: string}} Board
 * @typedef {{id: string, at: Point, seat: string, symbol: string, caption: string, figures: string, card: Card,
 *   facing: number | null, badge: string, styles: string[], offer: Offer | null, reach: string, size: Point | null,
 *   drag: Drag | null, turret: number | null, health: [number, number] | null}} Piece
 * @typedef {{kind: string, points: Point[], piece: string, text: string, style: string, dice: number[],
 *   card: Card | null, actor: Piece | null}} Effect
 * @typedef {{text: string, way: Point[], over: Shape[]}} Forecast
 * @typedef {{turn: string, seat: string, phases: string[], phase: string, pieces: Piece[], under: Shape[],
 *   over: Shape[], panels: Card[], sheets: Sheet[], buttons: Button[], effects: Effect[], hint: string, topic: string,
 *   routine: string, after_drop: Offer | null, cell_choice: string, ground: Shape[], cells: Cell[], tap: Drag | null,
 *   elsewhere: string[], scores: Score[], budget: Budget | null, trays: Tray[], close_up: Point[], in_view: Point[],
 *   key: Shape[]}} Scene
 * @typedef {{text: string, rule: string}} Note
 * @typedef {{text: string, rule: string, dice: number[], notes: Note[], seat: string, heading: boolean, deed: string,
 *   upshot: string, headline: boolean, working: string}} Line
 * @typedef {{reason: string, rule: string}} Refusal
 * @typedef {{winners: string[], text: string}} Result
 */

export {};
