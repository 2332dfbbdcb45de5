// What the host's screens are made of: their frame, sections, tables and a chart.
import { go } from "../net/tab.js";
import { button, el, heading } from "../ui/dom.js";
import { language, t } from "../ui/language.js";

/** @typedef {import("../ui/dom.js").Child} Child */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} node
 * @property {() => Promise<unknown>} [load] when it is put up, and after each reconnection
 * @property {(push: Wire.FromHall) => void} [heard]
 * @property {() => void} [leave]
 */

export const goHome = () => go("/host");

/** A screen below the first. Its title and its parts are filled once the hall has answered. */
export function frame(look = "") {
  const title = heading(t("Loading…"));
  const facts = el("p", "soft");
  const tools = el("div", "actions");
  const content = el("div", "content");
  const back = button(t("Back"), goHome, { look: "round", icon: "back", keys: "Escape" });
  const header = el("header", "felt", back, el("div", "grow", title, facts), tools);
  return { node: el("div", `page host ${look}`, header, content), title, facts, tools, content };
}

/** @param {string} title @param {Child} content @param {Child[]} tools */
export const section = (title, content, ...tools) =>
  el("section", "", el("div", "title", el("h2", "", title), ...tools), content);

/** @param {unknown[]} facts those that are false are left out */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");

/** A row of a list that leads somewhere. @param {() => unknown} press @param {Child[]} content */
export function rowButton(press, ...content) {
  const node = button("", press, { look: "row" });
  node.append(el("span", "who grow", ...content));
  return node;
}

/** A name `fits` if it holds what was typed, in any case and with any accents. */
export function nameSearch(changed = () => {}) {
  const label = t("Find a name");
  const node = el("input", { type: "search", "aria-label": label, placeholder: label });
  node.oninput = changed;
  /** @param {string} text */
  const bare = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
  return { node, fits: (/** @type {string} */ name) => bare(name).includes(bare(node.value)) };
}

/** A table that scrolls by itself. @param {string} label @param {Element[]} parts */
export const scroller = (label, ...parts) =>
  el(
    "div",
    { class: "ledger panel", role: "group", "aria-label": label, tabindex: 0 },
    el("table", "", ...parts),
  );

/** @param {Child[]} heads */
export const headRow = (heads) =>
  el("tr", "", ...heads.map((head) => el("th", { scope: "col" }, head)));

/** The first cell of each row names it.
 * @param {string} label @param {Child[]} heads @param {Child[][]} rows */
export function table(label, heads, rows) {
  const lines = rows.map(([first, ...rest]) =>
    el("tr", "", el("th", { scope: "row" }, first), ...rest.map((cell) => el("td", "", cell))),
  );
  return scroller(label, el("thead", "", headRow(heads)), el("tbody", "", ...lines));
}

/** The full part of a bar. @param {number} share from 0 to 1 */
function fill(share) {
  const node = el("span", "fill");
  node.style.setProperty("--share", String(share || 0));
  return node;
}

/** @param {number} share */
export const meter = (share) => el("span", "meter", fill(share));

/**
 * A screen reader has each column as it is `said`.
 * @param {{label: string | number, value: string | number, said: string, share: number}[]} columns
 */
export function chart(columns) {
  const drawn = columns.map(({ label, value, said, share }) =>
    el(
      "div",
      { role: "img", "aria-label": said, title: said },
      el("b", "", value),
      el("span", "column", fill(share)),
      el("span", "soft", label),
    ),
  );
  return el("div", `chart ${columns.length > 20 ? "dense" : ""}`, ...drawn);
}

/** @param {number} share */
export const percent = (share) => share.toLocaleString(language(), { style: "percent" });

/** @param {number} time @param {Intl.DateTimeFormatOptions} style */
export const dated = (time, style = { dateStyle: "medium", timeStyle: "short" }) =>
  new Date(time * 1000).toLocaleString(language(), style);

// The language is chosen before the host's modules are fetched.
const collator = new Intl.Collator(language(), { numeric: true });

/** @param {{name: string}} one @param {{name: string}} other */
export const byName = (one, other) => collator.compare(one.name, other.name);
