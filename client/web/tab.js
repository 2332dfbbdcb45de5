// The browser tab: its address, what it remembers across a reload, and what the device stores.

/**
 * Kept in `history.state`, which outlasts a reload even where storage is blocked. `lastPlace` is
 * the code of the latest room or meet since signing in, or "" for a new player who has been in none.
 * @type {{
 *   player?: {hall: string, name: string, token: string, password?: string},
 *   joined?: Wire.Join,
 *   lastPlace?: string,
 *   typed?: string[],
 *   draft?: {key: string, work: unknown},
 *   chatRead?: Wire.RecentLine,
 *   missedSaid?: string,
 *   usesKeyboard?: boolean,
 *   language?: string,
 *   reloadedFor?: string,
 * }}
 */
export const tabMemory = history.state?.memory ?? {};

let addressListener = () => {};

/** @param {typeof tabMemory} changes */
export function rememberInTab(changes) {
  Object.assign(tabMemory, changes);
  try {
    history.replaceState({ ...history.state, memory: tabMemory }, "");
  } catch {
    // Safari refuses a burst of these calls. The next call saves everything again.
  }
}

export const codeInAddress = () => location.pathname.replaceAll("/", "").toUpperCase();

/** @param {string} address */
export function navigate(address, replace = false) {
  if (replace) history.replaceState(history.state, "", address);
  else history.pushState({ memory: tabMemory, inner: true }, "", address);
  addressListener();
}

/** Put the lobby under a room that was opened by its link, or Back would leave the page unasked. */
export function keepBackOnThePage() {
  if (history.state?.inner) return;
  const address = location.pathname;
  history.replaceState({ memory: tabMemory }, "", "/");
  history.pushState({ memory: tabMemory, inner: true }, "", address);
}

/** Go back to where the player came from, or to the lobby if that was another site. */
export function goBack() {
  if (history.state?.inner) return history.back();
  history.replaceState({ memory: tabMemory }, "", "/");
  addressListener();
}

/** @param {() => void} listener */
export function onAddressChange(listener) {
  addressListener = listener;
  addEventListener("popstate", () => {
    rememberInTab({});
    addressListener();
  });
}

/** Return a value that all of the device's tabs share, or "" if storage is blocked.
 * @param {string} key */
export function readSetting(key) {
  try {
    return localStorage.getItem(`cardhall ${key}`) ?? "";
  } catch {
    return "";
  }
}

export function settingKeys() {
  try {
    return Object.keys(localStorage).flatMap((key) => key.match(/^cardhall (.+)/)?.[1] ?? []);
  } catch {
    return [];
  }
}

/** @param {string} key @param {string} value "" removes the setting */
export function saveSetting(key, value) {
  try {
    if (value) localStorage.setItem(`cardhall ${key}`, value);
    else localStorage.removeItem(`cardhall ${key}`);
  } catch {
    // Storage is blocked, and the page works without it.
  }
}

/** @param {string} name */
export const nameKey = (name) => name.normalize("NFKC").toLowerCase();

/** @param {string} hall @param {string} name */
const tokenKey = (hall, name) => `token ${hall} ${nameKey(name)}`;

/** @param {string} hall @param {string} name */
export const storedToken = (hall, name) => readSetting(tokenKey(hall, name));

/** Store a token under its player's name, and no longer under `oldName`. A namesake's is kept.
 * @param {{hall: string, name: string, token: string}} player @param {string} oldName */
export function storeToken({ hall, name, token }, oldName) {
  if (![token, ""].includes(storedToken(hall, name))) return;
  if (oldName !== name && storedToken(hall, oldName) === token) removeName(hall, oldName);
  saveSetting(tokenKey(hall, name), token);
}

/** @param {string} hall @param {string} name */
export function removeName(hall, name) {
  saveSetting(tokenKey(hall, name), "");
  saveSetting(`tab ${name}`, "");
  if (nameKey(readSetting("name")) === nameKey(name)) saveSetting("name", "");
}

const newId = crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Return the secret by which this hall knows the device. @param {string} hall */
export function deviceId(hall) {
  const id = readSetting(`device ${hall}`) || newId;
  saveSetting(`device ${hall}`, id);
  return id;
}
