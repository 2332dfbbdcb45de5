// This tab's address, and what it remembers. That rides in its history, which outlasts a reload
// even where storage is blocked.

/**
 * @type {{
 *   player?: {hall: string, name: string, token: string, password?: string},
 *   joined?: Wire.Join,
 *   draft?: {key: string, work: unknown},
 *   language?: string,
 *   reloadedFor?: string,
 * }}
 */
export const memory = history.state?.memory ?? {};

let moved = () => {};

/** @param {typeof memory} facts */
export function remember(facts) {
  Object.assign(memory, facts);
  try {
    history.replaceState({ ...history.state, memory }, "");
  } catch {
    // Safari refuses a burst of these; the next one carries everything.
  }
}

export const codeInAddress = () => location.pathname.replaceAll("/", "").toUpperCase();

/** @param {string} address */
export function go(address, inPlace = false) {
  if (inPlace) history.replaceState(history.state, "", address);
  else history.pushState({ memory, inner: true }, "", address);
  moved();
}

/** To where the player came from, or to the lobby if that is not on this page. */
export function goUp() {
  if (history.state?.inner) return history.back();
  history.replaceState({ memory }, "", "/");
  moved();
}

/** @param {() => void} listener */
export function onMove(listener) {
  moved = listener;
  addEventListener("popstate", () => {
    remember({});
    moved();
  });
}

/** What this device keeps for all its tabs, if it will. @param {string} key */
export function stored(key) {
  try {
    return localStorage.getItem(`cardhall ${key}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} key @param {string} value */
export function store(key, value) {
  try {
    localStorage.setItem(`cardhall ${key}`, value);
  } catch {
    // Play goes on without it.
  }
}
