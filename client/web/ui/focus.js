// For someone who uses a keyboard, keeps the focus on the page and on the next thing to do.
// A screen gives that thing, or the group of controls that it is first in, the attribute `data-next`.
import { rememberInTab, tabMemory } from "../tab.js";

// Elsewhere the focus is where the player has put it, and is left there.
const FOLLOWS_THE_GAME = "h1, .table > :not(.bar) *";

/** @type {Element | undefined} */
let lastNext;
let isTyping = false;

export function watchFocus() {
  setUsesKeyboard(Boolean(tabMemory.usesKeyboard));
  addEventListener("pointerdown", () => setUsesKeyboard(false), true);
  addEventListener("keydown", onKey, true);
  const changes = { subtree: true, childList: true, attributes: true };
  new MutationObserver(keepFocus).observe(document.body, changes);
}

/** @param {KeyboardEvent} event */
function onKey({ key, target }) {
  const isInField = target instanceof HTMLInputElement;
  isTyping = isInField && (key.length === 1 || key === "Backspace");
  const mayBeOnScreen = isInField && matchMedia("(hover: none)").matches;
  if (key === "Tab" || !mayBeOnScreen) setUsesKeyboard(true);
}

/** @param {boolean} usesKeyboard */
function setUsesKeyboard(usesKeyboard) {
  document.documentElement.classList.toggle("keyboard", usesKeyboard);
  if (usesKeyboard === Boolean(tabMemory.usesKeyboard)) return;
  rememberInTab({ usesKeyboard });
  lastNext = firstShown("[data-next]", document);
}

/** @param {Element} node */
const isShown = (node) =>
  node.getClientRects().length > 0 && getComputedStyle(node).visibility === "visible";

/** @param {string} selector @param {ParentNode} within */
const firstShown = (selector, within) =>
  /** @type {HTMLElement | undefined} */ ([...within.querySelectorAll(selector)].find(isShown));

function keepFocus() {
  if (!tabMemory.usesKeyboard) return;
  const focused = document.activeElement;
  const isLost = !focused || focused === document.body || !isShown(focused);
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  if (dialog) {
    if (isLost) firstShown("button", dialog)?.focus();
    return;
  }
  const next = firstShown("[data-next]", document);
  if (isLost || (next && next !== lastNext && focused.matches(FOLLOWS_THE_GAME))) {
    // The Enter that ends an answer must not press Rematch, if the game has ended meanwhile.
    if (!next || (isTyping && next.matches("footer *"))) firstShown("h1", document)?.focus();
    else (firstShown("button, input", next) ?? next).focus();
  }
  lastNext = next;
}
