// The JSON that the server sends about a game. The parts of a scene are in scene-types.js.

/** @import { Board, Line, Note, Piece, Point, Refusal, Result, Scene, Shape } from "./scene-types.js" */

/**
 * @typedef {{name: string, exact: string, percent: number, rounded: number}} Chance
 * @typedef {{title: string, chances: Chance[], overlap: boolean, notes: Note[]}} Odds
 * @typedef {{scene: Scene, prompt: string, odds: Odds[], dice: {count: number, sides: number} | null}} Screen
 * @typedef {{row: number, withdrawn: boolean, line: Line}} Entry
 * @typedef {{player: string, name: string, open: boolean, invitation: string}} Place
 * @typedef {{places: Record<string, Place>, taking_back: string[], rematch: boolean, is_rematch: boolean,
 *   challenge: boolean}} Seating
 * @typedef {Screen & {revision: number, seat: string | null, waiting: string[], result: Result | null,
 *   can_undo: boolean, notice: string, stops: number[], orders: number, last_order: number, last_played: number,
 *   log: Entry[], thinking: boolean, private: boolean, company: Seating}} Position
 * @typedef {Omit<Position, "scene"> & {base: number, kept: number,
 *   scene: Partial<Omit<Scene, "pieces">> & {pieces: ((Partial<Piece> & {id: string}) | string)[]}}} Update
 * @typedef {{seat: string, text: string, number: number, when: number}} Message
 * @typedef {{connected?: boolean, gone?: boolean, latest?: number, chat?: Message[], present?: string[],
 *   watching?: number, trouble?: string}} Push
 * @typedef {{id: string, name: string}} Seat
 * @typedef {{board: Board, sides: number, seats: Seat[], own: string[], pace: string, watch: string, origin: string}} Table
 * @typedef {{choices: string[], lines: string[], actors: string[], ways: Point[][], spots: Point[], areas: string[], heaps: string[]}} Suggestion
 * @typedef {{name: string, citation: string, style: string}} Medal
 * @typedef {{seat: string, losses: string[], best: {name: string, symbol: string, deed: string} | null, luck: string,
 *   medal: Medal | null, facts: {label: string, value: string}[]}} SideReport
 * @typedef {{refusal?: Refusal, screen?: Screen, over?: Shape[]}} Draft
 */

export {};
