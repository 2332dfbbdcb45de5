// The games that the page can show, and the types of what each must provide.
import { connection } from "../net/connection.js";
import { cardName, prettify } from "../ui/cards.js";
import { loadStylesheet } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { shortName } from "../ui/players.js";
import { quickMatch } from "./quick-match/game.js";
import { twentyFour } from "./twenty-four/game.js";

/**
 * Who sits where. The seat `me` is called "you".
 * @typedef {{names: string[], seats: Wire.SeatInfo[], me: number | null}} Seating
 */

/**
 * What a table shows. A replay also has `views`, one for each seat.
 * @template View, Event
 * @typedef {Seating & {view: View, events: Event[], legal: string[], views?: View[]}} TableState
 */

/**
 * What the room hands to a table.
 * @typedef {object} TableContext
 * @property {HTMLElement} status the clock, prompt and last move, for the table to place
 * @property {HTMLElement} hintButton
 * @property {(text: string) => void} setPrompt says what the player should do
 * @property {(text: string) => void} showError "" clears it
 * @property {typeof import("../net/session.js").act} act
 * @property {typeof import("../net/session.js").read} read
 */

/**
 * @template View, Event, Result
 * @typedef {object} Game
 * @property {() => HTMLElement} emblem its picture in the lobby
 * @property {(view: View) => string} [title] in place of the game's own
 * @property {(event: Event, seating: Seating, nameCard: (card: string) => string) => string} describeEvent
 * @property {(result: Result) => number[]} winners the seats to announce, as the engine has them
 * @property {(result: Result) => string} describeResult
 * @property {(view: View) => HTMLElement | null} [ending] what the result keeps of the last table
 * @property {(result: Result) => {seat: number | null, detail: HTMLElement}[]} standings
 */

/** @typedef {(context: TableContext) => {node: HTMLElement, show: (state: TableState<any, any>) => void}} Table */

/** @type {Record<string, Game<any, any, any>>} */
export const GAMES = { "quick-match": quickMatch, "twenty-four": twentyFour };

/** A game's table.js and table.css are fetched only when it is played.
 * @param {string} name @returns {Promise<Table>} */
export async function loadTable(name) {
  const stylesheet = loadStylesheet(`/static/games/${name}/table.css`);
  const [{ createTable }] = await Promise.all([import(`./${name}/table.js`), stylesheet]);
  return createTable;
}

/** Return the events in words: as they are printed, and as a screen reader should say them.
 * @param {Game<any, any, any>} game @param {unknown[]} events @param {Seating} seating */
export function describeEvents(game, events, seating) {
  const short = { ...seating, names: seating.names.map(shortName) };
  return {
    printed: events.map((event) => game.describeEvent(event, short, prettify)).filter(Boolean),
    spoken: events.map((event) => game.describeEvent(event, seating, cardName)).filter(Boolean),
  };
}

/** Return the page's code for a game, with the hall's description as `info`.
 * @param {string} name */
export function gameByName(name) {
  const info = connection.games.find(({ game }) => game === name);
  const definition = GAMES[name];
  if (!info || !definition) throw new Error(`no such game: ${name}`);
  return { info, ...definition };
}

/** @param {Wire.GameInfo} game @param {Record<string, unknown>} options */
export const describeOptions = (game, options) =>
  game.options
    .filter(({ name }) => name in options)
    .map((option) => {
      const value = options[option.name];
      const choice = option.choices.find((choice) => choice.value === value);
      const unusual = option.default !== null && value !== option.default;
      const fields = { label: option.label, value: choice?.label ?? String(value) };
      return { ...fields, note: choice?.note, summary: unusual && t("{label}: {value}", fields) };
    });
