// A meet's report: the marks of each pupil, and which hands the class found hard.
import { pointsOf } from "../../meets/standings.js";
import { go } from "../../net/tab.js";
import { smallCards, tidy } from "../../ui/cards.js";
import { button, el, write } from "../../ui/dom.js";
import { minutes, plural, t } from "../../ui/language.js";
import { nameTag } from "../../ui/people.js";
import { askPages } from "../link.js";
import { caveats, legend, mark, titleOf } from "../meets/words.js";
import { showWork } from "../meets/work.js";
import { byName, chart, dated, dotted, frame, meter, section, table } from "../parts.js";
import { downloads } from "./download.js";

/** @param {string} meet its id @returns {import("../parts.js").Screen} */
export function meetReport(meet) {
  const { node, title, facts, tools, content } = frame();
  async function load() {
    const pages = await askPages(
      (offset) => ({ type: "report", meet, offset }),
      (reply) => [reply.report],
    );
    if (!pages[0]) return;
    const { info, hands } = pages[0];
    const rows = pages.flatMap((page) => page.rows);
    const lesson = info.format === "lesson";
    const came = rows.filter(({ absent }) => !absent).length;
    write(title, titleOf(info));
    write(facts, dotted(dated(info.opened), plural("{count} player", "{count} players", came)));
    const address = `/host#/class/${encodeURIComponent(info.class ?? "")}`;
    tools.replaceChildren(...downloads({ meet: info.id }, tablesOf(lesson)));
    if (lesson && info.class && info.status === "over") {
      tools.prepend(button(t("The class's progress"), () => go(address), { icon: "chart" }));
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
    said: t("Hand {round}: solved by {solved} of {reached}", { round, solved, reached }),
    share: solved / reached,
  }));
  const note = el("p", "soft", t("How many solved each hand, out of those who reached it."));
  return section(t("Which hands were hard"), el("div", "panel stack", chart(columns), note));
}

/** @param {Wire.ReportRow} row */
function who(row) {
  const notes = el("small", "", row.absent ? t("absent") : dotted(...caveats(row)));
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
    const solved = el("span", "who", meter(row.solved / rounds), `${row.solved}/${rounds}`);
    const marks = [solved, row.wrong, row.hints, minutes(row.seconds), pointsOf(row.points)];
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
    el("span", "who", el("span", "place", round), smallCards(cards)),
    tidy(solution),
    `${solved}/${reached}`,
    wrong,
    hinted,
    seconds !== null && minutes(seconds),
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
    const points = el("span", "who", meter(row.points / most), pointsOf(row.points));
    const games = el("span", "outcomes", ...row.games.map(({ outcome }) => mark(outcome)));
    const marks = [row.place, points, games, pointsOf(row.opposition)];
    return [who(row), ...marks.map((cell) => !row.absent && cell)];
  });
  return section(
    t("Standings"),
    el("div", "stack", table(t("Standings"), heads, lines), legend("tournament")),
  );
}
