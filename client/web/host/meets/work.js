// One pupil's hands with all that they tried, or one entrant's games.
import { smallCards, tidy } from "../../ui/cards.js";
import { el } from "../../ui/dom.js";
import { minutes, series, t } from "../../ui/language.js";
import { sheet } from "../../ui/sheet.js";
import { powersOver } from "../hall/powers.js";
import { ask } from "../link.js";
import { dotted } from "../parts.js";
import { caveats, explained } from "./words.js";

/** The hand that they are at comes first. @param {Wire.MeetInfo} info @param {string} player */
export async function showWorkSoFar({ meet, roster }, player) {
  const { row } = await ask({ type: "tries", meet, player });
  const powers = powersOver({ player, name: row.name }, roster ? meet : undefined);
  showWork({ ...row, hands: [...row.hands].reverse() }, powers);
}

/** @param {Wire.ReportRow} row @param {Element} [powers] */
export function showWork(row, powers) {
  const parts = [...row.hands.map(hand), ...row.games.map(game)];
  const notes = dotted(...caveats(row));
  const none = !parts.length && el("p", "soft", t("Nothing has been played yet."));
  sheet(row.name, notes && el("p", "soft", notes), powers, ...parts, none).classList.add("work");
}

/** @param {Wire.Hand} hand */
function hand({ round, cards, outcome, seconds, answer, hinted, tries }) {
  const withHint = hinted && outcome === "solved";
  const facts = dotted(seconds && minutes(seconds), hinted && !withHint && t("took a hint"));
  const misses = tries.map(({ text, reason }) =>
    el("li", "", el("bdi", "problem", tidy(text)), " ", el("small", "", faultOf(reason))),
  );
  const hit =
    answer && el("li", "", el("bdi", { "data-outcome": "solved" }, `${tidy(answer)} = 24`));
  return el(
    "section",
    "review",
    el("div", "title", el("h2", "", t("Hand {round}", { round })), smallCards(cards)),
    el("div", "who", explained(withHint ? "hinted" : outcome), el("small", "", facts)),
    el("ol", "", ...misses, hit),
  );
}

/** @param {string} reason */
const faultOf = (reason) =>
  ({
    not_24: t("does not make 24"),
    wrong_cards: t("does not use each card once"),
    divide_by_zero: t("divides by zero"),
  })[reason] ?? t("was not accepted");

/** @param {Wire.Played} game */
const game = ({ round, outcome, opponents }) =>
  el(
    "section",
    "review",
    el("div", "title", el("h2", "", t("Game {round}", { round })), explained(outcome)),
    opponents.length > 0 && el("p", "", t("Against {names}", { names: series(opponents) })),
  );
