// The few questions that open a lesson or a tournament.
import { optionsForm } from "../../forms/room.js";
import { ask, connection } from "../../net/connection.js";
import { navigate } from "../../tab.js";
import { field, form, openDialog, openFormDialog, radioGroup } from "../../ui/dialogs.js";
import { el, find, setText } from "../../ui/dom.js";
import { plural, t } from "../../ui/language.js";
import { rosterField, rosterPreview } from "./roster.js";

/** @typedef {import("../../ui/dom.js").Child} Child */

const LONGEST_TITLE = 60;

/** @param {string[]} classes those that have had a lesson */
export function askForLesson(classes) {
  const game = connection.games.find(({ seats }) => seats.includes(1));
  if (!game) return;
  const name = field(t("Class"), { maxlength: LONGEST_TITLE, list: "classes", autofocus: true });
  name.input.placeholder = t("Such as 5b, to follow its progress");
  const known = el(
    "datalist",
    { id: "classes" },
    ...classes.map((value) => el("option", { value })),
  );
  /** @type {{value: "own" | "together", label: string, note: string}[]} */
  const paces = [
    { value: "own", label: t("Their own"), note: t("each works through the hands") },
    { value: "together", label: t("Together"), note: t("one hand at a time, then its solutions") },
  ];
  const pace = radioGroup(t("Pace"), paces, "own");
  const allowed = [
    { value: false, label: t("No hints") },
    { value: true, label: t("Allowed"), note: t("they show in the marks") },
  ];
  const hints = radioGroup(t("Hints"), allowed, false);
  const [time, title, options] = [timeLimit(game), titleField(), optionsForm(game)];
  open(t("Run a lesson"), t("Open the lesson"), {
    fields: (roster) => [
      el("div", "stack", name.node, known, roster, title.node),
      el("div", "stack", pace.node, time.node, hints.node, ...options.nodes),
    ],
    request: () => ({
      type: "open_meet",
      format: "lesson",
      game: game.game,
      options: options.read(),
      title: title.input.value.trim(),
      class: name.input.value.trim() || null,
      pace: pace.value,
      hints: hints.value,
      minutes: time.read() || null,
    }),
  });
}

export function askForTournament() {
  const [first] = connection.games;
  if (!first) return;
  const choices = connection.games.map((value) => ({ value, label: value.title }));
  const game = radioGroup(t("Game"), choices, first, (chosen) => {
    options = optionsForm(chosen);
    ofTheGame.replaceChildren(...options.nodes);
  });
  let options = optionsForm(first);
  const ofTheGame = el("div", "stack", ...options.nodes);
  const table = radioGroup(t("Players at a table"), numbers(2, 3, 4), 2);
  const games = numberChooser(first, t("Games"), numbers(3, 5, 7, 10), 5, [1, 20]);
  const [time, title] = [timeLimit(first), titleField()];
  open(t("Run a tournament"), t("Open the tournament"), {
    fields: (roster) => [
      el("div", "stack", title.node, table.node, games.node, time.node),
      el("div", "stack", game.node, ofTheGame),
      el("details", "", el("summary", "link", t("Only those on a list")), roster),
    ],
    request: () => ({
      type: "open_meet",
      format: "tournament",
      game: game.value.game,
      options: options.read(),
      title: title.input.value.trim(),
      table: table.value,
      games: games.read(),
      minutes: time.read() || null,
    }),
  });
}

/**
 * A roster is shown as it was read before anything opens.
 * @param {string} title @param {string} verb
 * @param {{fields: (roster: Element) => Child[], request: () => Wire.OpenMeet}} questions
 */
function open(title, verb, { fields, request }) {
  const roster = rosterField((given) =>
    setText(find(".submit-row button", asked), given ? t("Check the names") : verb),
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

  const asked = form(verb, submit, ...fields(roster.node));
  asked.classList.add("two-columns");
  openDialog(title, asked).classList.add("wide");
}

const titleField = () => field(t("Title, if you want one"), { maxlength: LONGEST_TITLE });

/** @param {number[]} values */
const numbers = (...values) => values.map((value) => ({ value, label: String(value) }));

/** @param {Wire.GameInfo} game */
function timeLimit(game) {
  const choices = [{ value: 0, label: t("No limit") }, ...numbers(10, 20, 30)];
  return numberChooser(game, t("Minutes"), choices, 0, [1, 600]);
}

/** The usual numbers, or any other in the `range`: asked as a game's option is.
 * @param {Wire.GameInfo} game @param {string} label @param {{value: number, label: string}[]} usual
 * @param {number} first @param {number[]} range */
function numberChooser(game, label, usual, first, range) {
  const choices = usual.map((choice) => ({ ...choice, note: "" }));
  const option = { name: "number", label, choices, default: first, range };
  const { nodes, read } = optionsForm({ ...game, presets: [], options: [option] });
  return { node: nodes[0], read: () => Number(read().number) };
}
