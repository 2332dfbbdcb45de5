// The dialogs that set up and run a room, and the form for a game's options.
import { gameByName } from "../games/index.js";
import { ask, connection } from "../net/connection.js";
import { askOnce, session } from "../net/session.js";
import { join, joinLabel } from "../screens/joining.js";
import { field, openFormDialog, radioGroup } from "../ui/dialogs.js";
import { button, el } from "../ui/dom.js";
import { t } from "../ui/language.js";

const OTHER = Symbol("other");

export function joinByCode() {
  const attributes = {
    class: "code",
    required: true,
    autofocus: true,
    autocapitalize: "characters",
  };
  const { node, input } = field(t("The room's four letters"), attributes);
  const submit = () => join({ type: "join", room: input.value.trim() });
  openFormDialog(
    t("Join by code"),
    joinLabel(session.rooms.some(({ meet }) => meet?.format === "lesson")),
    submit,
    node,
  );
}

/** @param {Wire.GameInfo} info */
export function playBots(info) {
  const counts = info.seats.map((seats) => seats - 1);
  const choices = counts.map((value) => ({ value, label: value ? String(value) : t("None") }));
  const bots = radioGroup(t("Bots"), choices, 1);
  const level = levelPicker(info);
  const options = optionsForm(info);
  async function start() {
    await ask({ type: "create", game: info.game, options: options.read() });
    const adding = Array.from({ length: bots.value }, () => ask(level.request()));
    await Promise.all([...adding, ask({ type: "start" })]);
  }
  openFormDialog(info.title, t("Start"), start, bots.node, level.node, ...options.nodes);
}

/** @param {Wire.GameInfo} info */
export function makeRoom(info) {
  const options = optionsForm(info);
  const { node, input } = field(t("Password, if you want one"), { autocapitalize: "off" });
  const create = () =>
    ask({
      type: "create",
      game: info.game,
      options: options.read(),
      password: input.value || null,
    });
  openFormDialog(info.title, t("Open the room"), create, ...options.nodes, node);
}

/** @typedef {(request: Wire.SetOptions | Wire.AddBot) => Promise<unknown>} Send */

/** @param {Wire.RoomInfo} room @param {Send} send the host adds which room is meant */
export function changeRoom(room, send = ask) {
  let options = optionsForm(gameByName(room.game).info, room.options);
  const optionsBox = el("div", "options", ...options.nodes);
  const titles = connection.games.map(({ game, title }) => ({ value: game, label: title }));
  const game = radioGroup(t("Game"), titles, room.game, (name) => {
    options = optionsForm(gameByName(name).info, name === room.game ? room.options : {});
    optionsBox.replaceChildren(...options.nodes);
  });
  const orders = [
    { value: false, label: t("Stays") },
    { value: true, label: t("Goes round") },
  ];
  const rotate = radioGroup(t("First turn"), orders, Boolean(room.rotate));
  const save = () =>
    send({ type: "set_options", game: game.value, rotate: rotate.value, options: options.read() });
  openFormDialog(t("Options"), t("Save"), save, game.node, rotate.node, optionsBox);
}

/** @param {Wire.GameInfo} info @param {Send} send */
export function addBot(info, send = askOnce) {
  const level = levelPicker(info);
  const add = () => send({ ...level.request(), seats: session.room?.seats.length });
  openFormDialog(t("Add a bot"), t("Add"), add, level.node);
}

/** @param {Wire.GameInfo} game */
function levelPicker({ levels }) {
  const choices = levels.map(({ level, label, note }) => ({ value: level, label, note }));
  const row = radioGroup(t("Level"), choices, "normal");
  const request = () => /** @type {Wire.AddBot} */ ({ type: "add_bot", level: row.value });
  return { node: row.node, request };
}

