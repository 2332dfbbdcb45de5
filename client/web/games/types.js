// What a game brings to the page. Only types, so no browser fetches this.

/**
 * Who sits where. The seat `me` is called "you".
 * @typedef {{names: string[], seats: Wire.SeatInfo[], me: number | null}} Company
 */

/**
 * One moment at a table. A replay has `views`, one for each seat.
 * @template View, Event
 * @typedef {Company & {view: View, events: Event[], legal: string[], views?: View[]}} Scene
 */

/**
 * What a table is handed: the line that says what to do, and the ways to do it.
 * @typedef {object} Tools
 * @property {HTMLElement} status
 * @property {HTMLElement} hint
 * @property {(text: string) => void} prompt
 * @property {(text: string) => void} complain "" takes it back

 * @property {(action: Wire.Act["action"]) => Promise<void>} act
 */

/**
 * @template View, Event, Result
 * @typedef {object} Game
 * @property {() => HTMLElement} emblem
 * @property {(view: View) => string} [title] in place of the game's own
 * @property {(event: Event, company: Company, name: (card: string) => string) => string} told
 * @property {(result: Result) => string} reason
 * @property {(result: Result) => {seat: number | null, shown: HTMLElement}[]} standings
 */

/** @typedef {(tools: Tools) => {node: HTMLElement, show: (scene: Scene<any, any>) => void}} Table */

export {};
