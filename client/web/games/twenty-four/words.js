// 24 Points in words, and what the other screens show of it.
import { fan, tidy } from "../../ui/cards.js";
import { el } from "../../ui/dom.js";
import { series, t } from "../../ui/language.js";

/** @param {Wire.TwentyFourLastRound} last @param {import("../types.js").Company} company */
export function whoScored({ seat, points }, { names, me }) {
  if (seat === null) return t("The house takes {points}", { points });
  if (seat === me) return t("You take {points}!", { points });
  return t("{name} takes {points}", { name: names[seat] ?? "", points });
}

/** @param {Wire.TwentyFourLastRound} last */
export const howScored = ({ solution }) =>
  solution ? `${tidy(solution)} = 24` : t("These cards cannot make 24");

/** @type {import("../types.js").Game<Wire.TwentyFourView, Wire.TwentyFourEvent, Wire.TwentyFourResult>} */
export const twentyFour = {
  emblem: () => fan(["AD", "2S", "3H", "4C"]),
  title: ({ round, rounds }) => (round ? t("Round {round} of {rounds}", { round, rounds }) : ""),

  told(event, company, cardName) {
    if (event.type === "dealt")
      return t("Dealt {cards}", { cards: series(event.cards.map(cardName)) });
    if (event.type === "round_over") {
      return t("{who}: {how}", { who: whoScored(event, company), how: howScored(event) });
    }
    const mine = event.seat === company.me;
    const fields = { name: company.names[event.seat] ?? "" };
    switch (event.type) {
      case "timed_out":
        return mine ? t("You ran out of time") : t("{name} ran out of time", fields);
      case "passed":
        if (event.away) return t("A stand-in passed for {name}", fields);
        return mine ? t("You gave up") : t("{name} gave up", fields);
      default:
        return "";
    }
  },

  reason({ reason, winners, scores }) {
    if (reason === "house") return t("The house scored more");
    if (reason === "tie") return t("A tie with the house");
    return t("With {points} points", { points: scores[winners[0] ?? 0] ?? 0 });
  },

  standings: ({ scores, house }) =>
    [...scores.map((points, seat) => ({ seat, points })), { seat: null, points: house }]
      .sort((a, b) => b.points - a.points)
      .map(({ seat, points }) => ({ seat, shown: el("b", "points", points) })),
};
