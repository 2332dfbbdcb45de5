// A meet's board as a guest sees it.
import { el } from "../ui/dom.js";
import { language, plural, t } from "../ui/language.js";
import { avatar, nameTag } from "../ui/people.js";

/** @param {Pick<Wire.MeetTag, "title" | "format">} meet */
export const titleOf = ({ title, format }) =>
  title || (format === "lesson" ? t("Lesson") : t("Tournament"));

/** @param {number} points */
export const pointsOf = (points) => points.toLocaleString(language(), { maximumFractionDigits: 2 });

/** @param {Wire.Row[]} rows */
export const ranking = (rows) =>
  el(
    "ol",
    "rows",
    ...rows.map(({ place, name, points }) =>
      el(
        "li",
        "",
        el("b", "place", place),
        avatar(name),
        el("div", "grow", nameTag(name)),
        el("b", "points", pointsOf(points)),
      ),
    ),
  );

/** In a lesson, a place is told only to those who are on the board anyway.
 * @param {Wire.BoardPush} board */
export function whereYouStand({ info, you, rows, entered }) {
  if (!you?.round) return [];
  const lesson = info.format === "lesson";
  const placed = you.place && (!lesson || rows.some(({ name }) => name === you.name));
  return [
    lesson
      ? plural("{count} hand solved", "{count} hands solved", you.solved)
      : t("Game {round} of {rounds}", { round: you.round, rounds: info.rounds }),
    ...(placed ? [t("Place {place} of {count}", { place: you.place ?? 0, count: entered })] : []),
  ];
}
