// Creating and updating elements, double clicks, and shortcuts. Strings become text, never HTML.

/**
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 */

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PX = 30;
// Where a second click soon after the first is meant.
const REPEATABLE = ".repeatable, .repeatable *, label, label *, input";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string | Attributes} attributes or just the class
 * @param {Child[]} children
 */
export const el = (tag, attributes = "", ...children) =>
  populate(document.createElement(tag), attributes, children);

/** @param {string} tag @param {string | Attributes} attributes @param {Child[]} children */
export const svg = (tag, attributes, ...children) =>
  populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @template {Element} Created
 * @param {Created} node @param {string | Attributes} attributes @param {Child[]} children
 */
function populate(node, attributes, children) {
  const values = typeof attributes === "string" ? { class: attributes || undefined } : attributes;
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined && value !== false) node.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child || child === 0) node.append(child instanceof Node ? child : String(child));
  }
  return node;
}

/** @param {string} selector @param {ParentNode} within */
export const find = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

/** Return one of the icons that index.html defines. @param {string} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24" }, svg("use", { href: `#${name}` }));

/**
 * `look` is the CSS class: a `round` button shows only its icon. `keys` is its shortcut.
 * If `onPress` returns a promise, presses are ignored until that has settled.
 * @param {string} label @param {(event: MouseEvent) => unknown} onPress
 * @param {{look?: string, icon?: string, keys?: string}} options
 */
export function button(label, onPress, { look = "plain", icon: name, keys } = {}) {
  const round = look === "round";
  const attributes = { type: "button", class: look, "aria-keyshortcuts": keys };
  const named = round ? { "aria-label": label, title: label } : {};
  const node = el("button", { ...attributes, ...named }, name && icon(name), !round && label);
  let busy = false;
  node.onclick = async (event) => {
    if (busy || node.matches("[aria-disabled=true]")) return;
    busy = true;
    try {
      await onPress(event);
    } finally {
      busy = false;
    }
  };
  return node;
}

let lastClick = { x: 0, y: 0, time: -Infinity, repeatable: false };

/**
 * Drop the second half of a double click or tap, whatever has come to lie under it meanwhile.
 * This goes by time and place, because iOS does not count taps in `detail`.
 * @param {MouseEvent} event a `mousedown` or a `click`, before it reaches its target
 */
export function ignoreDoubleClick(event) {
  const { clientX: x, clientY: y, timeStamp: time, target, detail } = event;
  if (!detail || !(target instanceof Element)) return; // made by a key or a script
  const repeatable = target.matches(REPEATABLE);
  const isSecond =
    time - lastClick.time < DOUBLE_CLICK_MS &&
    Math.hypot(x - lastClick.x, y - lastClick.y) < DOUBLE_CLICK_PX;
  if (isSecond && !(repeatable && lastClick.repeatable)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click" && !target.closest("[aria-disabled=true]")) {
    lastClick = { x, y, time, repeatable };
  }
}

/** Unlike `disabled`, this leaves the focus where it is.
 * @param {Element} node @param {unknown} enabled */
export const setEnabled = (node, enabled) => node.setAttribute("aria-disabled", String(!enabled));

/** Unchanged text is left alone, or a screen reader would read it out again.
 * @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Give `parent` these children. An equal old child is kept, so that it keeps the focus or a touch.
 * If the child with the focus goes, the one in its place gets it.
 * @param {Element} parent @param {(Element | false | null | undefined)[]} children
 */
