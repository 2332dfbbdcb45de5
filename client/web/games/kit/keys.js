// Playing by keyboard: where the focus goes by itself, and where the keys take it.
import { find } from "../../ui/dom.js";

/** Return where to go on: to a choice that the pick has opened, or else to a card or a move.
 * @param {HTMLElement} table @param {import("./pick.js").Pick} pick */
export function nextControl(table, pick) {
  const [first] = pick.offered;
  const selectors = [
    first?.cards.length && !pick.onlyMove && `button[data-move="${pick.moves.indexOf(first)}"]`,
    `[data-pick="${pick.lastTapped}"][aria-pressed]`,
    ".newest[aria-pressed]",
    "[aria-pressed]",
    "button[data-move], .actions button",
  ];
  return selectors.map((selector) => selector && find(selector, table)).find(Boolean) || null;
}

/** The arrows go along the cards and moves, or between them. A rank's key goes to its next card.
 * @param {HTMLElement} table @param {string} key */
export function moveFocus(table, key) {
  /** @type {HTMLElement[]} */
  const controls = Array.from(table.querySelectorAll("button:is([data-pick], [data-move])"));
  if (key === "ArrowLeft" || key === "ArrowUp") controls.reverse();
  const at = controls.findIndex((control) => control.matches(":focus"));
  const onward = [...controls.slice(at + 1), ...controls.slice(0, at + 1)];
  const part = controls[at]?.closest(".kit > *");
  const isWanted = (/** @type {HTMLElement} */ control) => {
    if (key === "ArrowLeft" || key === "ArrowRight") return true;
    if (key === "ArrowUp" || key === "ArrowDown") return !part?.contains(control);
    return key.length === 1 && control.dataset.pick?.[0] === key;
  };
  onward.find(isWanted)?.focus();
}
