// Shows the screen that fits the session and the address.
import { HallError } from "./net/connection.js";
import { listen, resume, session } from "./net/session.js";
import { codeInAddress, go, goUp, memory, onMove, stored } from "./net/tab.js";
import { askToLeave, joinFromAddress, makeWayFor } from "./screens/joining.js";
import { lobby } from "./screens/lobby.js";
import { roomScreen } from "./screens/room.js";
import { atTheDoor, elsewhere, opening, welcome } from "./screens/welcome.js";
import { el, find, present, write } from "./ui/dom.js";
import { pressShortcut } from "./ui/keys.js";
import { chooseLanguage, t } from "./ui/language.js";
import { notify } from "./ui/notices.js";
import { sheet } from "./ui/sheet.js";

/** @typedef {{node: HTMLElement, update?: (news: import("./net/session.js").News) => void}} Screen */

/** @type {Screen} */
let screen;
let shown = "";

/** @returns {[string, () => Screen]} */
function fitting() {
  const { link, room, board } = session;
  if (link === "out") return ["welcome", welcome];
  if (link === "replaced") return ["elsewhere", elsewhere];
  if (!session.games.length) return ["opening", opening];
  if (room) return [`${room.room} ${room.game}`, () => roomScreen(room)];
  if (session.waiting) return ["door", atTheDoor];
  if (board?.status === "over") {
    return [
      "podium",
      () => fetched(import("./meets/podium.js").then(({ podium }) => podium(board))),
    ];
  }
  const address = location.hash.slice(1);
  if (!address) return [`lobby ${session.name}`, lobby];
  return [location.hash, () => fetched(import("./records/index.js").then(({ at }) => at(address)))];
}

/** A screen whose code comes only when it is wanted. @param {Promise<HTMLElement>} coming */
function fetched(coming) {
  const node = el("div");
  coming.then(
    (page) => node.isConnected && present(node, page),
    (problem) => {
      session.board = null;
      if (node.isConnected) goUp();
      notify(problem instanceof HallError ? problem.message : t("The hall cannot be reached."));
    },
  );
  return { node };
}

/** The code that leads to where the player sits: at a meet that is the meet's, not the table's. */
const ownCode = () => session.room?.meet?.meet ?? session.room?.room;

/** @param {import("./net/session.js").News} news */
function show(news) {
  const [name, make] = fitting();
  if (name !== shown) {
    shown = name;
    screen = make();
    document.title = session.hall?.title ?? "cardhall";
    present(find("main"), screen.node);
  }
  screen.update?.(news);
  write(find("#link"), session.link === "down" ? session.problem || t("Reconnecting…") : "");
}

/** @param {import("./net/session.js").News} news */
function heard(news) {
  const code = session.link === "up" && ownCode();
  const linked = codeInAddress();
  if (code && code !== linked) go(`/${code}`);
  show(news);
  if (news.type === "entered") {
    if (code && code !== linked) makeWayFor(linked);
    else joinFromAddress();
  }
  if (news.type === "left") {
    if (codeInAddress()) goUp();
    if (news.message && !session.board?.farewell) notify(news.message);
  }
  if (news.type === "notice") {
    if (news.code !== "host") notify(news.message);
    else sheet(t("From the host"), el("p", "", news.message)).classList.add("stays");
  }
}

function moved() {
  const code = ["up", "down"].includes(session.link) && ownCode();
  if (code && code !== codeInAddress()) {
    go(`/${code}`); // Back cannot be refused, only undone until the player has left
    askToLeave();
  } else {
    if (session.waiting === "meet" && !codeInAddress()) session.waiting = "";
    show({ type: "changed" });
    if (session.link === "up") joinFromAddress();
  }
}

const forTheHost = /^\/(host|board\/\w+)\/?$/.test(location.pathname);

function start() {
  if (forTheHost) {
    import("./host/index.js").then((host) => host.start());
    return;
  }
  listen(heard);
  onMove(moved);
  resume();
}

// A refusal that its caller has no better place for is shown as a notice.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof HallError)) return;
  event.preventDefault();
  notify(event.reason.message);
});

addEventListener("keydown", pressShortcut);
const chosen = memory.language ?? stored("language");
chooseLanguage(chosen ? [chosen] : navigator.languages, forTheHost).finally(start);
