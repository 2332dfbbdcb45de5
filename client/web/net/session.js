// A player's stay in the hall: coming in, coming back, and all that the hall has told them.
import { language } from "../ui/language.js";
import { Connection, disconnected, HallError } from "./connection.js";
import { memory, remember, store, stored } from "./tab.js";

const LONGEST_WAIT_MS = 3000;
const TAB = String(Math.random());
const CHAT_LINES = 100;
const CAN = ["notice", "meet", "hint", "switch"];
const PASSING = ["disconnected", "rate_limited", "unavailable"];

/** @typedef {Wire.FromHall | {type: "entered"} | {type: "changed"}} News */

export const session = {
  link: /** @type {"out" | "down" | "up" | "replaced"} */ ("out"),
  /** Why the link is down or out, in the hall's words. */
  problem: "",
  name: "",
  hall: /** @type {Wire.HallInfo | null} */ (null),
  games: /** @type {Wire.GameInfo[]} */ ([]),
  rooms: /** @type {Wire.RoomInfo[]} */ ([]),
  room: /** @type {Wire.RoomInfo | null} */ (null),
  state: /** @type {Wire.State | null} */ (null),
  /** When `state` came, which is when its clock was read. */
  stateAt: 0,
  chat: /** @type {Wire.ChatLine[]} */ ([]),
  board: /** @type {(Wire.BoardPush & {at: number, farewell?: string}) | null} */ (null),
  /** Where the host has yet to let this player in. */
  waiting: /** @type {"" | "hall" | "meet"} */ (""),
};

/** @type {Connection | undefined} */
let connection;
/** @type {(news: News) => void} */
let tell;
/** @type {(() => void)[]} */
const onceBack = [];
let failures = 0;
let retry = 0;

/** @param {typeof tell} listener */
export function listen(listener) {
  tell = listener;
}

/** @param {Wire.ToHall} request */
export const ask = (request) =>
  connection && session.link === "up" ? connection.ask(request) : Promise.reject(disconnected());

/** Come in as the tab's player, or else as the device's last, or else learn what to ask for. */
export function resume() {
  session.name = memory.player?.name ?? stored("name");
  if (session.name) return reconnect();
  setLink("out");
  knock().catch(() => {}); // `enter` tries again, and says what is wrong
}

/** @param {string} name @param {string} [password] */
export async function enter(name, password) {
  const { line, hall } = await knock();
  const known = memory.player?.hall === hall.id ? memory.player : undefined;

  const token = known?.name === name ? known.token : stored(tokenKey(hall.id, name));
  password ||= known?.password;
  if (hall.locked && !password) throw new HallError({ code: "wrong_password", message: "" });
  const how = { protocol: 1, heartbeat: true, hold: true, can: CAN, language: language() };
  const me = await line.ask({ type: "hello", ...how, name, token, password });
  store(tokenKey(hall.id, name), me.token);
  become({ hall: hall.id, name: me.name, token: me.token, password });
  session.waiting = me.waiting ? "hall" : "";
  if (!me.room) forgetRoom();
  line.keepAlive();
  const [{ games }, { rooms }] = await Promise.all([
    line.ask({ type: "games" }),
    line.ask({ type: "rooms", follow: true }),
  ]);
  Object.assign(session, { games, rooms, link: "up", problem: "" });
  failures = 0;
  tell({ type: "entered" });
  for (const wake of onceBack.splice(0)) wake();
}

/** @param {string} hall @param {string} name */
const tokenKey = (hall, name) => `token ${hall} ${name.normalize("NFKC").toLowerCase()}`;

/** @param {NonNullable<typeof memory.player>} player */
function become(player) {
  store(tokenKey(player.hall, player.name), player.token);
  store("name", player.name);
  store(`tab ${player.name}`, TAB);
  remember({ player });
  session.name = player.name;
}

/** Hand the device to someone else. The token stays, for when this player is back. */
export function signOut() {
  clearTimeout(retry);
  connection?.close();
  forgetRoom();
  store("name", "");
  remember({ player: memory.player && { ...memory.player, name: "", token: "" } });
  Object.assign(session, { name: "", board: null });
  setLink("out");
}

export async function leave() {
  await ask({ type: "leave" });
  heard({ type: "left", room: "", code: "", message: "" });
}

