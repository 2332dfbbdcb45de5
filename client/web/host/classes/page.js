// A stored class's page, with its pupils and its lessons, and its row on the home page.
import { askPages } from "../../net/connection.js";
import { navigate } from "../../tab.js";
import { button, el, icon, section, setText, updateChildren } from "../../ui/dom.js";
import { formatDate, joinFacts, plural, t } from "../../ui/language.js";
import { nameTag } from "../../ui/players.js";
import { meetList } from "../meets/list.js";
import { askForLesson } from "../meets/opening.js";
import { goHome, rowButton, subPage } from "../widgets.js";
import { askForList } from "./list.js";
import { askToAddPupil, askToForget, showPupil } from "./pupil.js";
import { fetchPupils, pupilList } from "./pupils.js";

/** @param {string} name */
export const showClass = (name) => navigate(`/host#/pupils/${encodeURIComponent(name)}`);

/** @param {string} className */
const nextLessonButton = (className) =>
  button(t("Next lesson"), () => askForLesson({ className }), { look: "primary" });

/** @param {number} count */
const pupilCount = (count) => plural("{count} pupil", "{count} pupils", count);

/** @param {Wire.ClassInfo} info */
export function classRow({ class: name, pupils, last }) {
  const date = last && formatDate(last.opened, { day: "numeric", month: "short" });
  const facts = joinFacts(pupilCount(pupils), date && t("last lesson {date}", { date }));
  const text = el("span", "grow", nameTag(name), el("small", "", facts));
  const next = nextLessonButton(name);
  next.title = t("Lesson for {name}", { name });
  return el(
    "li",
    "class-row",
    rowButton(() => showClass(name), text, icon("next")),
    next,
  );
}

/** @param {string} name @returns {import("../widgets.js").Screen} */
export function classScreen(name) {
  const { node, title, facts, tools, content } = subPage("class-page");
  const edit = (/** @type {Wire.Pupil} */ pupil) => showPupil(name, pupil);
  const [pupils, retired] = [pupilList(name, edit), el("ul", "rows")];
  const lessons = meetList(t("Lessons"), t("This class has had no lesson yet."));
  const retiredSection = section(t("Retired"), retired);
  const showProgress = () => navigate(`/host#/class/${encodeURIComponent(name)}`);
  const progress = button(t("Progress"), showProgress, { icon: "chart" });
  const add = button(t("Add a pupil"), () => askToAddPupil(name), { icon: "plus" });
  const forget = button(t("Forget this class"), () => askToForget(name, null, goHome), {
    look: "link danger",
  });
  const newList = button(t("New list"), () => askForList(name), { icon: "file" });
  tools.append(progress, nextLessonButton(name));
  content.classList.add("two-columns");
  content.append(
    section(t("Pupils"), pupils.node, el("div", "actions", newList, add)),
    el("div", "stack", lessons.node, retiredSection, el("div", "actions", forget)),
  );
  content.hidden = tools.hidden = true;

  async function load() {
    const meets = (await askPages({ type: "meets", class: name })).flatMap((page) => page.meets);
    const all = await fetchPupils(name);
    const gone = all.filter((pupil) => pupil.retired);
    setText(title, name);
    setText(facts, pupilCount(all.length - gone.length));
    pupils.show(all);
    lessons.show(meets);
    const retiredRow = (/** @type {Wire.Pupil} */ pupil) =>
      el(
        "li",
        { "data-pupil": pupil.pupil_id },
        rowButton(() => edit(pupil), nameTag(pupil.name)),
      );
    updateChildren(retired, gone.map(retiredRow));
    retiredSection.hidden = !gone.length;
    progress.hidden = !meets.some(({ format, status }) => format === "lesson" && status === "over");
    content.hidden = tools.hidden = false;
  }
  // Every change is made in a dialog. After a lost connection, the screen is loaded anyway.
  const refresh = () => load().catch(() => {});
  addEventListener("close", refresh, { capture: true });
  return { node, load, dispose: () => removeEventListener("close", refresh, { capture: true }) };
}
