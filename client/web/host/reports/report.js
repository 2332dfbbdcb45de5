// A meet's report: the marks of each pupil, and which hands the class found hard.
import { askPages } from "../../net/connection.js";
import { navigate } from "../../tab.js";
import { prettify, smallCards } from "../../ui/cards.js";
import { button, el, section, setText } from "../../ui/dom.js";
import {
  formatDate,
  formatDuration,
  formatPoints,
  joinFacts,
  plural,
  t,
} from "../../ui/language.js";
import { nameTag } from "../../ui/players.js";
import { caveats, hostMeetTitle, legend, outcomeMark, showWork } from "../meets/marks.js";
import { byName, chart, meter, subPage, table } from "../widgets.js";
import { downloads } from "./download.js";

/** @param {string} meet its id @returns {import("../widgets.js").Screen} */
export function meetReport(meet) {
  const { node, title, facts, tools, content } = subPage();
  async function load() {
    const pages = await askPages({ type: "report", meet });
    const { info, hands } = pages[0].report;
    const rows = pages.flatMap((page) => page.report.rows);
    const lesson = info.format === "lesson";
    const came = rows.filter(({ absent }) => !absent).length;
    setText(title, hostMeetTitle(info));
    setText(
      facts,
      joinFacts(formatDate(info.opened), plural("{count} player", "{count} players", came)),
    );
    const address = `/host#/class/${encodeURIComponent(info.class ?? "")}`;
    tools.replaceChildren(...downloads({ meet: info.id }, tablesOf(lesson)));
    if (lesson && info.class && info.status === "over") {
      tools.prepend(button(t("The class's progress"), () => navigate(address), { icon: "chart" }));
    }
    const ofHands = hands.length
      ? [handsChart(hands), pupils(rows, info), handsTable(hands)]
      : [pupils(rows, info)];
    content.replaceChildren(...(lesson ? ofHands : [entrants(rows)]));
  }
  return { node, load };
}

/** @param {boolean} lesson @returns {Parameters<typeof downloads>[1]} */
const tablesOf = (lesson) =>
  lesson
    ? [
        { value: "pupils", label: t("Pupil") },
        { value: "hands", label: t("Hand") },
        { value: "answers", label: t("Pupil and hand") },
        { value: "tries", label: t("Wrong try") },
      ]
    : [
        { value: "pupils", label: t("Player") },
        { value: "answers", label: t("Player and game") },
      ];

/** @param {Wire.HandMarks[]} hands */
function handsChart(hands) {
  const columns = hands.map(({ round, reached, solved }) => ({
    label: round,
    value: `${solved}/${reached}`,
    description: t("Hand {round}: solved by {solved} of {reached}", { round, solved, reached }),
    share: solved / reached,
  }));
  const note = el("p", "muted", t("How many solved each hand, out of those who reached it."));
  return section(t("Which hands were hard"), el("div", "panel stack", chart(columns), note));
}

/** @param {Wire.ReportRow} row */
function who(row) {
  const notes = el("small", "", row.absent ? t("absent") : joinFacts(...caveats(row)));
  const node = row.absent ? el("span", "row") : button("", () => showWork(row), { look: "row" });
  node.append(nameTag(row.name), notes);
  return node;
}

/** A class that works together cannot solve hands that the teacher never came to.
 * @param {{info: Wire.MeetInfo, rows: {finished: number}[]}} lesson */
export const handsOf = ({ info, rows }) =>
  info.pace === "together" ? Math.max(...rows.map(({ finished }) => finished)) : info.rounds;

/** @param {Wire.ReportRow[]} rows @param {Wire.MeetInfo} info */
function pupils(rows, info) {
  const rounds = handsOf({ info, rows });
  const heads = [
    t("Name"),
    t("Hands solved"),
    t("Wrong tries"),
    t("Hints"),
    t("Time"),
    t("Points"),
  ];
  const lines = [...rows].sort(byName).map((row) => {
    const solved = el("span", "inline", meter(row.solved / rounds), `${row.solved}/${rounds}`);
    const marks = [
      solved,
      row.wrong,
      row.hints,
      formatDuration(row.seconds),
      formatPoints(row.points),
    ];
    return [who(row), ...marks.map((cell) => !row.absent && cell)];
  });
  return section(t("Pupils"), table(t("Pupils"), heads, lines));
}

/** @param {Wire.HandMarks[]} hands */
function handsTable(hands) {
  const heads = [
    t("Hand"),
    t("A solution"),
    t("Solved by"),
    t("Wrong tries"),
    t("Hints"),
    t("Median time"),
  ];
  const lines = hands.map(({ round, cards, solution, reached, solved, hinted, wrong, seconds }) => [
    el("span", "inline", el("span", "place", round), smallCards(cards)),
    prettify(solution),
    `${solved}/${reached}`,
    wrong,
    hinted,
    seconds !== null && formatDuration(seconds),
  ]);
  return section(t("Hands"), table(t("Hands"), heads, lines));
}

/** @param {Wire.ReportRow[]} rows */
function entrants(rows) {
  const heads = [t("Name"), t("Place"), t("Points"), t("Games"), t("Opponents' points")];
  const most = Math.max(...rows.map(({ points }) => points));
  const ranked = [...rows].sort(
    (one, other) => (one.place ?? rows.length) - (other.place ?? rows.length),
  );
  const lines = ranked.map((row) => {
    const points = el("span", "inline", meter(row.points / most), formatPoints(row.points));
    const games = el("span", "outcomes", ...row.games.map(({ outcome }) => outcomeMark(outcome)));
    const marks = [row.place, points, games, formatPoints(row.opposition)];
    return [who(row), ...marks.map((cell) => !row.absent && cell)];
  });
  return section(
    t("Standings"),
    el("div", "stack", table(t("Standings"), heads, lines), legend("tournament")),
  );
}
