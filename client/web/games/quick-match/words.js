// Quick Match in words, and what the other screens show of it.
import { fan, numberOf, smallCards, suitOf } from "../../ui/cards.js";
import { t } from "../../ui/language.js";

/** Black and red take turns, and a suit never changes its place. @param {string} card */
const place = (card) => "SHCD".indexOf(suitOf(card)) * 13 + numberOf(card);

/** @param {string[]} cards */
export const bySuit = (cards) => [...cards].sort((a, b) => place(a) - place(b));

/** @type {import("../types.js").Game<Wire.QuickMatchView, Wire.QuickMatchEvent, Wire.QuickMatchResult>} */
export const quickMatch = {
  emblem: () => fan(["3H", "7H", "9H", "AH", "QH"]),

  told(event, { names, me }, cardName) {
    if (event.type === "reshuffled") return t("The discards are shuffled into a new pile");
    const mine = event.seat === me;
    const card = "card" in event && event.card ? cardName(event.card) : "";
    const fields = { name: names[event.seat] ?? "", card };
    switch (event.type) {
      case "drew":
        if (mine) return t("You drew the {card}", fields);
        return card ? t("{name} drew the {card}", fields) : t("{name} drew", fields);
      case "took":
        return mine ? t("You took the {card}", fields) : t("{name} took the {card}", fields);
      case "discarded":
        return mine
          ? t("You discarded the {card}", fields)
          : t("{name} discarded the {card}", fields);
      case "timed_out":
        return mine ? t("You ran out of time") : t("{name} ran out of time", fields);
      default:
        return "";
    }
  },

  reason: ({ winners }) => (winners.length ? t("Five of a suit") : t("The turns ran out")),

  standings: ({ hands, winners }) =>
    hands
      .map((hand, seat) => ({ seat, shown: smallCards(bySuit(hand)) }))
      .sort((a, b) => Number(winners.includes(b.seat)) - Number(winners.includes(a.seat))),
};
