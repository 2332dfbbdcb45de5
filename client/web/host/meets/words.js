// A meet in words, and the marks of its hands and games.
import { titleOf as plainTitleOf } from "../../meets/standings.js";
import { el, icon } from "../../ui/dom.js";
import { t } from "../../ui/language.js";

/** @typedef {Omit<Wire.BoardPush, "type">} Board */

const LEGENDS = {
  lesson: ["solved", "hinted", "passed", "timed_out", "away"],
  tournament: ["won", "tied", "lost", "bye", "away"],
};
const ICONS = {
  solved: "tick",
  hinted: "hint",
  passed: "flag",
  timed_out: "past",
  away: "dash",
  working: "dots",
  unfinished: "dots",
  won: "cup",
  tied: "equal",
  lost: "close",
  bye: "pause",
};

/** @param {Wire.MeetInfo} info */
export const titleOf = (info) =>
  info.class && !info.title ? t("Lesson for {name}", { name: info.class }) : plainTitleOf(info);

/** @param {Wire.MeetInfo["status"]} status */
export const statusOf = (status) =>
  ({
    waiting: t("Not started"),
    running: t("Under way"),
    paused: t("Paused"),
    over: t("Finished"),
  })[status];

/** The hand or game that all are at, if there is one. @param {Board} board */
export function roundOf({ round, status, info: { rounds, format } }) {
  if (!round || status === "over") return "";
  if (format === "lesson") return t("Hand {round} of {rounds}", { round, rounds });
  return t("Game {round} of {rounds}", { round, rounds });
}

/** @param {string} outcome @returns {string} */
const outcomeOf = (outcome) =>
  ({
    solved: t("Solved"),
    hinted: t("Solved with a hint"),
    passed: t("Gave up"),
    timed_out: t("Out of time"),
    away: t("Away"),
    working: t("Working"),
    unfinished: t("Not finished"),
    won: t("Won"),
    tied: t("Tied"),
    lost: t("Lost"),
    bye: t("Bye (no opponent)"),
  })[outcome] ?? outcome;

/** Told apart by its drawing as well as by its colour. @param {string} outcome */
export function mark(outcome) {
  const label = outcomeOf(outcome);
  const attributes = { class: "mark", "data-outcome": outcome, role: "img", "aria-label": label };
  return el("span", { ...attributes, title: label }, icon(Object(ICONS)[outcome] ?? "dash"));
}

/** A mark with its meaning beside it. @param {string} outcome */
export function explained(outcome) {
  const drawn = mark(outcome);
  drawn.setAttribute("aria-hidden", "true");
  return el("span", "who", drawn, outcomeOf(outcome));
}

/** @param {Wire.MeetInfo["format"]} format */
export const legend = (format) => el("div", "legend", ...LEGENDS[format].map(explained));

/** What a teacher should know before trusting someone's marks.
 * @param {{bot?: boolean, late?: boolean, uncounted?: boolean}} row */
export const caveats = ({ bot, late, uncounted }) => [
  bot && t("bot"),
  late && t("came late"),
  uncounted && t("hints not counted"),
];
