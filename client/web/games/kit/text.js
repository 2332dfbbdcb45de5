// The hall's sentences, as they are printed and as a screen reader should say them.
import { cardName } from "../../ui/cards.js";
import { t } from "../../ui/language.js";
import { shortName } from "../../ui/players.js";

const SYMBOL = /(10|[2-9AJQK])?([♠♥♦♣])/g;

/** Shorten the names, and keep a phone from drawing the suits as emoji.
 * @param {string} text @param {string[]} names */
export const printed = (text, names = []) =>
  names
    .reduce((short, name) => short.replaceAll(name, () => shortName(name)), text)
    .replace(SYMBOL, "$&\ufe0e");

/** @param {string} text */
export const spoken = (text) =>
  text.replace(SYMBOL, (_, rank, symbol) => {
    const suit = "♠♥♦♣".indexOf(symbol);
    if (rank) return cardName(rank + "SHDC"[suit]);
    return [t("spades"), t("hearts"), t("diamonds"), t("clubs")][suit] ?? "";
  });