/** Make a move. It is sent again after a drop: its prompt keeps it from counting twice.
 * @param {Wire.Act["action"]} action */
export async function act(action) {
  const prompt = session.state?.prompt ?? null;
  while (prompt === session.state?.prompt) {
    try {
      await ask({ type: "act", prompt, action });
      return;
    } catch (problem) {
      if (!(problem instanceof HallError && problem.code === "disconnected")) throw problem;
      await new Promise((wake) => onceBack.push(() => wake(null)));
    }
  }
}

export async function reconnect() {
  clearTimeout(retry);
  store(`tab ${session.name}`, TAB);
  setLink("down", session.problem);
  try {
    await enter(session.name);
  } catch (problem) {
    if (!(problem instanceof HallError)) throw problem;
    if (!PASSING.includes(problem.code)) setLink("out", problem.message);
    else if (problem.code !== "disconnected") lost();
  }
}

/** A tab that was asleep never heard that it was replaced, and must not take the seat back. */
function retryOrYield() {
  const latest = stored(`tab ${session.name}`);
  if (latest && latest !== TAB) setLink("replaced");
  else reconnect();
}

async function knock() {
  connection?.close();
  const line = new Connection(heard, lost);
  connection = line;
  const { hall } = await line.ask({ type: "about" });
  session.hall = hall;
  tell({ type: "changed" });
  reloadIfUpgraded(hall);
  return { line, hall };
}

/** @param {Wire.HallInfo} hall */
export function reloadIfUpgraded(hall) {
  const ours = document.querySelector("meta[name=version]")?.getAttribute("content");
  const theirs = hall.page?.version;
  if (theirs && theirs !== ours && theirs !== memory.reloadedFor) {
    remember({ reloadedFor: theirs });
    location.reload();
  }
}

/** @param {Wire.Bye} [bye] */
function lost(bye) {
  if (session.link === "out") return;
  if (bye?.code === "replaced") return setLink("replaced");
  if (bye?.code === "kicked" || bye?.code === "banned") return setLink("out", bye.message);
  const lasting = bye?.code === "shutdown" || bye?.code === "hall_full";
  setLink("down", lasting ? bye.message : session.problem);
  retry = setTimeout(retryOrYield, Math.min(LONGEST_WAIT_MS, 100 * 2 ** failures++));
}

/** @param {Wire.FromHall} push */
function heard(push) {
  if (push.type === "room") {
    if (push.room !== session.room?.room) forgetRoom();
    const ended = Boolean(session.state?.result);
    const switched = push.game !== session.room?.game;
    if (switched || ended === (push.status === "playing")) session.state = null; // of another game
    if (push.meet?.meet !== session.board?.meet) session.board = null;
    session.waiting = "";
    session.room = push;
  } else if (push.type === "state") {
    session.state = push;
    session.stateAt = Date.now();
  } else if (push.type === "chat") {
    session.chat = [...session.chat, push].slice(-CHAT_LINES);
  } else if (push.type === "rooms") {
    session.rooms = push.rooms;
  } else if (push.type === "board") {
    session.board = { ...push, at: Date.now() };
  } else if (push.type === "notice") {
    if (push.code === "renamed" && push.name && memory.player)
      become({ ...memory.player, name: push.name });
    if (push.code === "let_in") listRooms("entered");
  } else if (push.type === "left") {
    if (push.code === "moved") return; // the next table is on its way
    if (session.board?.status === "over") session.board.farewell = push.message;
    forgetRoom();
    session.rooms = [];
    listRooms("changed");
  }
  tell(push);
}

/** @param {"entered" | "changed"} type */
async function listRooms(type) {
  const reply = await ask({ type: "rooms" }).catch(() => null); // coming back lists them anyway
  if (!reply) return;
  Object.assign(session, { rooms: reply.rooms, waiting: "" });
  tell({ type });
}

function forgetRoom() {
  Object.assign(session, { room: null, state: null, chat: [] });
}

/** @param {typeof session.link} link */
function setLink(link, problem = "") {
  Object.assign(session, { link, problem });
  tell({ type: "changed" });
}

function wake() {
  if (document.hidden) return;
  if (session.link === "up") connection?.probe();
  else if (session.link === "down" && failures) retryOrYield();
}

for (const event of ["visibilitychange", "pageshow", "online"]) addEventListener(event, wake);
