// 24 Points outside its table: its events and result in words.
import { prettify, smallCards } from "../../ui/cards.js";
import { el } from "../../ui/dom.js";
import { formatList, t } from "../../ui/language.js";

/** @param {Wire.TwentyFourLastRound} last @param {import("../index.js").Seating} seating */
export function scorerText({ seat, points }, { names, me }) {
  if (seat === null) return t("The house takes {points}", { points });
  if (seat === me) return t("You take {points}!", { points });
  return t("{name} takes {points}", { name: names[seat] ?? "", points });
}

/** @param {Wire.TwentyFourLastRound} last */
export const solutionText = ({ solution }) =>
  solution ? `${prettify(solution)} = 24` : t("These cards cannot make 24");

/** @type {import("../index.js").Words<Wire.TwentyFourView, Wire.TwentyFourEvent, Wire.TwentyFourResult>} */
export const words = {
  title: ({ round, rounds }) => (round ? t("Round {round} of {rounds}", { round, rounds }) : ""),

  describeEvent(event, seating, nameCard) {
    if (event.type === "dealt")
      return t("Dealt {cards}", { cards: formatList(event.cards.map(nameCard)) });
    if (event.type === "round_over") {
      return t("{who}: {how}", { who: scorerText(event, seating), how: solutionText(event) });
    }
    const isMe = event.seat === seating.me;
    const fields = { name: seating.names[event.seat] ?? "" };
    switch (event.type) {
      case "timed_out":
        return isMe ? t("You ran out of time") : t("{name} ran out of time", fields);
      case "passed":
        if (event.away) return t("A stand-in passed for {name}", fields);
        return isMe ? t("You gave up") : t("{name} gave up", fields);
      default:
        return "";
    }
  },

  describeResult({ reason, winners, scores }) {
    if (reason === "house") return t("The house scored more");
    if (reason === "tie") return t("A tie with the house");
    if (!scores.some(Boolean)) return t("Nobody solved a hand");
    return t("With {points} points", { points: scores[winners[0] ?? 0] ?? 0 });
  },

  ending: ({ last }) =>
    last && el("div", "ending", smallCards(last.cards), el("p", "", solutionText(last))),

  standings: ({ scores, house }) =>
    [...scores.map((points, seat) => ({ seat, points })), { seat: null, points: house }]
      .sort((a, b) => b.points - a.points)
      .map(({ seat, points }) => ({ seat, detail: el("b", "points", points) })),
};
