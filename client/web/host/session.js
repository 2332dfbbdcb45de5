// Signing in as the host, with a one-time ticket or the key that it gave, or else as a projector.
import { connection, hasCode } from "../net/connection.js";
import { t } from "../ui/language.js";

const STORAGE_KEY = "cardhall pass";

let hostKey = readHostKey();
let ticket = "";
let password = "";
let token = "";
let signedInAsHost = false;

export const isHost = () => signedInAsHost && connection.status !== "closed";

/** @param {(event: import("../net/connection.js").HallEvent) => void} onEvent */
export function startHostSession(onEvent) {
  connection.setRole({
    signIn,
    onEvent,
    onBye: ({ code }) => code === "key_replaced" && saveHostKey(""),
  });
}

/** @param {{ticket?: string, password?: string}} credentials */
export function connectWith(credentials) {
  ticket = credentials.ticket ?? ticket;
  password = credentials.password ?? password;
  return connection.connect();
}

/** @returns {Promise<void>} */
async function signIn() {
  const hall = await connection.open();
  const key = ticket || hostKey;
  const needsKey = location.pathname.startsWith("/host");
  if (!key && (needsKey || (hall.locked && !password))) return connection.close();
  try {
    const me = await helloWithFreeName(key);
    if (me.host_key) saveHostKey(me.host_key);
    [ticket, token, signedInAsHost] = ["", me.token, Boolean(me.host)];
  } catch (error) {
    if (!(key && hasCode(error, "wrong_password"))) throw error;
    // Drop one credential at a time: a used ticket must not cost the key that the tab has.
    if (ticket) ticket = "";
    else saveHostKey("");
    return signIn();
  }
  connection.reloadIfUpgraded();
  await connection.goOnline();
}

/** The host's terminal and other tabs may have taken the first names. @param {string} key */
async function helloWithFreeName(key) {
  const fields = { can: ["notice"], host_key: key || null, token: token || null, password };
  for (let number = 1; ; number++) {
    const name = key ? t("Host page {number}", { number }) : t("Projector {number}", { number });
    try {
      return await connection.hello({ ...fields, name });
    } catch (error) {
      if (!hasCode(error, "name_taken")) throw error;
    }
  }
}

function readHostKey() {
  try {
    return sessionStorage.getItem(STORAGE_KEY) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} key */
function saveHostKey(key) {
  hostKey = key;
  try {
    sessionStorage.setItem(STORAGE_KEY, key);
  } catch {
    // Where storage is blocked, the key lasts until the page is reloaded.
  }
}