export function updateChildren(parent, children) {
  const unused = [...parent.children];
  const focusedPlace = unused.findIndex((child) => child.matches(":focus-within"));
  const focusedChild = unused[focusedPlace];
  const focusedControl = focusedChild
    ? controlsIn(focusedChild).findIndex((control) => control.matches(":focus"))
    : -1;
  const wanted = children.flatMap((child) => {
    if (!child) return [];
    const match = unused.findIndex((old) => old.isEqualNode(child));
    return match < 0 ? [child] : unused.splice(match, 1);
  });
  for (const old of unused) old.remove();
  wanted.forEach((child, place) => {
    const current = parent.children[place] ?? null;
    if (current !== child) parent.insertBefore(child, current);
  });
  if (!focusedChild || parent.matches(":focus-within")) return;
  const heir = focusedChild.isConnected ? focusedChild : (wanted[focusedPlace] ?? wanted.at(-1));
  const controls = heir ? controlsIn(heir) : [];
  (controls[focusedControl] ?? controls.at(-1))?.focus({ preventScroll: true });
}

/** @param {Element} node @returns {HTMLElement[]} */
const controlsIn = (node) =>
  node instanceof HTMLButtonElement ? [node] : Array.from(node.querySelectorAll("button, input"));

/** Show a screen, focus its start, and close all dialogs but `.persistent` ones and `keepOpen`.
 * @param {Element} parent @param {Element} screen @param {Element} [keepOpen] */
export function showScreen(parent, screen, keepOpen) {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog !== keepOpen && !dialog.matches(".persistent")) dialog.close();
  }
  parent.replaceChildren(screen);
  scrollTo(0, 0);
  (find("[autofocus]", screen) ?? find("h1", screen))?.focus({ preventScroll: true });
}

/** Hide drawings from screen readers, which read `text` instead.
 * @param {string} text @param {Element[]} drawings */
export function withAltText(text, ...drawings) {
  for (const node of drawings) node.setAttribute("aria-hidden", "true");
  return [el("span", "visually-hidden", text), ...drawings];
}

/** @param {string} href */
export const loadStylesheet = async (href) =>
  document.querySelector(`[href="${href}"]`) ??
  new Promise((resolve, reject) => {
    const link = document.head.appendChild(el("link", { rel: "stylesheet", href }));
    link.onload = resolve;
    link.onerror = (error) => {
      link.remove(); // so that the next call tries again
      reject(error);
    };
  });

/** Return a module once its stylesheet has loaded too.
 * @template Module @param {Promise<Module>} module @param {string} style such as `forms/chat` */
export const importWithStyle = async (module, style) =>
  (await Promise.all([module, loadStylesheet(`/static/${style}.css`)]))[0];

/** @param {string} text */
export const heading = (text) => el("h1", { tabindex: -1 }, text);

/** @param {string} title @param {Child} content @param {Child[]} tools shown beside the title */
export const section = (title, content, ...tools) =>
  el("section", "", el("div", "title", el("h2", "", title), ...tools), content);

let otherKeysListener = (/** @type {string} */ _key) => {};

/** Listen for the keys that are no button's shortcut, while `node` is shown.
 * @param {Element} node @param {typeof otherKeysListener} listener */
export function onOtherKeys(node, listener) {
  otherKeysListener = (key) => node.isConnected && listener(key);
}

/** Click the visible button that lists this key in `aria-keyshortcuts`.
 * @param {KeyboardEvent} event */
export function handleShortcut(event) {
  const { key, target } = event;
  if (event.repeat && key === "Enter") event.preventDefault(); // or it presses button after button
  if (event.defaultPrevented || event.repeat || event.altKey) return;
  if (document.querySelector("dialog[open]") || !(target instanceof Element)) return;
  const withControl = event.ctrlKey || event.metaKey;
  if (target.matches("input") && key.length === 1 && !withControl) return;
  if (target.matches("input, button, a") && key === "Enter") return;
  const name = (withControl ? "Control+" : "") + (key.length === 1 ? key.toUpperCase() : key);
  const buttons = document.querySelectorAll(`[aria-keyshortcuts~="${CSS.escape(name)}"]`);
  const shown = [...buttons].find((node) => !node.closest("[hidden]"));
  if (!(shown instanceof HTMLElement)) return otherKeysListener(name);
  event.preventDefault();
  shown.click();
}
