// A class's progress from week to week: as a whole, and pupil by pupil.
import { askPages } from "../../net/connection.js";
import { navigate } from "../../tab.js";
import { button, el, section, setText } from "../../ui/dom.js";
import { formatDate, plural, t } from "../../ui/language.js";
import { nameTag } from "../../ui/players.js";
import { byName, chart, formatPercent, meter, subPage, table } from "../widgets.js";
import { downloads } from "./download.js";
import { handsOf } from "./report.js";

/** @param {string} name @returns {import("../widgets.js").Screen} */
export function classProgress(name) {
  const { node, title, facts, tools, content } = subPage();
  /** @type {Parameters<typeof downloads>[1]} */
  const tables = [
    { value: "pupils", label: t("Pupil") },
    { value: "lessons", label: t("Lesson") },
    { value: "answers", label: t("Pupil and lesson") },
  ];
  async function load() {
    const pages = await askPages({ type: "progress", class: name });
    const latestFirst = pages.flatMap((page) => page.lessons);
    const lessons = latestFirst.reverse().filter(({ rows }) => rows.some((row) => row.finished));
    setText(title, t("Progress of {name}", { name }));
    setText(facts, plural("{count} lesson", "{count} lessons", lessons.length));
    tools.replaceChildren(...downloads({ class: name }, tables));
    content.replaceChildren(asAWhole(lessons), pupilByPupil(lessons));
  }
  return { node, load };
}

/** @param {Wire.MeetInfo} info */
const dayOf = ({ opened }) => formatDate(opened, { day: "numeric", month: "short" });

/** @param {Wire.Lesson[]} lessons */
function asAWhole(lessons) {
  const columns = lessons.map(({ info, rows }) => {
    const came = rows.filter(({ absent }) => !absent);
    const solved = came.reduce((sum, row) => sum + row.solved, 0);
    const share = solved / (came.length * handsOf({ info, rows })) || 0;
    const [label, value] = [dayOf(info), formatPercent(share)];
    const description = t("{date}: {share} of the hands solved", { date: label, share: value });
    return { label, value, description, share };
  });
  const note = el("p", "muted", t("The share of each lesson's hands that its pupils solved."));
  return section(t("The class"), el("div", "panel stack", chart(columns), note));
}

/** @param {Wire.Lesson[]} lessons */
function pupilByPupil(lessons) {
  const pupils = new Map(lessons.flatMap(({ rows }) => rows.map((row) => [row.pupil, row])));
  const heads = lessons.map(({ info }) =>
    button(dayOf(info), () => navigate(`/host#/report/${info.id}`), { look: "link" }),
  );
  const lines = [...pupils.values()].sort(byName).map(({ pupil, name }) => [
    el("span", "row", nameTag(name)),
    ...lessons.map((lesson) => {
      const rounds = handsOf(lesson);
      const row = lesson.rows.find((each) => each.pupil === pupil);
      if (!row || row.absent) return el("small", "", t("absent"));
      return el("span", "inline", meter(row.solved / rounds), `${row.solved}/${rounds}`);
    }),
  ]);
  const title = t("Hands solved by each pupil");
  return section(title, table(title, [t("Name"), ...heads], lines));
}
