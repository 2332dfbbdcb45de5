// The keyboard: a key presses the button that names it in `aria-keyshortcuts`.

let fallback = (/** @type {string} */ _key) => {};

/** The keys that no button names, while `node` is shown.
 * @param {Element} node @param {typeof fallback} listener */
export function onOtherKeys(node, listener) {
  fallback = (key) => node.isConnected && listener(key);
}

/** @param {KeyboardEvent} event */
export function pressShortcut(event) {
  const { key, target } = event;
  if (event.defaultPrevented || event.repeat || event.altKey) return;
  if (document.querySelector("dialog[open]") || !(target instanceof Element)) return;
  const control = event.ctrlKey || event.metaKey;
  if (target.matches("input") && key.length === 1 && !control) return;
  if (target.matches("input, button, a") && key === "Enter") return;
  const name = (control ? "Control+" : "") + (key.length === 1 ? key.toUpperCase() : key);
  const named = document.querySelectorAll(`[aria-keyshortcuts~="${CSS.escape(name)}"]`);
  const shown = [...named].find((node) => !node.closest("[hidden]"));
  if (!(shown instanceof HTMLElement)) return fallback(name);
  event.preventDefault();
  shown.click();
}
