// The games that the page can show, and what each must bring.
import { session } from "../net/session.js";
import { nameOf, tidy } from "../ui/cards.js";
import { el } from "../ui/dom.js";
import { brief } from "../ui/people.js";
import { quickMatch } from "./quick-match/words.js";
import { twentyFour } from "./twenty-four/words.js";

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

/** @type {Record<string, Game<any, any, any>>} */
export const GAMES = { "quick-match": quickMatch, "twenty-four": twentyFour };

/** @typedef {(tools: Tools) => {node: HTMLElement, show: (scene: Scene<any, any>) => void}} Table */

/** A game's table.js and table.css are fetched only when it is played.
 * @param {string} name @returns {Promise<Table>} */
export async function fetchTable(name) {
  const href = `/static/games/${name}/table.css`;
  const styled =
    document.querySelector(`[href="${href}"]`) ??
    new Promise((onload, onerror) => {
      const link = el("link", { rel: "stylesheet", href });
      document.head.append(Object.assign(link, { onload, onerror }));
    });
  const [{ table }] = await Promise.all([import(`./${name}/table.js`), styled]);
  return table;
}

/** Events in words: as they are printed, and as a screen reader should say them.
 * @param {Game<any, any, any>} game @param {unknown[]} events @param {Company} company */
export function tell(game, events, company) {
  const short = { ...company, names: company.names.map(brief) };
  return {
    printed: events.map((event) => game.told(event, short, tidy)).filter(Boolean),
    spoken: events.map((event) => game.told(event, company, nameOf)).filter(Boolean),
  };
}

/** The hall's description of a game, with the page's part of it. @param {string} name */
export function gameCalled(name) {
  const [told, ours] = [session.games.find((each) => each.game === name), GAMES[name]];
  if (!told || !ours) throw new Error(`no such game: ${name}`);
  return { about: told, ...ours };
}
