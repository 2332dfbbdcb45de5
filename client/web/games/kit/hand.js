// The player's hand, in groups, and on a narrow screen in rows.
import { el, updateChildren } from "../../ui/dom.js";
import { t } from "../../ui/language.js";

// Widths on the narrowest screen, where a card that the next one covers is 1.
const ROW_WIDTH = 10.5;
const WHOLE_CARD = 2.3;
const MAX_CARDS_IN_ROW = 10;
const USUAL_MAX_ROWS = 3;
// A longer group may be split between rows.
const MAX_WHOLE_GROUP = 8;

/** Return the cards after which a row ends, so that the rows are about equally wide.
 * @param {string[][]} groups */
function rowEnds(groups) {
  let width = 0;
  const places = groups.flatMap((cards) =>
    cards.flatMap((card) => {
      const isLast = card === cards.at(-1);
      width += isLast ? WHOLE_CARD : 1;
      return isLast || cards.length > MAX_WHOLE_GROUP ? [{ card, width }] : [];
    }),
  );
  const rows = Math.max(
    Math.min(Math.ceil(width / ROW_WIDTH), USUAL_MAX_ROWS),
    Math.ceil(groups.flat().length / MAX_CARDS_IN_ROW),
  );
  return Array.from({ length: Math.max(0, rows - 1) }, (_, row) => {
    /** @param {{width: number}} place */
    const error = (place) => Math.abs(place.width - (width * (row + 1)) / rows);
    return places.reduce((best, place) => (error(place) < error(best) ? place : best)).card;
  });
}

export class Hand {
  node = el("div", { class: "hand repeatable", role: "group", "aria-label": t("Your hand") });

  /** @param {string[][]} groups @param {(card: string) => HTMLElement} buttonFor */
  show(groups, buttonFor) {
    const ends = rowEnds(groups);
    const children = groups.flatMap((cards) =>
      cards.flatMap((card) => {
        const button = buttonFor(card);
        button.classList.toggle("group-end", card === cards.at(-1));
        button.classList.toggle("row-end", ends.includes(card));
        return ends.includes(card) ? [button, el("i", { "data-after": card })] : [button];
      }),
    );
    this.node.classList.toggle("many", ends.length > 1);
    updateChildren(this.node, children);
  }
}
