// A game's options, as a form and in words. Both are made from what the hall says of them.
import { ask } from "../net/session.js";
import { el } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { chooser } from "../ui/sheet.js";

/** @typedef {Record<string, unknown>} Options */

const OTHER = Symbol("other");

/** @param {Wire.GameInfo} game @param {Options} now */
export function optionsForm(game, now = {}) {
  const rows = game.options.map((option) => {
    const followers = () => rows.filter((row) => row.option.follows === option.name);
    const changed = () => {
      for (const row of followers()) row.reset();
    };
    return optionRow(option, now[option.name] ?? option.default, changed);
  });
  const read = () => Object.fromEntries(rows.map((row) => [row.option.name, row.read()]));
  return { nodes: rows.map((row) => row.node), read };
}

/** @param {Wire.OptionInfo} option @param {unknown} first @param {() => void} changed */
function optionRow(option, first, changed) {
  /** @type {{value: unknown, label: string, note?: string}[]} */
  const choices = [...option.choices];
  if (option.default === null) choices.unshift({ value: null, label: t("Auto") });
  const listed = choices.some((choice) => choice.value === first);
  if (option.range) choices.push({ value: OTHER, label: t("Other") });
  const [min, max] = option.range ?? [];
  const number = el("input", { type: "number", min, max, step: "any", required: true });
  number.setAttribute("aria-label", option.label);
  number.placeholder = `${min}–${max}`;
  number.value = listed ? "" : String(first);
  const row = chooser(option.label, choices, listed ? first : OTHER, () => {
    showNumber();
    changed();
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

/** @param {Wire.GameInfo} game @param {Options} options */
export const settings = (game, options) =>
  game.options
    .filter(({ name }) => name in options)
    .map((option) => {
      const value = options[option.name];
      const choice = option.choices.find((each) => each.value === value);
      const unusual = option.default !== null && value !== option.default;
      const fields = { label: option.label, value: choice?.label ?? String(value) };
      return { ...fields, note: choice?.note, summary: unusual && t("{label}: {value}", fields) };
    });

/** @param {Wire.GameInfo} game */
export function levelChooser({ levels }) {
  const choices = levels.map(({ level, label, note }) => ({ value: level, label, note }));
  const row = chooser(t("Level"), choices, "normal");
  const addBot = () =>
    ask({ type: "add_bot", level: /** @type {Wire.AddBot["level"]} */ (row.value) });
  return { node: row.node, addBot };
}
