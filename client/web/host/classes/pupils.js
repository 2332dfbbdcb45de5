// The list of a stored class's pupils, with their levels and the levels suggested for them.
import { ask } from "../../net/connection.js";
import { errorLine, openDialog, radioGroup } from "../../ui/dialogs.js";
import { button, el, icon, setText, updateChildren } from "../../ui/dom.js";
import { joinFacts, plural, t } from "../../ui/language.js";
import { nameTag } from "../../ui/players.js";
import { byName, nameSearch, rowButton } from "../widgets.js";

const LEVELS = [1, 2, 3];
// The level in which the hall puts a pupil who has none.
const USUAL_LEVEL = 2;
const MAX_PUPILS_WITHOUT_SEARCH = 12;

/** @param {number} number */
export const levelName = (number) => t("Level {number}", { number });

/** @param {string} className */
export const fetchPupils = async (className) =>
  (await ask({ type: "classes", class: className })).pupils.sort(byName);

/** @param {Wire.Pupil} pupil */
const levelOf = (pupil) => pupil.level ?? USUAL_LEVEL;

/** @param {Wire.Pupil} pupil */
const hasSuggestion = (pupil) => pupil.suggested !== null && pupil.suggested !== levelOf(pupil);

/** @param {string} className */
export async function showLevels(className) {
  const pupils = await fetchPupils(className);
  const list = pupilList(className);
  list.show(pupils);
  const note = el("p", "muted", t("In a lesson with two levels, level 3 works with level 2."));
  openDialog(t("Who is in which level"), errorLine(), list.node, note).classList.add("work");
}

/** @param {string} className @param {(pupil: Wire.Pupil) => unknown} [onPress] for their name */
export function pupilList(className, onPress) {
  const [list, search] = [el("ul", "rows pupils"), nameSearch(render)];
  const takeAll = button("", takeSuggestions);
  const sizes = el("span");
  const advice = t("Level 1 is the easiest. Pupils never see their level.");
  const note = el("p", "", sizes, el("small", "", advice));
  /** @type {Wire.Pupil[]} */
  let pupils = [];
  // A pupil's row is kept, so that it keeps the focus.
  /** @type {Map<number, ReturnType<typeof pupilRow>>} */
  const rows = new Map();

  function render() {
    const shown = pupils.filter(({ name }) => search.matches(name)).map(rowOf);
    const none = pupils.length ? t("Nobody has such a name.") : t("This class has no pupils.");
    updateChildren(list, shown.length ? shown : [el("li", "muted", none)]);
    search.node.hidden = pupils.length <= MAX_PUPILS_WITHOUT_SEARCH && !search.node.value;
    const count = pupils.filter(hasSuggestion).length;
    setText(takeAll, plural("Take {count} suggestion", "Take all {count} suggestions", count));
    takeAll.hidden = !count;
    const facts = LEVELS.map((level) => {
      const value = pupils.filter((pupil) => levelOf(pupil) === level).length;
      return t("{option}: {value}", { option: levelName(level), value });
    });
    setText(sizes, joinFacts(...facts));
  }

  /** @param {Wire.Pupil} pupil */
  function rowOf(pupil) {
    const row = rows.get(pupil.pupil_id) ?? pupilRow(setLevel, onPress);
    rows.set(pupil.pupil_id, row);
    row.show(pupil);
    return row.node;
  }

  /** @param {Wire.Pupil} pupil @param {number | null} level */
  async function saveLevel({ pupil_id }, level) {
    await ask({ type: "edit_pupil", class: className, do: "level", pupil_id, level });
    pupils = pupils.map((each) => (each.pupil_id === pupil_id ? { ...each, level } : each));
  }

  /** A refused level goes back to the stored one. @type {typeof saveLevel} */
  const setLevel = (pupil, level) => saveLevel(pupil, level).finally(render);

  async function takeSuggestions() {
    const saving = pupils.filter(hasSuggestion).map((pupil) => saveLevel(pupil, pupil.suggested));
    await Promise.all(saving).finally(render);
  }

  return {
    node: el("div", "stack", el("div", "actions suggestions", note, takeAll), search.node, list),
    /** @param {Wire.Pupil[]} all */
    show(all) {
      pupils = all.filter(({ retired }) => !retired);
      render();
      // A renamed pupil may have moved far.
      list.querySelector(":focus-visible")?.scrollIntoView({ block: "nearest" });
    },
  };
}

/** @param {(pupil: Wire.Pupil, level: number) => unknown} onLevel
 * @param {(pupil: Wire.Pupil) => unknown} [onPress] */
function pupilRow(onLevel, onPress) {
  /** @type {Wire.Pupil} */
  let pupil;
  const [text, suggestion] = [el("span", "grow"), el("small")];
  const choices = LEVELS.map((value) => ({ value, label: String(value) }));
  const level = radioGroup("", choices, 0, (value) => onLevel(pupil, value));
  const node = el(
    "li",
    "",
    onPress ? rowButton(() => onPress(pupil), icon("dots"), text) : text,
    level.node,
  );
  return {
    node,
    /** @param {Wire.Pupil} latest */
    show(latest) {
      pupil = latest;
      const { name, suggested } = pupil;
      const advice = t("Suggested: level {number}", { number: suggested ?? 0 });
      setText(suggestion, hasSuggestion(pupil) ? advice : "");
      text.replaceChildren(nameTag(name), suggestion);
      level.node.setAttribute("aria-label", t("Level of {name}", { name }));
      level.choose(levelOf(pupil));
    },
  };
}
