// A game's options, as a form made from what the hall says of them.
import { el } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { chooser } from "../ui/sheet.js";

/** @typedef {Record<string, unknown>} Options */

const OTHER = Symbol("other");

/** Presets and the first option are in sight; the rest unfold.
 * @param {Wire.GameInfo} game @param {Options} [now] those of a room that is being changed */
export function optionsForm(game, now) {
  const first = el("div");
  const rest = el("div");
  const more = el(
    "details",
    { open: Boolean(now) },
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

  fill(now ?? {});
  /** @type {{value: Options, label: string, note?: string}[]} */
  const presets = game.presets.map(({ options, label, note }) => ({ value: options, label, note }));
  const isOn = (/** @type {Options} */ preset) =>
    Object.entries(preset).every(([name, value]) => now?.[name] === value);
  const classic = { value: {}, label: t("Classic") };
  const on = presets.find(({ value }) => isOn(value)) ?? classic;
  const kind =
    presets.length > 0 && chooser(t("Kind of game"), [classic, ...presets], on.value, fill).node;
  return {
    nodes: [...(kind ? [kind] : []), first, ...(rows.length > 1 ? [more] : [])],
    read: () => Object.fromEntries(rows.map((row) => [row.option.name, row.read()])),
  };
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
  number.placeholder = option.range?.join("–") ?? "";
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
