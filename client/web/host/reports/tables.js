// Draws the tables that the hall makes in classroom/. Nothing is worked out here.
import { navigate } from "../../tab.js";
import { prettify, smallCards } from "../../ui/cards.js";
import { button, el } from "../../ui/dom.js";
import {
  formatDate,
  formatDuration,
  formatPoints,
  joinFacts,
  plural,
  t,
} from "../../ui/language.js";
import { nameTag } from "../../ui/players.js";
import { caveats, outcomeMark, showWork } from "../meets/marks.js";
import { chart, formatPercent, meter, table } from "../widgets.js";

/**
 * A share has its part and its whole, or else only a percentage.
 * A rate has the hands solved and finished. A pupil has a remark.
 * @typedef {{kind: "share", value: number, detail: [number, number] | null}} Share
 * @typedef {{kind: "hand", value: number, detail: number}} Hand its round, and its level
 * @typedef {{kind: "lesson", detail: Wire.MeetInfo}} Lesson
 * @typedef {string | number | null | Share | Hand | Lesson
 *   | {kind: "rate", value: number, detail: [number, number]}
 *   | {kind: "change", detail: [points: number, margin: number, hands: number]}
 *   | {kind: "pupil" | "heading", value: string, detail: string}
 *   | {kind: "seconds", value: number}
 *   | {kind: "cards" | "arithmetic", value: string}
 *   | {kind: "person", value: string, detail: Wire.ReportRow}
 *   | {kind: "outcomes", detail: string[]}
 *   | {kind: "absent"}} Cell
 * @typedef {[label: number | Hand | Lesson, ...shares: (Share | null)[]]} Bar
 * @typedef {(row: Wire.ReportRow) => void} ShowPerson
 * @typedef {{columns: Cell[], rows: Cell[][], bars: Bar[], note: string}} Table
 * @typedef {Record<"pupils" | "hands" | "lessons" | "advice" | "stars" | "skills", Table>} Tables
 *   a report has only some of them
 */

/** @param {string} label @param {Table} table @param {ShowPerson} onPerson */
export function drawTable(label, { columns, rows }, onPerson = showWork) {
  const draw = (/** @type {Cell} */ cell) => drawCell(cell, onPerson);
  const node = table(
    label,
    columns.map(draw),
    rows.map((row) => row.map(draw)),
  );
  node.classList.add("report");
  return node;
}

/** Draw the hands of one level, or those of a lesson without levels.
 * @param {Table} table @param {number} [level] */
export function drawHandsChart({ bars }, level) {
  const columns = bars.flatMap(([hand, share]) => {
    if (!share || Object(hand).detail !== level) return [];
    const [round, [solved, tried]] = [barLabel(hand), share.detail ?? [0, 0]];
    const description = t("Hand {round}: solved by {solved} of {reached}", {
      round,
      solved,
      reached: tried,
    });
    return { label: round, value: shareText(share), description, share: fraction(share) };
  });
  const note = t("How many solved each hand, out of those who tried it.");
  return columns.length > 0 && el("div", "panel stack", chart(columns), el("p", "muted", note));
}

/** @param {Bar[0]} cell */
export function barLabel(cell) {
  if (typeof cell === "number") return cell;
  return cell.kind === "hand" ? cell.value : lessonDay(cell);
}

/** @param {Cell} cell @param {ShowPerson} onPerson @returns {import("../../ui/dom.js").Child} */
function drawCell(cell, onPerson) {
  if (typeof cell === "number") return formatPoints(cell);
  if (cell === null || typeof cell === "string") return cell;
  switch (cell.kind) {
    case "share":
      return el("span", "inline", meter(fraction(cell)), shareText(cell));
    case "rate": {
      const text = t("{share}% of {hands}", { share: cell.value, hands: cell.detail[1] });
      return el("span", "rate", text, meter(cell.value / 100));
    }
    case "change": {
      const [points, margin, hands] = cell.detail;
      const text = `${points > 0 ? "+" : ""}${points} ±${margin}`;
      return el(
        "span",
        "rate",
        text,
        el("small", "", plural("{count} hand", "{count} hands", hands)),
      );
    }
    case "pupil":
      return el("span", "row", nameTag(cell.value), el("small", "", cell.detail));
    case "hand":
      return cell.value;
    case "heading":
      return cell.detail;
    case "seconds":
      return formatDuration(cell.value);
    case "cards":
      return smallCards(cell.value.split(" "));
    case "arithmetic":
      return prettify(cell.value);
    case "person":
      return person(cell.value, cell.detail, onPerson);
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
 * @param {string} name @param {Wire.ReportRow} row @param {ShowPerson} onPerson */
function person(name, row, onPerson) {
  const node = row.absent ? el("span", "row") : button("", () => onPerson(row), { look: "row" });
  const notes = row.absent ? t("absent") : joinFacts(...caveats(row));
  node.append(nameTag(name), el("small", "", notes));
  return node;
}

/** @param {Share} share */
const fraction = ({ value, detail }) => (detail ? detail[0] / detail[1] : value / 100);

/** @param {Share} share */
const shareText = (share) => share.detail?.join("/") ?? formatPercent(fraction(share));

/** @param {Lesson} lesson */
const lessonDay = ({ detail }) => formatDate(detail.opened, { day: "numeric", month: "short" });
