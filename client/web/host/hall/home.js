// The host's first screen: opening a meet, and the lists of meets, reports, people and rooms.
import { ask, askPages, connection } from "../../net/connection.js";
import { languageChooser } from "../../screens/welcome.js";
import { navigate } from "../../tab.js";
import { button, el, heading, icon, section, updateChildren } from "../../ui/dom.js";
import { formatDate, joinFacts, t } from "../../ui/language.js";
import { showInvitation } from "../address.js";
import { hostMeetTitle, statusLabel } from "../meets/marks.js";
import { askForLesson, askForTournament } from "../meets/opening.js";
import { keepAwake } from "../wake-lock.js";
import { rowButton } from "../widgets.js";
import { askForNotice, peopleList } from "./people.js";
import { roomRow } from "./rooms.js";

const POLL_INTERVAL_MS = 1500;
const FIRST_REPORTS_SHOWN = 6;

/** @returns {import("../widgets.js").Screen} */
export function homeScreen() {
  const people = peopleList();
  const [open, rooms, reports] = [el("ul", "rows"), el("ul", "rows"), el("ul", "rows")];
  const classes = el("div", "actions");
  const showAllButton = button(t("Show all"), showAll, { look: "link" });
  const openSection = section(t("Open now"), open);
  const classSection = section(t("Progress by class"), classes);
  /** @type {Wire.MeetInfo[]} */
  let meets = [];
  let reportsShown = FIRST_REPORTS_SHOWN;
  // The open meets at the last poll: the long list is fetched again only when they change.
  /** @type {string | null} */
  let openCodes = null;
  const classNames = () => classesOf(meets);
  const node = el(
    "div",
    "page host",
    header(),
    el(
      "div",
      "content two-columns",
      el(
        "div",
        "stack",
        openSection,
        meetOffers(classNames),
        section(t("Reports"), reports, showAllButton),
        classSection,
        languageChooser(),
      ),
      el("div", "stack", people.node, section(t("Rooms"), rooms)),
    ),
  );
  openSection.hidden = classSection.hidden = showAllButton.hidden = true;

  function showAll() {
    reportsShown = Infinity;
    showMeets();
    reports.querySelectorAll("button")[FIRST_REPORTS_SHOWN]?.focus();
  }

  function showMeets() {
    const over = meets.filter(({ status }) => status === "over");
    const none =
      !over.length && el("li", "muted", t("Each lesson and tournament leaves its report here."));
    updateChildren(open, meets.filter(({ status }) => status !== "over").map(meetRow));
    updateChildren(reports, [...over.slice(0, reportsShown).map(meetRow), none]);
    updateChildren(classes, classesOf(over).map(classButton));
    openSection.hidden = !open.firstChild;
    if (node.isConnected) keepAwake(!openSection.hidden);
    classSection.hidden = !classes.firstChild;
    showAllButton.hidden = over.length <= reportsShown;
  }

  async function poll() {
    const [all, everyone] = await Promise.all([ask({ type: "rooms" }), ask({ type: "people" })]);
    people.show(everyone);
    const ordinary = all.rooms.filter((room) => !room.meet).map(roomRow);
    updateChildren(
      rooms,
      ordinary.length ? ordinary : [el("li", "muted", t("No room is open yet."))],
    );
    const codes = all.rooms.filter(({ room, meet }) => room === meet?.meet).map(({ room }) => room);
    if (codes.join() === openCodes) return;
    meets = (await askPages({ type: "meets" })).flatMap((page) => page.meets);
    openCodes = codes.join();
    showMeets();
  }

  const refresh = () => poll().catch(() => {});
  const ticker = setInterval(refresh, POLL_INTERVAL_MS);
  // What the host has just done shows at once, since the hall answers requests in order.
  node.addEventListener("click", refresh);
  addEventListener("close", refresh, { capture: true });
  function dispose() {
    clearInterval(ticker);
    removeEventListener("close", refresh, { capture: true });
  }
  function load() {
    openCodes = null;
    return poll();
  }
  return { node, load, dispose };
}

function header() {
  return el(
    "header",
    "felt",
    el(
      "div",
      "grow",
      heading(connection.hall?.title ?? ""),
      el("p", "muted", t("The host's page")),
    ),
    el(
      "div",
      "actions",
      button(t("Tell everyone"), askForNotice, { icon: "chat" }),
      button(t("Invite others"), () => showInvitation(), { icon: "qr" }),
    ),
  );
}

/** @param {() => string[]} classNames */
function meetOffers(classNames) {
  /** @param {string} name @param {string} text
   * @param {string} buttonLabel @param {() => void} onPress */
  const offer = (name, text, buttonLabel, onPress) =>
    el(
      "div",
      "panel meet-offer",
      el("span", "badge felt", icon(name)),
      el("p", "", text),
      button(buttonLabel, onPress, { look: "primary" }),
    );
  const lesson = t("Every pupil solves the same hands, and you leave with the marks.");
  const tournament = t("Several games, seated anew by standing, and a podium at the end.");
  return el(
    "div",
    "meet-offers",
    offer("grid", lesson, t("Run a lesson"), () => askForLesson(classNames())),
    offer("cup", tournament, t("Run a tournament"), askForTournament),
  );
}

/** @param {Wire.MeetInfo} info */
function meetRow(info) {
  const over = info.status === "over";
  const address = over ? `/host#/report/${info.id}` : `/host#/meet/${info.meet}`;
  const facts = joinFacts(info.meet, over ? formatDate(info.opened) : statusLabel(info.status));
  const text = el("span", "grow", el("b", "name", hostMeetTitle(info)), el("small", "", facts));
  const mark = icon(info.format === "lesson" ? "grid" : "cup");
  return el(
    "li",
    "",
    rowButton(() => navigate(address), mark, text, icon("next")),
  );
}

/** Return each class's name once, in its latest spelling.
 * @param {Wire.MeetInfo[]} meets */
function classesOf(meets) {
  const names = meets.flatMap((info) => (info.format === "lesson" && info.class) || []);
  return [...new Map(names.reverse().map((name) => [name.toLowerCase(), name])).values()].sort();
}

/** @param {string} name */
const classButton = (name) =>
  button(name, () => navigate(`/host#/class/${encodeURIComponent(name)}`), { icon: "chart" });
