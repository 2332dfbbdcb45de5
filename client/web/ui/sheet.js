// Sheets and forms: dialogs that rise over a screen, and the questions in them.
import { HallError } from "../net/connection.js";
import { button, el, enable, heading } from "./dom.js";
import { t } from "./language.js";

/** @typedef {import("./dom.js").Child} Child */

/** @param {string} title @param {Child[]} content */
export function sheet(title, ...content) {
  const close = button(t("Close"), () => dialog.close(), { look: "round", icon: "close" });
  const body = el("div", "body", ...content);
  // What scrolls must be within the keyboard's reach.
  if (!body.querySelector("button, input")) body.tabIndex = 0;
  const dialog = el(
    "dialog",
    { "aria-label": title },
    el("div", "bar", heading(title), close),
    body,
  );
  dialog.onclose = () => dialog.remove();
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.appendChild(dialog).showModal();
  return dialog;
}

/**
 * A form that shows a refusal above its button, and keeps what was typed.
 * @param {string} verb @param {() => Promise<unknown>} submit @param {Child[]} fields
 */
export function form(verb, submit, ...fields) {
  const problem = el("p", { class: "problem", role: "alert" });
  const send = el("button", "primary", verb);
  const node = el("form", "", ...fields, el("div", "send", problem, send));
  node.onsubmit = async (event) => {
    event.preventDefault();
    if (send.matches("[aria-disabled=true]")) return;
    problem.textContent = "";
    enable(send, false);
    try {
      await submit();
    } catch (refusal) {
      if (!(refusal instanceof HallError && node.isConnected)) throw refusal;
      problem.textContent = refusal.message;
    } finally {
      enable(send, true);
    }
  };
  return node;
}

/**
 * A sheet that closes once its form has gone through.
 * @param {string} title @param {string} verb @param {() => Promise<unknown>} submit @param {Child[]} fields
 */
export function question(title, verb, submit, ...fields) {
  const asked = form(verb, () => submit().then(() => dialog.close()), ...fields);
  const dialog = sheet(title, asked);
  const first = asked.querySelector("[autofocus]") ?? asked.querySelector("button");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  return dialog;
}

/** A browser does not ask twice for a module that failed to come. */
export function offerToReload() {
  question(t("The hall cannot be reached."), t("Try again"), async () => location.reload());
}

/** @param {string} label @param {import("./dom.js").Attributes} attributes */
export function field(label, attributes = {}) {
  const literal = { autocomplete: "off", autocorrect: "off", spellcheck: "false" };
  const input = el("input", { ...literal, ...attributes });
  return { input, node: el("label", "field", label, input) };
}

let groups = 0;

/**
 * A row of which one is chosen, with that one's note beside the label.
 * @template Value
 * @param {string} label @param {{value: Value, label: string, note?: string}[]} choices
 * @param {Value} first @param {(value: Value) => void} changed
 */
export function chooser(label, choices, first, changed = () => {}) {
  const name = `choice${++groups}`;
  const note = el("small");
  const radios = choices.map(({ value }) => {
    const radio = el("input", { type: "radio", name });
    radio.onchange = () => {
      choose(value);
      changed(value);
    };
    return radio;
  });
  const chips = choices.map((each, i) => el("label", "", radios[i], el("span", "", each.label)));
  const node = el("fieldset", "", el("legend", "", label, " ", note), el("div", "chips", ...chips));
  const row = { node, value: first, choose };
  choose(first);
  return row;

  /** @param {Value} value */
  function choose(value) {
    const chosen = choices.findIndex((choice) => choice.value === value);
    for (const [i, radio] of radios.entries()) radio.checked = i === chosen;
    note.textContent = choices[chosen]?.note ?? "";
    row.value = value;
  }
}
