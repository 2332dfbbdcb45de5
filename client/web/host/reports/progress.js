// The screen of a class's progress: what to do next, a chart of the term, and each pupil's figures.
import { button, el, section, setText, svg } from "../../ui/dom.js";
import { plural, t } from "../../ui/language.js";
import { showClass } from "../classes/page.js";
import { formatPercent, subPage } from "../widgets.js";
import { downloads, fetchTables } from "./download.js";
import { barLabel, drawTable } from "./tables.js";

/** @typedef {import("./tables.js").Table} Table */

const MAX_MARKERS = 14;
const MAX_DATES = 4;

/** @param {string} name @returns {import("../widgets.js").Screen} */
export function classProgress(name) {
  const { node, title, facts, tools, content } = subPage();
  async function load() {
    const { advice, stars, skills, lessons, pupils } = (await fetchTables({ class: name })).tables;
    setText(title, t("Progress of {name}", { name }));
    setText(facts, plural("{count} lesson", "{count} lessons", lessons.rows.length));
    tools.replaceChildren(
      button(t("Pupils and levels"), () => showClass(name)),
      ...downloads({ class: name }, csvChoices()),
    );
    content.replaceChildren(
      section(t("What to do next"), el("ul", "panel next-steps", ...advice.rows.map(adviceItem))),
      section(t("The class, by the stars of the hands"), classChart(lessons)),
      notedTable(t("Each pupil, by stars"), stars),
      notedTable(t("Each pupil, by what a hand needs"), skills),
      notedTable(t("Hands solved in the latest lessons"), pupils),
    );
  }
  return { node, load };
}

/** @param {import("./tables.js").Cell[]} row */
const adviceItem = ([finding, tip]) =>
  el("li", "", el("p", "", String(finding)), el("p", "muted", String(tip)));

/** @param {string} title @param {Table} table */
const notedTable = (title, table) =>
  section(
    title,
    el("div", "stack", el("p", "muted", table.note), el("div", "figures", drawTable(title, table))),
  );

/** The lines differ in their dashes and their markers. A screen reader gets the table instead.
 * @param {Table} table */
function classChart(table) {
  const { bars } = table;
  const grid = [0, 50, 100].flatMap((percent) => {
    const y = `${100 - percent}%`;
    const label = svg("text", { class: "axis", dx: -14, y }, formatPercent(percent / 100));
    return [svg("line", { class: "grid", x2: "100%", y1: y, y2: y }), label];
  });
  const dates = bars.flatMap(([lesson], index) => {
    const place = { x: across(index, bars.length), y: "100%", dy: 24 };
    return isSampled(index, bars.length, MAX_DATES) ? svg("text", place, barLabel(lesson)) : [];
  });
  const lines = [3, 2, 1].map((stars) => chartLine(bars, stars));
  const description = t("A chart of the share of hands solved in each lesson. Its figures follow.");
  const figures = t("The chart's figures");
  return el(
    "div",
    "panel stack",
    el(
      "div",
      "plot",
      svg("svg", { role: "img", "aria-label": description }, ...grid, ...dates, ...lines),
    ),
    el(
      "p",
      "muted",
      t("The share solved without a hint. The number on a line is its hands' stars."),
    ),
    el("details", "", el("summary", "", figures), drawTable(figures, table)),
  );
}

/** @param {Table["bars"]} bars @param {number} stars */
function chartLine(bars, stars) {
  const points = bars.flatMap(([, ...rates], index) => {
    const rate = rates[stars - 1];
    return rate ? { x: across(index, bars.length), y: `${100 - rate.value}%` } : [];
  });
  const segments = points.map(({ x, y }, index) => {
    const before = points[index - 1];
    return before && svg("line", { x1: before.x, y1: before.y, x2: x, y2: y });
  });
  const markers = points
    .filter((_, index) => isSampled(index, points.length, MAX_MARKERS))
    .flatMap(({ x, y }) => [svg("circle", { cx: x, cy: y, r: 9 }), svg("text", { x, y }, stars)]);
  return svg("g", { "data-stars": stars }, ...segments, ...markers);
}

/** @param {number} index @param {number} count */
const across = (index, count) => `${count > 1 ? (100 * index) / (count - 1) : 50}%`;

/** Pick at most `most` of `count` at equal distances, with the last among them.
 * @param {number} index @param {number} count @param {number} most */
const isSampled = (index, count, most) => (count - 1 - index) % Math.ceil(count / most) === 0;

const csvChoices = () => [
  { value: "stars", label: t("Pupil, by stars") },
  { value: "skills", label: t("Pupil, by what a hand needs") },
  { value: "pupils", label: t("Pupil, by lesson") },
  { value: "lessons", label: t("Lesson") },
  { value: "answers", label: t("Pupil and lesson") },
];
