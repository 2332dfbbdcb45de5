// Dialogs, and the forms and fields in them.
import { HallError } from "../net/connection.js";
import { button, el, heading, setEnabled } from "./dom.js";
import { t } from "./language.js";

/** @typedef {import("./dom.js").Child} Child */

/** Where a dialog or a form shows a refusal. */
export const errorLine = () => el("p", { class: "error", role: "alert" });

/** @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  const close = button(t("Close"), () => dialog.close(), { look: "round", icon: "close" });
  const body = el("div", "body", ...content);
  // With nothing to focus inside it, the body could not be scrolled by keyboard.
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

/** Show some lines until they are dismissed, whatever happens to the screen behind them.
 * @param {string} title @param {string[]} lines */
export function showMessage(title, ...lines) {
  const paragraphs = lines.map((line) => el("p", "", line));
  openDialog(title, el("div", "message", ...paragraphs)).classList.add("persistent");
}

/**
 * Return a form that shows a refusal above its button, and keeps what was typed.
 * @param {string} buttonLabel @param {() => Promise<unknown>} submit @param {Child[]} fields
 */
export function form(buttonLabel, submit, ...fields) {
  const errorText = errorLine();
  const submitButton = el("button", "primary", buttonLabel);
  const node = el("form", "", ...fields, el("div", "submit-row", errorText, submitButton));
  node.onsubmit = async (event) => {
    event.preventDefault();
    if (submitButton.matches("[aria-disabled=true]")) return;
    errorText.textContent = "";
    setEnabled(submitButton, false);
    try {
      await submit();
    } catch (error) {
      if (!(error instanceof HallError && node.isConnected)) throw error;
      errorText.textContent = error.message;
    } finally {
      setEnabled(submitButton, true);
    }
  };
  return node;
}

/**
 * Open a dialog with a form. It closes once `submit` has succeeded.
 * @param {string} title @param {string} buttonLabel
 * @param {() => Promise<unknown>} submit @param {Child[]} fields
 */
export function openFormDialog(title, buttonLabel, submit, ...fields) {
  const formNode = form(buttonLabel, () => submit().then(() => dialog.close()), ...fields);
  const dialog = openDialog(title, formNode);
  const first = formNode.querySelector("[autofocus]") ?? formNode.querySelector("button");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  return dialog;
}

/** A browser never retries a module that failed to load, so only a reload helps. */
export function offerToReload() {
  openFormDialog(t("The hall cannot be reached."), t("Try again"), async () => location.reload());
}

/** @param {string} label @param {import("./dom.js").Attributes} attributes */
export function field(label, attributes = {}) {
  const noCorrections = { autocomplete: "off", autocorrect: "off", spellcheck: "false" };
  const input = el("input", { ...noCorrections, ...attributes });
  return { input, node: el("label", "field", label, input) };
}

let radioGroupCount = 0;

/**
 * Return a row of radio buttons, with the chosen one's note beside the label.
 * @template Value
 * @param {string} label @param {{value: Value, label: string, note?: string}[]} choices
 * @param {Value} initial @param {(value: Value) => void} onChange
 */
export function radioGroup(label, choices, initial, onChange = () => {}) {
  const name = `choice${++radioGroupCount}`;
  const note = el("small");
  const radios = choices.map(({ value }) => {
    const radio = el("input", { type: "radio", name });
    radio.onchange = () => {
      choose(value);
      onChange(value);
    };
    return radio;
  });
  const chips = choices.map((choice, i) =>
    el("label", "", radios[i], el("span", "", choice.label)),
  );
  const node = el("fieldset", "", el("legend", "", label, " ", note), el("div", "chips", ...chips));
  const group = { node, value: initial, choose };
  choose(initial);
  return group;

  /** @param {Value} value */
  function choose(value) {
    const chosen = choices.findIndex((choice) => choice.value === value);
    for (const [i, radio] of radios.entries()) radio.checked = i === chosen;
    note.textContent = choices[chosen]?.note ?? "";
    group.value = value;
  }
}
