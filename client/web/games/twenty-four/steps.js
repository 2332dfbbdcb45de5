// Working towards 24 a step at a time. This only adds up; the hall judges.
import { numberOf, rankOf } from "../../ui/cards.js";

/**
 * A number on the table: an exact fraction, and the sum that made it from the cards.
 * @typedef {{top: number, bottom: number, sum: string, binds: number, card?: string}} Tile
 * @typedef {"+" | "−" | "×" | "÷"} Sign
 * @typedef {[from: number, sign: Sign, onto: number]} Step
 */

/** @type {Sign[]} */
export const SIGNS = ["+", "−", "×", "÷"];
const BINDS = { "+": 1, "−": 1, "×": 2, "÷": 2, card: 3 };

/** @param {number} a @param {number} b @returns {number} */
const divisor = (a, b) => (b ? divisor(b, a % b) : Math.abs(a));

/** @param {Tile} tile */
export const written = ({ top, bottom }) =>
  (bottom === 1 ? `${top}` : `${top}/${bottom}`).replace("-", "−");

/** The four places after these steps; an emptied one is null.
 * @param {string[]} cards @param {Step[]} steps */
export function tilesAfter(cards, steps) {
  /** @type {(Tile | null)[]} */
  const tiles = cards.map((card) => {
    const top = numberOf(card);
    return { top, bottom: 1, sum: String(top), binds: BINDS.card, card };
  });
  for (const [from, sign, onto] of steps) {
    const [left, right] = [tiles[from], tiles[onto]];
    if (left && right) [tiles[from], tiles[onto]] = [null, merged(left, sign, right)];
  }
  return tiles;
}

/** @param {Tile} a @param {Sign} sign @param {Tile} b @returns {Tile} */
function merged(a, sign, b) {
  const top = {
    "+": a.top * b.bottom + b.top * a.bottom,
    "−": a.top * b.bottom - b.top * a.bottom,
    "×": a.top * b.top,
    "÷": a.top * b.bottom,
  }[sign];
  const bottom = a.bottom * (sign === "÷" ? b.top : b.bottom);
  const common = divisor(top, bottom) * Math.sign(bottom);
  const binds = BINDS[sign];
  const ordered = sign === "−" || sign === "÷";
  const left = a.binds < binds ? `(${a.sum})` : a.sum;
  const right = b.binds < binds || (b.binds === binds && ordered) ? `(${b.sum})` : b.sum;
  return { top: top / common, bottom: bottom / common, sum: `${left} ${sign} ${right}`, binds };
}

/** @param {string} text */
const plain = (text) =>
  text
    .normalize("NFKC")
    .toUpperCase()
    .replace(/\s|=.*/g, "")
    .replace(/[X*·]/g, "×")
    .replace(/[/:]/g, "÷")
    .replace(/[-–]/g, "−");

/** @param {Tile} tile */
function spellings(tile) {
  const number = written(tile);
  return [number, `(${number})`, ...(tile.card ? [rankOf(tile.card)] : [])];
}

/**
 * The step that `text` spells, such as `q/6` or `3-8/3`, if it joins two of the tiles.
 * @param {string} text @param {(Tile | null)[]} tiles @returns {Step | undefined}
 */
export function typedStep(text, tiles) {
  const typed = plain(text);
  for (const [from, left] of tiles.entries()) {
    for (const [onto, right] of tiles.entries()) {
      if (!left || !right || from === onto) continue;
      const spelt = (/** @type {Sign} */ sign) =>
        spellings(left).some((a) => spellings(right).some((b) => plain(a + sign + b) === typed));
      const sign = SIGNS.find(spelt);
      if (sign) return [from, sign, onto];
    }
  }
  return undefined;
}