/** @param {string} whoIsAway in the hall's words @param {Wire.Start} request */
export function askToStartWithout(whoIsAway, request) {
  const outcome = t("Whoever is away keeps their score, and plays in the next game.");
  const wait = button(t("Wait"), () => dialog.close());
  const dialog = openFormDialog(
    whoIsAway,
    t("Start without them"),
    () => askOnce(request),
    el("p", "", outcome),
    wait,
  );
  dialog.classList.add("someone-away");
}

/** @param {string} name @param {Wire.SeatInfo} [seat] none for a watcher */
export function removePlayer(name, seat) {
  const level = seat?.level;
  async function send() {
    if (!seat) return ask({ type: "remove", watcher: name });
    // Seats shift when someone leaves, so find the index again.
    const index = session.room?.seats.findIndex(
      (other) => other.name === name && other.level === level,
    );
    return index !== undefined && index >= 0 && askOnce({ type: "remove", seat: index, name });
  }
  const playing = session.room?.status === "playing";
  if (level && !playing) return send();
  const rated = seat && !level && playing;
  const warning = rated && el("p", "", t("During a game, this counts as a loss in your rating."));
  return openFormDialog(t("Remove {name}?", { name }), t("Remove"), send, warning);
}

/** @typedef {Record<string, unknown>} Options */

/** Build the form from the hall's description. All options but the first are under "More options".
 * @param {Wire.GameInfo} game @param {Options} [current] those of a room that is being changed */
export function optionsForm(game, current) {
  const first = el("div");
  const rest = el("div");
  const more = el(
    "details",
    { open: Boolean(current) },
    el("summary", "link", t("More options")),
    rest,
  );
  /** @type {ReturnType<typeof optionRow>[]} */
  let rows = [];

  /** @param {Options} values */
  function fill(values) {
    rows = game.options.map((option) =>
      optionRow(option, values[option.name] ?? option.default, () => {
        for (const row of rows) if (row.option.follows === option.name) row.reset();
      }),
    );
    const nodes = rows.map((row) => row.node);
    first.replaceChildren(...nodes.slice(0, 1));
    rest.replaceChildren(...nodes.slice(1));
  }

  fill(current ?? {});
  /** @type {{value: Options, label: string, note?: string}[]} */
  const presets = game.presets.map(({ options, label, note }) => ({ value: options, label, note }));
  const matches = (/** @type {Options} */ preset) =>
    Object.entries(preset).every(([name, value]) => current?.[name] === value);
  const classic = { value: {}, label: t("Classic") };
  const selected = presets.find(({ value }) => matches(value)) ?? classic;
  const kind =
    presets.length > 0 &&
    radioGroup(t("Kind of game"), [classic, ...presets], selected.value, fill).node;
  return {
    nodes: [...(kind ? [kind] : []), first, ...(rows.length > 1 ? [more] : [])],
    read: () => Object.fromEntries(rows.map((row) => [row.option.name, row.read()])),
  };
}

/** @param {Wire.OptionInfo} option @param {unknown} initial @param {() => void} onChange */
export function optionRow(option, initial = option.default, onChange = () => {}) {
  /** @type {{value: unknown, label: string, note?: string}[]} */
  const choices = [...option.choices];
  if (option.default === null) choices.unshift({ value: null, label: t("Auto") });
  const listed = choices.some((choice) => choice.value === initial);
  if (option.range) choices.push({ value: OTHER, label: t("Other") });
  const [min, max] = option.range ?? [];
  const number = el("input", { type: "number", min, max, step: "any", required: true });
  number.setAttribute("aria-label", option.label);
  number.placeholder = option.range?.join("–") ?? "";
  number.value = listed ? "" : String(initial);
  const row = radioGroup(option.label, choices, listed ? initial : OTHER, () => {
    showNumber();
    onChange();
  });
  const showNumber = () => {
    number.hidden = number.disabled = row.value !== OTHER;
  };
  row.node.append(number);
  showNumber();
  return {
    option,
    node: row.node,
    read: () => (row.value === OTHER ? number.valueAsNumber : row.value),
    reset() {
      row.choose(null);
      showNumber();
    },
  };
}
