// Quick Match outside its table: its events and result in words.
import { numberOf, smallCards, suitOf } from "../../ui/cards.js";
import { t } from "../../ui/language.js";

/** Suits alternate between black and red, and always come in the same order.
 * @param {string} card */
const sortKey = (card) => "SHCD".indexOf(suitOf(card)) * 13 + numberOf(card);

/** @param {string[]} cards */
export const sortBySuit = (cards) => [...cards].sort((a, b) => sortKey(a) - sortKey(b));

/** @type {import("../index.js").Words<Wire.QuickMatchView, Wire.QuickMatchEvent, Wire.QuickMatchResult>} */
export const words = {
  describeEvent(event, { names, me }, nameCard) {
    if (event.type === "reshuffled") return t("The discards are shuffled into a new pile");
    const isMe = event.seat === me;
    const card = "card" in event && event.card ? nameCard(event.card) : "";
    const fields = { name: names[event.seat] ?? "", card };
    switch (event.type) {
      case "drew":
        if (isMe) return t("You drew the {card}", fields);
        return card ? t("{name} drew the {card}", fields) : t("{name} drew", fields);
      case "took":
        return isMe ? t("You took the {card}", fields) : t("{name} took the {card}", fields);
      case "discarded":
        return isMe
          ? t("You discarded the {card}", fields)
          : t("{name} discarded the {card}", fields);
      case "timed_out":
        return isMe ? t("You ran out of time") : t("{name} ran out of time", fields);
      default:
        return "";
    }
  },

  describeResult: ({ winners }) => (winners.length ? t("Five of a suit") : t("The turns ran out")),

  standings: ({ hands, winners }) =>
    hands
      .map((hand, seat) => ({ seat, detail: smallCards(sortBySuit(hand)) }))
      .sort((a, b) => Number(winners.includes(b.seat)) - Number(winners.includes(a.seat))),
};
