// The players at the table: their seats, what they say as a picture, and a hand's score sheet.
import { el, icon } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { absenceLabel, avatar, nameTag } from "../../ui/players.js";
import { leftOnTable, scoreRows } from "./game.js";
import { rankSign, smallZone, suitSign } from "./zones.js";

/** @import {Seating} from "../index.js" */
/** @import {Frame} from "./pacing.js" */

/** Each seat has a colour of its own, for players who cannot read names.
 * @param {Seating} seating @param {number} seat */
export function seatAvatar({ names, seats }, seat) {
  const picture = avatar(names[seat] ?? "", seats[seat]?.bot);
  picture.className = `avatar tint${seat}`;
  return picture;
}

/** @param {Seating} seating @param {number} seat */
export const playerTag = (seating, seat) =>
  el(
    "span",
    "inline player",
    seatAvatar(seating, seat),
    nameTag(seat === seating.me ? t("You") : (seating.names[seat] ?? "")),
  );

/** @param {Wire.Words} words */
export const signOf = ({ rank, suit }) => (rank ? rankSign(rank) : suit ? suitSign(suit) : null);

/**
 * @param {Seating} seating @param {Frame} frame @param {number} seat
 * @param {Wire.TableZone[]} zones those that are drawn at seats
 */
export function drawSeat(seating, { still, table, said }, seat, zones) {
  const pictured = said.filter(({ rank, suit }) => rank ?? suit);
  const line = pictured.filter((each) => each.seat === seat).at(-1);
  const isAsked = still !== table && pictured.some(({ other }) => other === seat);
  const hasScores = still.heading || still.scores.some(Boolean);
  const away = absenceLabel(seating.seats[seat]);
  const own = zones.filter((zone) => zone.seat === seat && zone.count);
  const tag = playerTag(seating, seat);
  if (hasScores) {
    tag.append(el("b", "score", el("span", "visually-hidden", t("Score")), still.scores[seat]));
  }
  return el(
    "li",
    {
      class: `seat ${isAsked ? "asked" : ""}`,
      "data-seat": seat,
      "aria-current": still === table && table.waiting.includes(seat),
    },
    tag,
    el("div", "holdings", ...own.map((zone) => smallZone(zone, true))),
    away && el("small", "absence", away),
    line &&
      el(
        "span",
        { class: "speech", "aria-hidden": true },
        signOf(line),
        ...(line.other === undefined ? [] : [icon("next"), seatAvatar(seating, line.other)]),
      ),
  );
}

/** @param {Seating} seating @param {Frame} frame */
export function scoreSheet(seating, { still, table }) {
  const rows = scoreRows(still, table.low_wins).map(({ seat, detail }) =>
    el("li", "", el("div", "grow", playerTag(seating, seat)), detail),
  );
  return el(
    "section",
    { class: "sheet", tabindex: 0, "aria-label": t("Scores") },
    el("h2", "", still.heading),
    el("ol", "rows", ...rows),
    leftOnTable(still),
  );
}

/** @param {Seating} seating @param {Wire.Still} still */
export const scoresInWords = ({ names }, { scores }) =>
  `${t("Scores")}: ${scores.map((score, seat) => `${names[seat]} ${score}`).join(", ")}`;
