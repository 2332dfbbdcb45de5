// How a player is shown: a coloured initial, and a name that may be in any script.
import { el, icon } from "./dom.js";
import { t } from "./language.js";

const TINTS = 6;
const BRIEF = 14;

/** @param {string} name */
export function avatar(name, bot = false) {
  const letters = [...name];
  const tint = letters.reduce((sum, letter) => sum + (letter.codePointAt(0) ?? 0), 0) % TINTS;
  const mark = bot ? icon("bot") : letters[0];
  return el("span", { class: `avatar tint${tint}`, "aria-hidden": true }, mark);
}

export const house = () => el("span", "avatar", icon("house"));

/** @param {string} name */
export const nameTag = (name) => el("bdi", { class: "name", title: name }, name);

/** So that a sentence at the table keeps its end. @param {string} name */
export function brief(name) {
  const letters = [...name];
  return letters.length > BRIEF
    ? `${letters
        .slice(0, BRIEF - 2)
        .join("")
        .trim()}…`
    : name;
}

/** @param {Wire.SeatInfo} [seat] */
export function absence(seat) {
  if (seat?.left) return t("left");
  return seat && !seat.connected && !seat.level ? t("away") : "";
}
