// Draws the tables that the hall makes in classroom/reports.py. Nothing is worked out here.
import { navigate } from "../../tab.js";
import { prettify, smallCards } from "../../ui/cards.js";
import { button, el } from "../../ui/dom.js";
import { formatDate, formatDuration, formatPoints, joinFacts, t } from "../../ui/language.js";
import { nameTag } from "../../ui/players.js";
import { caveats, outcomeMark, showWork } from "../meets/marks.js";
import { chart, formatPercent, meter, table } from "../widgets.js";

/**
 * A share has its part and its whole, or else only a percentage.
 * @typedef {{kind: "share", value: number, detail: [number, number] | null}} Share
 * @typedef {{kind: "lesson", detail: Wire.MeetInfo}} Lesson
 * @typedef {string | number | null | Share | Lesson
 *   | {kind: "seconds", value: number}
 *   | {kind: "cards" | "arithmetic", value: string}
 *   | {kind: "person", value: string, detail: Wire.ReportRow | null}
 *   | {kind: "outcomes", detail: string[]}
 *   | {kind: "absent"}} Cell
 * @typedef {[label: number | Lesson, share: Share | null]} Bar
 * @typedef {{columns: Cell[], rows: Cell[][], bars: Bar[]}} Table
 * @typedef {Record<"pupils" | "hands" | "lessons", Table>} Tables a report has only some of them
 */

/** @param {string} label @param {Table} table */
export function drawTable(label, { columns, rows }) {
  const cells = rows.map((row) => row.map(drawCell));
  const node = table(label, columns.map(drawCell), cells);
  node.classList.add("report");
  return node;
}

/** @param {Table} table @param {string} note
 * @param {(label: string | number, share: Share) => string} describe for a screen reader */
export function drawChart({ bars }, note, describe) {
  const columns = bars.flatMap(([cell, share]) => {
    if (!share) return [];
    const label = typeof cell === "number" ? cell : lessonDay(cell);
    const description = describe(label, share);
    return { label, value: shareText(share), description, share: fraction(share) };
  });
  return el("div", "panel stack", chart(columns), el("p", "muted", note));
}

/** @param {Cell} cell @returns {import("../../ui/dom.js").Child} */
function drawCell(cell) {
  if (typeof cell === "number") return formatPoints(cell);
  if (cell === null || typeof cell === "string") return cell;
  switch (cell.kind) {
    case "share":
      return el("span", "inline", meter(fraction(cell)), shareText(cell));
    case "seconds":
      return formatDuration(cell.value);
    case "cards":
      return smallCards(cell.value.split(" "));
    case "arithmetic":
      return prettify(cell.value);
    case "person":
      return person(cell.value, cell.detail);
    case "lesson": {
      const showReport = () => navigate(`/host#/report/${cell.detail.id}`);
      return button(lessonDay(cell), showReport, { look: "link" });
    }
    case "outcomes":
      return el("span", "outcomes", ...cell.detail.map(outcomeMark));
    case "absent":
      return el("small", "", t("absent"));
  }
}

/** Pressing the name of someone who was there shows their work.
 * @param {string} name @param {Wire.ReportRow | null} row */
function person(name, row) {
  if (!row) return el("span", "row", nameTag(name));
  const node = row.absent ? el("span", "row") : button("", () => showWork(row), { look: "row" });
  const notes = row.absent ? t("absent") : joinFacts(...caveats(row));
  node.append(nameTag(name), el("small", "", notes));
  return node;
}

/** @param {Share} share */
const fraction = ({ value, detail }) => (detail ? detail[0] / detail[1] : value / 100);

/** @param {Share} share */
export const shareText = (share) => share.detail?.join("/") ?? formatPercent(fraction(share));

/** @param {Lesson} lesson */
const lessonDay = ({ detail }) => formatDate(detail.opened, { day: "numeric", month: "short" });
