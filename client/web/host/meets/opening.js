// The dialogs that open a lesson or a tournament.
import { optionRow, optionsForm } from "../../forms/room.js";
import { ask, connection, disconnected } from "../../net/connection.js";
import { navigate } from "../../tab.js";
import { field, form, openDialog, openFormDialog, radioGroup } from "../../ui/dialogs.js";
import { el, find, setText } from "../../ui/dom.js";
import { fetchJson, language, plural, t } from "../../ui/language.js";
import { rosterField, rosterPreview } from "./roster.js";

/** @typedef {import("../../ui/dom.js").Child} Child */

const MAX_TITLE_LENGTH = 60;

/** Return the settings that classroom/meet_form.py declares.
 * @param {Wire.OpenMeet["format"]} format */
async function settingsForm(format) {
  /** @type {Record<typeof format, Wire.OptionInfo[]>} */
  const settings = await fetchJson(`host/meet-forms/${language()}`).catch(() => {
    throw disconnected();
  });
  const rows = settings[format].map((option) => optionRow(option));
  /** The hall takes null for "no limit", which the form has as 0. @param {unknown} value */
  const forHall = (value) => (value === 0 ? null : value);
  return {
    nodes: rows.map((row) => row.node),
    read: () => Object.fromEntries(rows.map((row) => [row.option.name, forHall(row.read())])),
  };
}

/** @param {string[]} classes those that have had a lesson */
export async function askForLesson(classes) {
  const game = connection.games.find(({ seats }) => seats.includes(1));
  if (!game) return;
  const name = field(t("Class"), { maxlength: MAX_TITLE_LENGTH, list: "classes", autofocus: true });
  name.input.placeholder = t("Such as 5b, to follow its progress");
  const known = el(
    "datalist",
    { id: "classes" },
    ...classes.map((value) => el("option", { value })),
  );
  const settings = await settingsForm("lesson");
  const [title, options] = [titleField(), optionsForm(game)];
  openMeetForm(t("Run a lesson"), t("Open the lesson"), {
    fields: (roster) => [
      el("div", "stack", name.node, known, roster, title.node),
      el("div", "stack", ...settings.nodes, ...options.nodes),
    ],
    request: () => ({
      type: "open_meet",
      format: "lesson",
      game: game.game,
      options: options.read(),
      title: title.input.value.trim(),
      class: name.input.value.trim() || null,
      ...settings.read(),
    }),
  });
}

export async function askForTournament() {
  const [first] = connection.games;
  if (!first) return;
  const choices = connection.games.map((value) => ({ value, label: value.title }));
  const game = radioGroup(t("Game"), choices, first, (chosen) => {
    options = optionsForm(chosen);
    optionsBox.replaceChildren(...options.nodes);
  });
  let options = optionsForm(first);
  const optionsBox = el("div", "stack", ...options.nodes);
  const settings = await settingsForm("tournament");
  const title = titleField();
  openMeetForm(t("Run a tournament"), t("Open the tournament"), {
    fields: (roster) => [
      el("div", "stack", title.node, ...settings.nodes),
      el("div", "stack", game.node, optionsBox),
      el("details", "", el("summary", "link", t("Only those on a list")), roster),
    ],
    request: () => ({
      type: "open_meet",
      format: "tournament",
      game: game.value.game,
      options: options.read(),
      title: title.input.value.trim(),
      ...settings.read(),
    }),
  });
}

/**
 * A roster is shown as it was read before anything opens.
 * @param {string} title @param {string} verb
 * @param {{fields: (roster: Element) => Child[], request: () => Wire.OpenMeet}} questions
 */
function openMeetForm(title, verb, { fields, request }) {
  const roster = rosterField((given) =>
    setText(find(".submit-row button", node), given ? t("Check the names") : verb),
  );

  /** @param {string[]} [names] */
  async function openMeet(names) {
    const { meet } = await ask({ ...request(), roster: names });
    navigate(`/board/${meet}`);
  }

  async function submit() {
    if (!roster.given()) return openMeet();
    const read = await roster.read(request().class);
    const count = plural("{count} name", "{count} names", read.names.length);
    const preview = openFormDialog(count, verb, () => openMeet(read.names), ...rosterPreview(read));
    preview.classList.add("wide");
  }

  const node = form(verb, submit, ...fields(roster.node));
  node.classList.add("two-columns");
  openDialog(title, node).classList.add("wide");
}

const titleField = () => field(t("Title, if you want one"), { maxlength: MAX_TITLE_LENGTH });
