// The screens of a meet's report, and of a class's progress from week to week.
import { navigate } from "../../tab.js";
import { button, el, section, setText } from "../../ui/dom.js";
import { formatDate, joinFacts, plural, t } from "../../ui/language.js";
import { hostMeetTitle, legend } from "../meets/marks.js";
import { subPage } from "../widgets.js";
import { downloads, fetchTables } from "./download.js";
import { drawChart, drawTable, shareText } from "./tables.js";

/** @typedef {import("./tables.js").Table} Table */

/** @param {string} meet its id @returns {import("../widgets.js").Screen} */
export function meetReport(meet) {
  const { node, title, facts, tools, content } = subPage();
  async function load() {
    const { info, tables } = await fetchTables({ meet });
    const isLesson = info.format === "lesson";
    const present = tables.pupils.rows.filter(([person]) => !Object(person).detail?.absent).length;
    const players = plural("{count} player", "{count} players", present);
    setText(title, hostMeetTitle(info));
    setText(facts, joinFacts(formatDate(info.opened), players));
    tools.replaceChildren(...downloads({ meet: info.id }, csvChoices(info.format)));
    if (isLesson && info.class && info.status === "over") {
      const address = `/host#/class/${encodeURIComponent(info.class)}`;
      tools.prepend(button(t("The class's progress"), () => navigate(address), { icon: "chart" }));
    }
    content.replaceChildren(...(isLesson ? lessonSections(tables) : [standings(tables.pupils)]));
  }
  return { node, load };
}

/** @param {string} name @returns {import("../widgets.js").Screen} */
export function classProgress(name) {
  const { node, title, facts, tools, content } = subPage();
  async function load() {
    const { lessons, pupils } = (await fetchTables({ class: name })).tables;
    const count = lessons.bars.filter(([, share]) => share).length;
    setText(title, t("Progress of {name}", { name }));
    setText(facts, plural("{count} lesson", "{count} lessons", count));
    tools.replaceChildren(...downloads({ class: name }, csvChoices("progress")));
    const note = t("The share of each lesson's hands that its pupils solved.");
    const chart = drawChart(lessons, note, (date, share) =>
      t("{date}: {share} of the hands solved", { date, share: shareText(share) }),
    );
    content.replaceChildren(
      section(t("The class"), chart),
      tableSection(t("Hands solved by each pupil"), pupils),
    );
  }
  return { node, load };
}

/** @param {import("./tables.js").Tables} tables */
function lessonSections({ pupils, hands }) {
  const pupilsSection = tableSection(t("Pupils"), pupils);
  if (!hands.rows.length) return [pupilsSection];
  const note = t("How many solved each hand, out of those who reached it.");
  const chart = drawChart(hands, note, (round, { detail }) => {
    const [solved, reached] = detail ?? [0, 0];
    return t("Hand {round}: solved by {solved} of {reached}", { round, solved, reached });
  });
  const chartSection = section(t("Which hands were hard"), chart);
  return [chartSection, pupilsSection, tableSection(t("Hands"), hands)];
}

/** @param {Table} table */
function standings(table) {
  const title = t("Standings");
  return section(title, el("div", "stack", drawTable(title, table), legend("tournament")));
}

/** @param {string} title @param {Table} table */
const tableSection = (title, table) => section(title, drawTable(title, table));

/** Return the tables of which a CSV file can hold one, each labelled with what a row is.
 * @param {Wire.MeetInfo["format"] | "progress"} report */
const csvChoices = (report) =>
  ({
    lesson: [
      { value: "pupils", label: t("Pupil") },
      { value: "hands", label: t("Hand") },
      { value: "answers", label: t("Pupil and hand") },
      { value: "tries", label: t("Wrong try") },
    ],
    tournament: [
      { value: "pupils", label: t("Player") },
      { value: "answers", label: t("Player and game") },
    ],
    progress: [
      { value: "pupils", label: t("Pupil") },
      { value: "lessons", label: t("Lesson") },
      { value: "answers", label: t("Pupil and lesson") },
    ],
  })[report];
