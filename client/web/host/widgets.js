// The widgets of the host's screens: a page's frame, rows, tables and a chart.
import { navigate } from "../tab.js";
import { button, el, heading } from "../ui/dom.js";
import { language, t } from "../ui/language.js";

/** @typedef {import("../ui/dom.js").Child} Child */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} node
 * @property {() => Promise<unknown>} [load] called when it is shown, and after each reconnection
 * @property {(push: Wire.FromHall) => void} [onPush]
 * @property {() => void} [dispose] called when it is replaced
 */

export const goHome = () => navigate("/host");

/** Return an empty screen with a Back button, to be filled once the hall has replied. */
export function subPage(look = "") {
  const title = heading(t("Loading…"));
  const facts = el("p", "muted");
  const tools = el("div", "actions");
  const content = el("div", "content");
  const back = button(t("Back"), goHome, { look: "round", icon: "back", keys: "Escape" });
  const header = el("header", "felt", back, el("div", "grow", title, facts), tools);
  return { node: el("div", `page host ${look}`, header, content), title, facts, tools, content };
}

/** Return a button that fills a row of a list.
 * @param {() => unknown} onPress @param {Child[]} content */
export function rowButton(onPress, ...content) {
  const node = button("", onPress, { look: "row" });
  node.append(el("span", "inline grow", ...content));
  return node;
}

/** Return a part of a form that is folded away. Its `note` is shown beside the title.
 * @param {string} title @param {Child[]} content */
export function fold(title, ...content) {
  const note = el("small");
  const summary = el("summary", "link", title, " ", note);
  return { node: el("details", "", summary, el("div", "", ...content)), note };
}

/**
 * Return a drop-down list. Without an `initial` value, one has to be chosen.
 * @template Value
 * @param {string} label @param {{value: Value, label: string}[]} choices @param {Value} [initial]
 */
export function selectField(label, choices, initial) {
  const options = choices.map((choice, index) =>
    el("option", { value: index, selected: choice.value === initial }, choice.label),
  );
  const blank = initial === undefined && el("option", { value: "" }, t("Choose…"));
  const select = el("select", { required: Boolean(blank) }, blank, ...options);
  return {
    node: el("label", "field", label, select),
    read: () => choices[Number(select.value)]?.value,
  };
}

/** Return a search box. A name `matches` if it contains the text, ignoring case and accents. */
export function nameSearch(onChange = () => {}) {
  const label = t("Find a name");
  const node = el("input", { type: "search", "aria-label": label, placeholder: label });
  node.oninput = onChange;
  /** @param {string} text */
  const normalise = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
  return {
    node,
    matches: (/** @type {string} */ name) => normalise(name).includes(normalise(node.value)),
  };
}

/** Return a table with scroll bars of its own.
 * @param {string} label @param {Element[]} parts */
export const scrollTable = (label, ...parts) =>
  el(
    "div",
    { class: "scroll-table panel", role: "group", "aria-label": label, tabindex: 0 },
    el("table", "", ...parts),
  );

/** @param {Child[]} headings */
export const headingRow = (headings) =>
  el("tr", "", ...headings.map((text) => el("th", { scope: "col" }, text)));

/** The first cell of each row is that row's heading.
 * @param {string} label @param {Child[]} headings @param {Child[][]} rows */
export function table(label, headings, rows) {
  const lines = rows.map(([first, ...rest]) =>
    el("tr", "", el("th", { scope: "row" }, first), ...rest.map((cell) => el("td", "", cell))),
  );
  return scrollTable(label, el("thead", "", headingRow(headings)), el("tbody", "", ...lines));
}

/** Return the filled part of a bar. @param {number} share from 0 to 1 */
function barFill(share) {
  const node = el("span", "fill");
  node.style.setProperty("--share", String(share || 0));
  return node;
}

/** @param {number} share */
export const meter = (share) => el("span", "meter", barFill(share));

/**
 * A screen reader reads each column's `description`.
 * @param {{label: string | number, value: string | number, description: string, share: number}[]} columns
 */
export function chart(columns) {
  const nodes = columns.map(({ label, value, description, share }) =>
    el(
      "div",
      { role: "img", "aria-label": description, title: description },
      el("b", "", value),
      el("span", "column", barFill(share)),
      el("span", "muted", label),
    ),
  );
  return el("div", `chart ${columns.length > 20 ? "dense" : ""}`, ...nodes);
}

/** @param {number} share */
export const formatPercent = (share) => share.toLocaleString(language(), { style: "percent" });

// The language is chosen before the host's modules are fetched.
const collator = new Intl.Collator(language(), { numeric: true });

/** @param {{name: string}} a @param {{name: string}} b */
export const byName = (a, b) => collator.compare(a.name, b.name);
