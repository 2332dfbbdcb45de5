// The host's first screen: opening a meet, those that are open or over, the people and the rooms.
import { session } from "../../net/session.js";
import { go } from "../../net/tab.js";
import { invitation } from "../../screens/joining.js";
import { languageChooser } from "../../screens/welcome.js";
import { button, el, heading, icon, refill } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { sheet } from "../../ui/sheet.js";
import { ask, askPages } from "../link.js";
import { askForLesson, askForTournament } from "../meets/opening.js";
import { statusOf, titleOf } from "../meets/words.js";
import { dated, dotted, rowButton, section } from "../parts.js";
import { peopleList } from "./people.js";
import { tellEveryone } from "./powers.js";
import { roomRow } from "./rooms.js";

const POLL_MS = 1500;
const LATEST = 6;

/** @returns {import("../parts.js").Screen} */
export function home() {
  const people = peopleList();
  const [open, rooms, reports] = [el("ul", "rows"), el("ul", "rows"), el("ul", "rows")];
  const classes = el("div", "actions");
  const earlier = button(t("Show all"), showAll, { look: "link" });
  const underWay = section(t("Open now"), open);
  const byClass = section(t("Progress by class"), classes);
  /** @type {Wire.MeetInfo[]} */
  let meets = [];
  let listed = LATEST;
  let openCodes = "";
  const classNames = () => classesOf(meets);
  const node = el(
    "div",
    "page host",
    header(),
    el(
      "div",
      "content halves",
      el(
        "div",
        "stack",
        underWay,
        offers(classNames),
        section(t("Reports"), reports, earlier),
        byClass,
        languageChooser(),
      ),
      el("div", "stack", people.node, section(t("Rooms"), rooms)),
    ),
  );
  underWay.hidden = byClass.hidden = earlier.hidden = true;

  function showAll() {
    listed = Infinity;
    showMeets();
    reports.querySelectorAll("button")[LATEST]?.focus();
  }

  function showMeets() {
    const over = meets.filter(({ status }) => status === "over");
    const none =
      !over.length && el("li", "soft", t("Each lesson and tournament leaves its report here."));
    refill(open, meets.filter(({ status }) => status !== "over").map(meetRow));
    refill(reports, [...over.slice(0, listed).map(meetRow), none]);
    refill(classes, classesOf(over).map(classButton));
    underWay.hidden = !open.firstChild;
    byClass.hidden = !classes.firstChild;
    earlier.hidden = over.length <= listed;
  }

  async function poll() {
    const [all, everyone] = await Promise.all([ask({ type: "rooms" }), ask({ type: "people" })]);
    people.show(everyone);
    const ordinary = all.rooms.filter((room) => !room.meet).map(roomRow);
    refill(rooms, ordinary.length ? ordinary : [el("li", "soft", t("No room is open yet."))]);
    const codes = all.rooms.filter(({ room, meet }) => room === meet?.meet).map(({ room }) => room);
    if (`${codes}.` === openCodes) return;
    meets = await askPages(
      (offset) => ({ type: "meets", offset }),
      (reply) => reply.meets,
    );
    openCodes = `${codes}.`;
    showMeets();
  }

  const lookAgain = () => poll().catch(() => {});
  const ticker = setInterval(lookAgain, POLL_MS);
  // What the host has just done shows at once, since the hall answers requests in order.
  node.addEventListener("click", lookAgain);
  addEventListener("close", lookAgain, { capture: true });
  function leave() {
    clearInterval(ticker);
    removeEventListener("close", lookAgain, { capture: true });
  }
  function load() {
    openCodes = "";
    return poll();
  }
  return { node, load, leave };
}

function header() {
  const invite = () => sheet(t("Invite others"), invitation());
  return el(
    "header",
    "felt",
    el("div", "grow", heading(session.hall?.title ?? ""), el("p", "soft", t("The host's page"))),
    el(
      "div",
      "actions",
      button(t("Tell everyone"), tellEveryone, { icon: "chat" }),
      button(t("Invite others"), invite, { icon: "code" }),
    ),
  );
}

/** @param {() => string[]} classNames */
function offers(classNames) {
  /** @param {string} name @param {string} text @param {string} verb @param {() => void} press */
  const offer = (name, text, verb, press) =>
    el(
      "div",
      "panel venture",
      el("span", "badge felt", icon(name)),
      el("p", "", text),
      button(verb, press, { look: "primary" }),
    );
  const lesson = t("Every pupil solves the same hands, and you leave with the marks.");
  const tournament = t("Several games, seated anew by standing, and a podium at the end.");
  return el(
    "div",
    "ventures",
    offer("grid", lesson, t("Run a lesson"), () => askForLesson(classNames())),
    offer("cup", tournament, t("Run a tournament"), askForTournament),
  );
}

/** @param {Wire.MeetInfo} info */
function meetRow(info) {
  const over = info.status === "over";
  const address = over ? `/host#/report/${info.id}` : `/host#/meet/${info.meet}`;
  const facts = dotted(info.meet, over ? dated(info.opened) : statusOf(info.status));
  const text = el("span", "grow", el("b", "name", titleOf(info)), el("small", "", facts));
  const mark = icon(info.format === "lesson" ? "grid" : "cup");
  return el(
    "li",
    "",
    rowButton(() => go(address), mark, text, icon("next")),
  );
}

/** Each once, as it was last written. @param {Wire.MeetInfo[]} meets */
function classesOf(meets) {
  const names = meets.flatMap((info) => (info.format === "lesson" && info.class) || []);
  return [...new Map(names.reverse().map((name) => [name.toLowerCase(), name])).values()].sort();
}

/** @param {string} name */
const classButton = (name) =>
  button(name, () => go(`/host#/class/${encodeURIComponent(name)}`), { icon: "chart" });
