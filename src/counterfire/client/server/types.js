// The shapes of what the server sends. scene.py and web/games/ define them.

/**
 * @typedef {[number, number]} Point
 * @typedef {{choices: string[], restart: boolean, trail: string, warning: string, settle?: string[]}} Offer
 * @typedef {{drop: string, scale: number, offer: Offer, pivot: Point}} Drag
 * @typedef {{style: string, path: string, symbol: string, text: string, at: Point, angle: number, title: string,
 *   offer: Offer | null, drag: Drag | null}} Shape
 * @typedef {{label: string, value: string, source: string, gauge: [number, number] | null}} Fact
 * @typedef {{title: string, facts: Fact[], rule: string, seat: string, text: string, symbol: string,
 *   styles: string[], buttons: Button[]}} Card
 * @typedef {{title: string, cards: Card[], text: string, style: string}} Sheet
 * @typedef {{id: string, at: Point, card: Card}} Cell
 * @typedef {{bounds: [number, number, number, number], shapes: Shape[], cells: Cell[], cell_outline: string}} Board
 * @typedef {{id: string, at: Point, seat: string, symbol: string, caption: string, figures: string, card: Card,
 *   facing: number | null, badge: string, styles: string[], offer: Offer | null, reach: string,
 *   size: Point | null, drag: Drag | null}} Piece
 * @typedef {{label: string, offer: Offer, note: string, primary: boolean, repeats: string,
 *   barred: boolean}} Button
 * @typedef {{kind: string, points: Point[], piece: string, text: string, style: string}} Effect
 * @typedef {{turn: string, seat: string, phases: string[], phase: string, pieces: Piece[], under: Shape[],
 *   over: Shape[], panels: Card[], sheets: Sheet[], buttons: Button[],
 *   effects: Effect[], hint: string, cell_choice: string, ground: Shape[], cells: Cell[], tap: Drag | null}} Scene
 * @typedef {{text: string, rule: string}} Note
 * @typedef {{title: string, chances: {name: string, exact: string, percent: number}[], notes: Note[]}} Odds
 * @typedef {{scene: Scene, prompt: string, odds: Odds[], dice: {count: number, sides: number} | null}} Screen
 * @typedef {{text: string, rule: string, dice: number[], notes: Note[], seat: string, heading: boolean}} Line
 * @typedef {{row: number, withdrawn: boolean, line: Line}} Entry
 * @typedef {{winners: string[], text: string}} Result
 * @typedef {{player: string, name: string, open: boolean, invitation: string}} Place
 * @typedef {{places: Record<string, Place>, taking_back: string[], rematch: boolean}} Company
 * @typedef {Screen & {revision: number, seat: string | null, waiting: string[], result: Result | null,
 *   can_undo: boolean, notice: string, stops: number[], orders: number, last_order: number, last_played: number,
 *   log: Entry[], thinking: boolean, private: boolean, company: Company}} Position
 * @typedef {Omit<Position, "scene"> & {base: number, kept: number,
 *   scene: Omit<Scene, "pieces"> & {pieces: (Piece | string)[]}}} News
 * @typedef {{seat: string, text: string, number: number, when: number}} Message
 * @typedef {{connected?: boolean, gone?: boolean, latest?: number, chat?: Message[], present?: string[],
 *   watching?: number, trouble?: string}} Push
 * @typedef {{id: string, name: string}} Seat
 * @typedef {{board: Board, seats: Seat[], own: string[], pace: string, watch: string, origin: string}} Table
 * @typedef {{reason: string, rule: string}} Refusal
 * @typedef {{refusal?: Refusal, screen?: Screen}} Draft
 */

export {};
