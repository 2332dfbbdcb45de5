// Shows the screen that fits the session and the address.
import { HallError } from "./net/connection.js";
import { listen, resume, session } from "./net/session.js";
import { codeInAddress, go, goUp, onMove } from "./net/tab.js";
import { askToLeave, joinFromAddress, makeWayFor } from "./screens/joining.js";
import { lobby } from "./screens/lobby.js";
import { roomScreen } from "./screens/room.js";
import { elsewhere, opening, welcome } from "./screens/welcome.js";
import { el, find, present, write } from "./ui/dom.js";
import { pressShortcut } from "./ui/keys.js";
import { t } from "./ui/language.js";
import { notify } from "./ui/notices.js";

/** @typedef {{node: HTMLElement, update?: (news: import("./net/session.js").News) => void}} Screen */

/** @type {Screen} */
let screen;
let shown = "";

/** @returns {[string, () => Screen]} */
function fitting() {
  if (session.link === "out") return ["welcome", welcome];
  if (session.link === "replaced") return ["elsewhere", elsewhere];
  if (!session.games.length) return ["opening", opening];
  const { room } = session;
  if (room) return [`${room.room} ${room.game}`, () => roomScreen(room.game)];
  if (/^#(history|leaderboard|replay)/.test(location.hash)) return [location.hash, records];
  return ["lobby", lobby];
}

/** Few guests look at the records, so their code is fetched only when one does. */
function records() {
  const node = el("div");
  const address = location.hash.slice(1);
  import("./records/index.js")
    .then((module) => module.recordsAt(address))
    .then((page) => node.isConnected && present(node, page))
    .catch((problem) => {
      if (node.isConnected) goUp();
      notify(problem instanceof HallError ? problem.message : t("The hall cannot be reached."));
    });
  return { node };
}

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

listen((news) => {
  const code = session.link === "up" && session.room?.room;
  const linked = codeInAddress();
  if (code && code !== linked) go(`/${code}`);
  show(news);
  if (news.type === "entered") {
    if (code && code !== linked) makeWayFor(linked);
    else joinFromAddress();
  }
  if (news.type === "left") {
    if (codeInAddress()) goUp();
    if (news.message) notify(news.message);
  }
});

onMove(() => {
  const code = ["up", "down"].includes(session.link) && session.room?.room;
  if (code && code !== codeInAddress()) {
    go(`/${code}`); // Back cannot be refused, only undone until the player has left
    askToLeave();
  } else {
    show({ type: "changed" });
    if (session.link === "up") joinFromAddress();
  }
});

// A refusal that its caller has no better place for is shown as a notice.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof HallError)) return;
  event.preventDefault();
  notify(event.reason.message);
});

addEventListener("keydown", pressShortcut);
resume();
