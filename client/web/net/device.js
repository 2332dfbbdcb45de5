// What this browser keeps for each hall: its own id, and the names and tokens of its players.
import { readSetting, saveSetting } from "../tab.js";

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

/** @param {string} hall */
export function deviceId(hall) {
  const id = readSetting(`device ${hall}`) || newId;
  saveSetting(`device ${hall}`, id);
  return id;
}
