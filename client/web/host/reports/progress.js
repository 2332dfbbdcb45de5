// A class's progress from week to week: as a whole, and pupil by pupil.
import { go } from "../../net/tab.js";
import { button, el, write } from "../../ui/dom.js";
import { plural, t } from "../../ui/language.js";
import { nameTag } from "../../ui/people.js";
import { askPages } from "../link.js";
import { byName, chart, dated, frame, meter, percent, section, table } from "../parts.js";
import { downloads } from "./download.js";
import { handsOf } from "./report.js";

/** @param {string} name @returns {import("../parts.js").Screen} */
export function classProgress(name) {
  const { node, title, facts, tools, content } = frame();
  /** @type {Parameters<typeof downloads>[1]} */
  const tables = [
    { value: "pupils", label: t("Pupil") },
    { value: "lessons", label: t("Lesson") },
    { value: "answers", label: t("Pupil and lesson") },
  ];
  async function load() {
    const latestFirst = await askPages(
      (offset) => ({ type: "progress", class: name, offset }),
      (reply) => reply.lessons,
    );
    const lessons = latestFirst.reverse().filter(({ rows }) => rows.some((row) => row.finished));
    write(title, t("Progress of {name}", { name }));
    write(facts, plural("{count} lesson", "{count} lessons", lessons.length));
    tools.replaceChildren(...downloads({ class: name }, tables));
    content.replaceChildren(asAWhole(lessons), pupilByPupil(lessons));
  }
  return { node, load };
}

/** @param {Wire.MeetInfo} info */
const dayOf = ({ opened }) => dated(opened, { day: "numeric", month: "short" });

/** @param {Wire.Lesson[]} lessons */
function asAWhole(lessons) {
  const columns = lessons.map(({ info, rows }) => {
    const came = rows.filter(({ absent }) => !absent);
    const solved = came.reduce((sum, row) => sum + row.solved, 0);
    const share = solved / (came.length * handsOf({ info, rows })) || 0;
    const [label, value] = [dayOf(info), percent(share)];
    const said = t("{date}: {share} of the hands solved", { date: label, share: value });
    return { label, value, said, share };
  });
  const note = el("p", "soft", t("The share of each lesson's hands that its pupils solved."));
  return section(t("The class"), el("div", "panel stack", chart(columns), note));
}

/** @param {Wire.Lesson[]} lessons */
function pupilByPupil(lessons) {
  const pupils = new Map(lessons.flatMap(({ rows }) => rows.map((row) => [row.pupil, row])));
  const heads = lessons.map(({ info }) =>
    button(dayOf(info), () => go(`/host#/report/${info.id}`), { look: "link" }),
  );
  const lines = [...pupils.values()].sort(byName).map(({ pupil, name }) => [
    el("span", "row", nameTag(name)),
    ...lessons.map((lesson) => {
      const rounds = handsOf(lesson);
      const row = lesson.rows.find((each) => each.pupil === pupil);
      if (!row || row.absent) return el("small", "", t("absent"));
      return el("span", "who", meter(row.solved / rounds), `${row.solved}/${rounds}`);
    }),
  ]);
  const title = t("Hands solved by each pupil");
  return section(title, table(title, [t("Name"), ...heads], lines));
}
