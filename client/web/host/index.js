// The host's page and the projector's: shows the screen that fits the link and the address.
import { HallError } from "../net/connection.js";
import { session } from "../net/session.js";
import { go, onMove } from "../net/tab.js";
import { fetchStyle, find, present, write } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { notify } from "../ui/notices.js";
import { home } from "./hall/home.js";
import { addIcons } from "./icons.js";
import { ask, connect, link, listen } from "./link.js";
import { teachersBoard } from "./meets/board.js";
import { opening, refused, shutOut } from "./outside.js";
import { projector } from "./projector/index.js";
import { classProgress } from "./reports/progress.js";
import { meetReport } from "./reports/report.js";

/** @typedef {import("./parts.js").Screen} Screen */

const STYLES = [
  "records/records",
  "host/host",
  "host/tables",
  "host/meets/board",
  "host/projector/projector",
];

/** @type {Screen | undefined} */
let screen;
let shown = "";

export async function start() {
  const ticket = takeTicket();
  addIcons();
  await Promise.all(STYLES.map((name) => fetchStyle(`/static/${name}.css`)));
  listen(heard);
  onMove(() => {
    const pasted = takeTicket();
    if (pasted) connect({ ticket: pasted });
    else show();
  });
  show();
  await connect({ ticket });
  if (ticket && link.host) await showMeetThatWaits();
}

/** `cardhall lesson --open` has just opened one, and the class is waiting for its code. */
async function showMeetThatWaits() {
  const [latest] = (await ask({ type: "meets" })).meets;
  if (latest?.status === "waiting" && shown === "home") go(`/board/${latest.meet}`);
}

/** The one-time link's secret leaves the address bar, since the screen may be mirrored. */
function takeTicket() {
  const ticket = location.hash.slice(1);
  if (!ticket || ticket.startsWith("/")) return "";
  history.replaceState(history.state, "", location.pathname);
  return ticket;
}

/** @returns {[string, () => Screen]} */
function fitting() {
  if (link.state === "opening") return ["opening", opening];
  const code = location.pathname.split("/")[2]?.toUpperCase();
  if (link.state === "out" || !(code || link.host)) {
    return [`out ${link.problem}`, () => shutOut(Boolean(code))];
  }
  if (code) return [`projector ${code} ${link.host}`, () => projector(code)];
  const [, kind, id = ""] = location.hash.split("/");
  if (kind === "meet") return [location.hash, () => teachersBoard(id)];
  if (kind === "report") return [location.hash, () => meetReport(id)];
  if (kind === "class") return [location.hash, () => classProgress(decodeURIComponent(id))];
  return ["home", home];
}

function show(afresh = false) {
  write(find("#link"), link.state === "down" ? t("Reconnecting…") : "");
  const [name, make] = fitting();
  if (name !== shown) putUp(name, make());
  else if (!afresh) return;
  const loading = screen;
  loading?.load?.().catch((problem) => {
    if (!(problem instanceof HallError)) throw problem;
    if (problem.code === "disconnected" || screen !== loading) return;
    putUp("refused", refused(problem.message));
  });
}

/** @param {string} name @param {Screen} next */
function putUp(name, next) {
  screen?.leave?.();
  find("#notices").replaceChildren(); // it may name someone, and the next screen be the wall's
  [shown, screen] = [name, next];
  document.title = session.hall?.title ?? "cardhall";
  present(find("main"), screen.node);
}

/** @param {import("./link.js").News} news */
function heard(news) {
  if (news.type === "changed") return show();
  if (news.type === "entered" || (news.type === "notice" && news.code === "let_in")) {
    return show(true);
  }
  if (news.type !== "notice") return screen?.heard?.(news);
  if (news.code === "knock" && find("dialog[open]")) return; // it would pass for the sheet's refusal
  // A stranger's name may be rude, and is not for the wall.
  const unnamed = news.code === "knock" && shown.startsWith("projector");
  notify(unnamed ? t("Someone is waiting to be let in.") : news.message);
}
