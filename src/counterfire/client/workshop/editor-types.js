// What the editor is sent. `make format` writes this file from workshop/view.py; do not edit it.

/** @import { Piece, Point, Shape } from "../server/scene-types.js" */

/**
 * @typedef {{id: string, at: Point, title: string, style: string, ties: Point[]}} Handle
 * @typedef {{path: string, name: string, at: Point, piece: Piece | null, shapes: Shape[], grip: string,
 *   handles: Handle[], hint: string}} Thing
 * @typedef {{id: string, name: string, width: number}} Nib
 * @typedef {{id: string, name: string, way: "stroke" | "box" | "stamp" | "press", hint: string, symbol: string,
 *   picture: Shape[], box: [number, number, number, number], nibs: Nib[], stays: boolean}} Tool
 * @typedef {{name: string, tools: Tool[], folded: boolean}} Shelf
 * @typedef {{path: string, label: string, kind: "text" | "prose" | "number" | "switch" | "menu" | "group",
 *   value: unknown, help: string, choices: [unknown, string][], least: number | null, most: number | null,
 *   whole: boolean, fields: Field[], adds: string, removable: boolean, listed: boolean}} Field
 * @typedef {{name: string, shelves: Shelf[], fields: (string | Field)[], lists: string[], seat: string, text: string,
 *   fold: string, builder: string}} Page
 * @typedef {{tool: string, points: Point[], nib: string, seed: number}} Stroke
 * @typedef {{text: string, path: string, about: string, spots: Point[]}} Fault
 * @typedef {{key: string, bounds: [number, number, number, number], shapes: Shape[]}} Ground
 * @typedef {{name: string, seat: string, text: string, fold: string, shelves: Shelf[], lists: string[],
 *   fields: Field[], builder: string}} Tab
 * @typedef {{revision: number, title: string, can_undo: boolean, can_redo: boolean, saved_as: string,
 *   colours: string[], seats: Seat[], ground: Ground | null, things: Thing[], tabs: Tab[], selected: Field | null,
 *   faults: Fault[]}} DraftView
 * @typedef {{id: string, name: string, aim: string}} Seat
 */

export {};
