// The dialogs that change one pupil of a stored class, and that erase a pupil or a class.
import { ask, askPages } from "../../net/connection.js";
import { errorLine, field, openDialog, openFormDialog, showMessage } from "../../ui/dialogs.js";
import { button, el, find } from "../../ui/dom.js";
import { formatDate, joinFacts, t } from "../../ui/language.js";
import { askAndCloseDialogs } from "../hall/people.js";
import { selectField } from "../widgets.js";
import { fetchPupils } from "./pupils.js";

const MAX_NAME_LENGTH = 100;

/** @typedef {() => unknown} OnDone called once the hall has made the change */

/** @param {string} className @param {OnDone} onDone */
const editor = (className, onDone = () => {}) =>
  /** @param {Omit<Wire.EditPupil, "type" | "class">} change */
  async function edit(change) {
    const reply = await askAndCloseDialogs({ type: "edit_pupil", class: className, ...change });
    await onDone();
    if (reply.notes?.length) showMessage(className, ...reply.notes);
  };

/** @param {string} className @param {Wire.Pupil} pupil */
export function showPupil(className, pupil) {
  const { pupil_id, name, retired } = pupil;
  const edit = editor(className);
  function rename() {
    const submit = (/** @type {Names} */ names) => edit({ do: "rename", pupil_id, ...names });
    askForName(t("Rename {name}", { name }), t("Rename"), submit, pupil);
  }
  async function merge() {
    const into = otherPupilField(t("Is the same child as"), await fetchPupils(className), pupil_id);
    const note = t("All the work of {name} goes to that pupil. This cannot be undone.", { name });
    const submit = () => edit({ do: "merge", pupil_id, into: into.read() });
    openFormDialog(t("Merge {name}", { name }), t("Merge"), submit, into.node, el("p", "", note));
  }
  /** @param {string} label @param {string} note @param {() => unknown} onPress */
  const action = (label, note, onPress, look = "plain") => [
    button(label, onPress, { look }),
    el("small", "", note),
  ];
  const actions = [
    action(t("Rename"), t("Correct the spelling. Their marks stay theirs."), rename),
    action(t("Merge"), t("One child is on the list twice."), merge),
    action(t("Move work"), t("Another child played a lesson under this name."), () =>
      askToMoveWork({ className, pupilId: pupil_id }),
    ),
    retired
      ? action(t("Bring back"), t("They are in the class again."), () =>
          edit({ do: "return", pupil_id }),
        )
      : action(t("Retire"), t("They have left the class. Their marks are kept."), () =>
          edit({ do: "retire", pupil_id }),
        ),
    action(
      t("Forget"),
      t("Erase all that is stored of them."),
      () => askToForget(className, pupil),
      "plain danger",
    ),
  ];
  openDialog(name, el("div", "pupil-actions", ...actions.flat()), errorLine());
}

/** @param {string} className */
export const askToAddPupil = (className) =>
  askForName(t("Add a pupil"), t("Add"), (names) => editor(className)({ do: "add", ...names }));

/** @typedef {{given: string, family: string}} Names */

/** @param {string} title @param {string} verb
 * @param {(names: Names) => Promise<unknown>} submit @param {Names} [current] */
function askForName(title, verb, submit, current) {
  const maxlength = MAX_NAME_LENGTH;
  const given = field(t("Given name"), { maxlength, value: current?.given, autofocus: true });
  const family = field(t("Family name"), { maxlength, value: current?.family });
  const send = () => submit({ given: given.input.value.trim(), family: family.input.value.trim() });
  openFormDialog(title, verb, send, given.node, family.node);
  given.input.select();
}

/** @param {string} label @param {Wire.Pupil[]} pupils @param {number} leftOut a pupil's id */
function otherPupilField(label, pupils, leftOut) {
  const choices = pupils.map(({ pupil_id, name }) => ({ value: pupil_id, label: name }));
  return selectField(
    label,
    choices.filter(({ value }) => value !== leftOut),
  );
}

/** Without a `meet`, it asks which lesson too.
 * @param {{className: string, pupilId: number, meet?: string}} work @param {OnDone} [onDone] */
export async function askToMoveWork({ className, pupilId, meet }, onDone) {
  const pages = meet ? [] : await askPages({ type: "meets", class: className });
  const lessons = pages
    .flatMap((page) => page.meets)
    .filter(({ status }) => status === "over")
    .map(({ id, opened, title }) => ({ value: id, label: joinFacts(formatDate(opened), title) }));
  const lesson = selectField(t("Lesson"), lessons, lessons[0]?.value);
  const pupils = await fetchPupils(className);
  const name = pupils.find(({ pupil_id }) => pupil_id === pupilId)?.name ?? "";
  const into = otherPupilField(t("Who really did it"), pupils, pupilId);
  const edit = editor(className, onDone);
  const submit = () =>
    edit({ do: "move", pupil_id: pupilId, meet: meet ?? lesson.read(), into: into.read() });
  const title = t("Move the work of {name}", { name });
  openFormDialog(title, t("Move work"), submit, !meet && lesson.node, into.node);
}

/** Show what would be erased, and then what was.
 * @param {string} className @param {Wire.Pupil | null} pupil none for the whole class
 * @param {OnDone} onDone */
export async function askToForget(className, pupil, onDone = () => {}) {
  /** @type {Wire.Forget} */
  const request = { type: "forget", class: className, pupil_id: pupil?.pupil_id };
  const name = pupil?.name ?? className;
  async function submit() {
    const { notes } = await askAndCloseDialogs({ ...request, confirm: true });
    await onDone();
    showMessage(name, ...notes);
  }
  const paragraphs = (await ask(request)).notes.map((note) => el("p", "", note));
  const title = t("Forget {name}?", { name });
  const erased = el("div", "message", el("b", "", t("This will be erased:")), ...paragraphs);
  const dialog = openFormDialog(title, t("Erase for good"), submit, erased);
  find(".submit-row button", dialog).classList.add("danger");
  find(".bar button", dialog).focus(); // so that a stray Enter erases nothing
}
