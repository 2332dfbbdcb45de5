// The link of a host's or a projector's tab to the hall. Unlike a guest's, it holds no seat.
import { Connection, disconnected, HallError } from "../net/connection.js";
import { reloadIfUpgraded, session } from "../net/session.js";
import { language, t } from "../ui/language.js";

const RETRY_MS = 1500;
const PASS = "cardhall pass";
const PASSING = ["disconnected", "rate_limited", "unavailable"];
const FINAL = ["kicked", "banned", "key_replaced"];

/** @typedef {Wire.FromHall | {type: "entered"} | {type: "changed"}} News */

export const link = {
  state: /** @type {"opening" | "up" | "down" | "out"} */ ("opening"),
  host: false,
  /** Why the link is out, in the hall's words. */
  problem: "",
};

/** @type {Connection | undefined} */
let connection;
/** @type {(news: News) => void} */
let tell;
let pass = keptPass();
let ticket = "";
let password = "";
let token = "";
let retry = 0;

/** @param {typeof tell} listener */
export function listen(listener) {
  tell = listener;
}

/** @param {Wire.ToHall} request */
export const ask = (request) =>
  connection && link.state === "up" ? connection.ask(request) : Promise.reject(disconnected());

/** Every page of a long reply.
 * @template Item
 * @param {(offset: number) => Wire.ToHall} request
 * @param {(reply: Awaited<ReturnType<typeof ask>>) => Item[]} itemsOf */
export async function askPages(request, itemsOf) {
  const items = [];
  for (let /** @type {number | null} */ offset = 0; offset !== null; ) {
    const reply = await ask(request(offset));
    items.push(...itemsOf(reply));
    offset = reply.next;
  }
  return items;
}

/** @param {{ticket?: string, password?: string}} given */
export async function connect(given = {}) {
  ticket = given.ticket ?? ticket;
  password = given.password ?? password;
  clearTimeout(retry);
  connection?.close();
  connection = new Connection((push) => tell(push), lost);
  try {
    await enter(connection);
  } catch (problem) {
    if (!(problem instanceof HallError)) throw problem;
    if (problem.code === "wrong_password" && (ticket || pass)) {
      if (ticket) ticket = "";
      else keepPass("");
      await connect(); // a spent link must not cost the pass that the tab has
    } else if (!PASSING.includes(problem.code)) shutOut(problem.message);
    else if (problem.code !== "disconnected") lost();
  }
}

/** @param {Connection} line */
async function enter(line) {
  const { hall } = await line.ask({ type: "about" });
  session.hall = hall;
  const key = ticket || pass;
  const forTheHost = location.pathname.startsWith("/host");
  if (!key && (forTheHost || (hall.locked && !password))) return shutOut("");
  const me = await hello(line, key);
  if (me.host_key) keepPass(me.host_key);
  [ticket, token] = ["", me.token];
  reloadIfUpgraded(hall);
  line.keepAlive();
  session.games = /** @type {Wire.GameInfo[]} */ ((await line.ask({ type: "games" })).games);
  Object.assign(link, { state: "up", host: Boolean(me.host), problem: "" });
  tell({ type: "entered" });
}

/** Under the first name that is free: the host's terminal and other tabs are there too.
 * @param {Connection} line @param {string} key */
async function hello(line, key) {
  const how = { protocol: 1, heartbeat: true, can: ["notice"] };
  const who = { host_key: key || null, token: token || null, password, language: language() };
  for (let number = 1; ; number++) {
    const name = key ? t("Host page {number}", { number }) : t("Projector {number}", { number });
    try {
      return await line.ask({ type: "hello", ...how, ...who, name });
    } catch (problem) {
      if (!(problem instanceof HallError && problem.code === "name_taken")) throw problem;
    }
  }
}

/** @param {Wire.Bye} [bye] */
function lost(bye) {
  if (bye?.code === "key_replaced") keepPass("");
  if (bye && FINAL.includes(bye.code)) return shutOut(bye.message);
  if (link.state === "up") link.state = "down";
  tell({ type: "changed" });
  retry = setTimeout(connect, RETRY_MS);
}

/** @param {string} problem */
function shutOut(problem) {
  connection?.close();
  Object.assign(link, { state: "out", host: false, problem });
  tell({ type: "changed" });
}

function keptPass() {
  try {
    return sessionStorage.getItem(PASS) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} given */
function keepPass(given) {
  pass = given;
  try {
    sessionStorage.setItem(PASS, given);
  } catch {
    // It then lasts until the page is loaded again.
  }
}

addEventListener("visibilitychange", () => link.state === "up" && connection?.probe());
