// The games that the page can show.
import { session } from "../net/session.js";
import { nameOf, tidy } from "../ui/cards.js";
import { fetchStyle } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { brief } from "../ui/people.js";
import { quickMatch } from "./quick-match/words.js";
import { twentyFour } from "./twenty-four/words.js";

/** @import {Company, Game, Table} from "./types.js" */

/** @type {Record<string, Game<any, any, any>>} */
export const GAMES = { "quick-match": quickMatch, "twenty-four": twentyFour };

/** A game's table.js and table.css are fetched only when it is played.
 * @param {string} name @returns {Promise<Table>} */
export async function fetchTable(name) {
  const styled = fetchStyle(`/static/games/${name}/table.css`);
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

/** @param {Wire.GameInfo} game @param {Record<string, unknown>} options */
export const settings = (game, options) =>
  game.options
    .filter(({ name }) => name in options)
    .map((option) => {
      const value = options[option.name];
      const choice = option.choices.find((each) => each.value === value);
      const unusual = option.default !== null && value !== option.default;
      const fields = { label: option.label, value: choice?.label ?? String(value) };
      return { ...fields, note: choice?.note, summary: unusual && t("{label}: {value}", fields) };
    });
