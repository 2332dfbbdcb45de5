// Making and updating elements. Strings only ever become text, never HTML.

/**
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string | Attributes} attributes or just the class @param {Child[]} children
 */
export const el = (tag, attributes = "", ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @param {string} tag @param {string | Attributes} attributes @param {Child[]} children */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @template {Element} Made
 * @param {Made} node @param {string | Attributes} attributes @param {Child[]} children
 */
function fill(node, attributes, children) {
  const given = typeof attributes === "string" ? { class: attributes || undefined } : attributes;
  for (const [name, value] of Object.entries(given)) {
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

/** One of the drawings in index.html. @param {string} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24" }, svg("use", { href: `#${name}` }));

/**
 * A `round` button shows only its icon.
 * @param {string} label @param {(event: MouseEvent) => unknown} press
 * @param {{look?: string, icon?: string, keys?: string}} how
 */
export function button(label, press, { look = "plain", icon: name, keys } = {}) {
  const round = look === "round";
  const attributes = { type: "button", class: look, "aria-keyshortcuts": keys };
  const named = round ? { "aria-label": label, title: label } : {};
  const node = el("button", { ...attributes, ...named }, name && icon(name), !round && label);
  node.onclick = (event) => node.getAttribute("aria-disabled") === "true" || press(event);
  return node;
}

/** Unlike `disabled`, this leaves the focus where it is. @param {Element} node @param {unknown} on */
export const enable = (node, on) => node.setAttribute("aria-disabled", String(!on));

/** A screen reader would read the same text out again. @param {Node} node @param {string} text */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Give `parent` these children. Those that it has alike stay, with the focus or a finger on them.
 * @param {Element} parent @param {(Element | false | null | undefined)[]} children
 */
export function refill(parent, children) {
  const spare = [...parent.children];
  const wanted = children.flatMap((child) => {
    if (!child) return [];
    const twin = spare.findIndex((old) => old.isEqualNode(child));
    return twin < 0 ? [child] : spare.splice(twin, 1);
  });
  for (const old of spare) old.remove();
  wanted.forEach((child, place) => {
    const there = parent.children[place] ?? null;
    if (there !== child) parent.insertBefore(child, there);
  });
}

/** Put up a screen, with the focus at its start and no sheet over it but one that `stays` or is `spared`.
 * @param {Element} parent @param {Element} screen @param {Element} [spared] */
export function present(parent, screen, spared) {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog !== spared && !dialog.matches(".stays")) dialog.close();
  }
  parent.replaceChildren(screen);
  scrollTo(0, 0);
  (find("[autofocus]", screen) ?? find("h1", screen))?.focus({ preventScroll: true });
}

/** A drawing, and what a screen reader says instead. @param {string} text @param {Element[]} drawn */
export function described(text, ...drawn) {
  for (const node of drawn) node.setAttribute("aria-hidden", "true");
  return [el("span", "unseen", text), ...drawn];
}

/** @param {string} href */
export const fetchStyle = (href) =>
  document.querySelector(`[href="${href}"]`) ??
  new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(el("link", { rel: "stylesheet", href }), { onload, onerror }),
    );
  });

/** @param {string} text */
export const heading = (text) => el("h1", { tabindex: -1 }, text);
