// A meet's ranking and podium, for a member's screen and for the projector.
import { el, icon } from "../ui/dom.js";
import { formatPoints, t } from "../ui/language.js";
import { avatar, nameTag } from "../ui/players.js";

const PODIUM_PLACES = 3;

/** Someone who is banned, or has finished no game, has no place. @param {Wire.Standing} row */
export const placeLabel = ({ place }) => String(place ?? "–");

/** Return whether a row's place depends on its opponents' points.
 * @param {Wire.Standing} row @param {Wire.Standing[]} rows */
const isTied = (row, rows) =>
  row.opposition !== undefined &&
  rows.filter(({ place, points }) => row.place && place && points === row.points).length > 1;

/** @param {Wire.Standing} row */
export const oppositionLabel = ({ opposition = 0 }) =>
  t("Opponents' points: {points}", { points: formatPoints(opposition) });

export const tieRule = () =>
  el(
    "p",
    "tie-rule",
    t(
      "Equal points are ordered by the opponents' average points. Still equal, they share a place.",
    ),
  );

/** Return the rule for ties, if these rows have one. @param {Wire.Standing[]} rows */
export const tieRuleFor = (rows) => rows.some((row) => isTied(row, rows)) && tieRule();

/** @param {Wire.Standing[]} shown @param {Wire.Standing[]} all with which those may be tied */
export const rankingRows = (shown, all = shown) =>
  shown.map((row) =>
    el(
      "li",
      "",
      el("b", "place", placeLabel(row)),
      avatar(row.name),
      el(
        "div",
        "grow",
        nameTag(row.name),
        isTied(row, all) && el("small", "", oppositionLabel(row)),
      ),
      el("b", "points", formatPoints(row.points)),
    ),
  );

/** @param {Wire.Standing} row */
export const isOnPodium = ({ place }) => place !== null && place <= PODIUM_PLACES;

/** Those who share a place stand on one step. @param {Wire.Standing[]} rows */
export function podium(rows) {
  const steps = rows
    .filter((row, index) => isOnPodium(row) && row.place !== rows[index - 1]?.place)
    .map((first) => {
      const sharers = rows.filter(({ place }) => place === first.place);
      const step = el(
        "div",
        "step",
        el("b", "", first.place),
        el("span", "", t("Points: {points}", { points: formatPoints(first.points) })),
        isTied(first, rows) && el("span", "", oppositionLabel(first)),
      );
      return el(
        "li",
        { "data-place": placeLabel(first) },
        first.place === 1 && icon("cup"),
        el(
          "div",
          "sharers",
          ...sharers.map(({ name }) => el("p", "", avatar(name), nameTag(name))),
        ),
        step,
      );
    });
  return el("ol", "podium", ...steps);
}
