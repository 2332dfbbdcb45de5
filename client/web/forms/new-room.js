// The dialogs that open a room, and the form for a game's options.

import { matchTitle, optionValue } from "../games/index.js";
import { ask } from "../net/connection.js";
import { field, openFormDialog, radioGroup } from "../ui/dialogs.js";
import { el } from "../ui/dom.js";
import { t } from "../ui/language.js";

const OTHER = Symbol("other");

/** Open a room in which the first turn goes round.
 * @param {Omit<Wire.Create, "type">} fields @param {Omit<Wire.SetOptions, "type">} table */
async function openRoom(fields, table = {}) {
  await ask({ type: "create", ...fields });
  await ask({ type: "set_options", rotate: true, ...table });
}

/** @param {Wire.GameInfo} info @param {Options} options
 * @param {number} bots @param {Wire.AddBot} addBot */
async function startAgainstBots({ game, seats }, options, bots, addBot) {
  await openRoom({ game, options }, { seats: Math.max(bots + 1, ...seats) });
  const adding = Array.from({ length: bots }, () => ask(addBot));
  await Promise.all([...adding, ask({ type: "start" })]);
}

/** Start at once, with no clock and as few bots as the game allows.
 * @param {Wire.GameInfo} info */
export function playAlone(info) {
  const options = info.options.some(({ name }) => name === "seconds") ? { seconds: 0 } : {};
  const bots = Math.min(...info.seats) - 1;
  return startAgainstBots(info, options, bots, { type: "add_bot", level: "normal" });
}

/** @param {Wire.GameInfo} info */
export function playBots(info) {
  const fewest = Math.min(...info.seats) - 1;
  const counts = [...Array(info.most_seats).keys()].slice(fewest);
  const choices = counts.map((value) => ({ value, label: value ? String(value) : t("None") }));
  const bots = radioGroup(t("Bots"), choices, Math.max(fewest, counts.includes(1) ? 1 : 0));
  bots.node.hidden = counts.length < 2;
  const level = levelPicker(info);
  const options = optionsForm(info);
  const start = () => startAgainstBots(info, options.read(), bots.value, level.request());
  openFormDialog(info.title, t("Start"), start, bots.node, level.node, ...options.nodes);
}

/** @param {Wire.GameInfo} info */
export function makeRoom(info) {
  const options = optionsForm(info);
  const [match, seats] = [matchPicker(), seatsPicker(info)];
  const { node, input } = field(t("Password, if you want one"), { autocapitalize: "off" });
  const create = () =>
    openRoom(
      { game: info.game, options: options.read(), password: input.value || null },
      { match: match.value, seats: seats.value },
    );
  const fields = [...options.nodes, match.node, seats.node, node];
  openFormDialog(info.title, t("Open the room"), create, ...fields);
}

/** @param {number[]} usual @param {number} current it may have been set at a terminal */
export const withCurrent = (usual, current) =>
  [...new Set([...usual, current])].sort((a, b) => a - b);

export function matchPicker(current = 0) {
  const choices = withCurrent([0, 2, 3, 5], current).map((value) => ({
    value,
    label: value ? String(value) : t("No match"),
    note: value ? matchTitle(value) : "",
  }));
  return radioGroup(t("Match"), choices, current);
}

/** It is hidden where there is no choice. @param {Wire.GameInfo} info @param {number} [current] */
export function seatsPicker(info, current) {
  const usual = Math.max(...info.seats);
  const counts = withCurrent([usual, info.most_seats ?? usual], current ?? usual);
  const choices = counts.map((value) => ({ value, label: String(value) }));
  const group = radioGroup(t("Seats"), choices, current ?? usual);
  group.node.hidden = counts.length < 2;
  return group;
}

/** @param {Wire.GameInfo} game */
export function levelPicker({ levels }) {
  const choices = levels.map(({ level, label, note }) => ({ value: level, label, note }));
  const row = radioGroup(t("Level"), choices, "normal");
  const request = () => /** @type {Wire.AddBot} */ ({ type: "add_bot", level: row.value });
  return { node: row.node, request };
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
      optionRow(option, optionValue(values[option.name]) ?? option.default, () => {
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
