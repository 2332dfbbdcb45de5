// The projector: a meet before, while and after it runs. It follows only the public board.
import { invitation } from "../screens/joining.js";
import { navigate } from "../tab.js";
import { cardFace, prettify, smallCards } from "../ui/cards.js";
import { button, el, heading, icon, setText, updateChildren } from "../ui/dom.js";
import { formatPoints, plural, t } from "../ui/language.js";
import { avatar, nameTag } from "../ui/players.js";
import { followBoard, meetClocks, meetControls } from "./meets/controls.js";
import { hostMeetTitle, roundLabel, statusLabel } from "./meets/marks.js";
import { isHost } from "./session.js";
import { chart, formatPercent, meter } from "./widgets.js";

/** @typedef {import("./meets/marks.js").Board} Board */
/** @typedef {import("../ui/dom.js").Child} Child */

const NETWORK_ADVICE_DELAY_MS = 45_000;
const MIN_NAME_SIZE_EM = 0.2;
const PODIUM_PLACES = 3;
const MAX_LARGE_SOLUTIONS = 4;

/** @param {string} code @returns {import("./widgets.js").Screen} */
export function projectorScreen(code) {
  const title = heading(t("Loading…"));
  const statusLine = el("p", { role: "status" });
  const stage = el("div", "panels");
  const [controls, clocks] = [meetControls(code), meetClocks()];
  const smallInvitation = invitation(code);
  const toBoard = () => navigate(`/host#/meet/${code}`);
  const tools = el(
    "div",
    "actions meet-controls",
    isHost() && controls.node,
    isHost() && button(t("Teacher's board"), toBoard, { icon: "grid", keys: "B" }),
    document.fullscreenEnabled &&
      button(t("Full screen"), toggleFullScreen, { look: "round", icon: "fullscreen", keys: "F" }),
  );
  const header = el(
    "header",
    "",
    el("div", "grow", title, statusLine),
    clocks.meet,
    smallInvitation,
  );
  const node = el("div", "projector felt", header, clocks.hand, stage, tools);
  const fitNames = () => shrinkToFit(node.querySelector(".arrivals"));
  const observer = new ResizeObserver(fitNames);
  observer.observe(stage);
  // A firewall gives no error, so advise on the network if nobody has come by then.
  setTimeout(() => node.classList.add("overdue"), NETWORK_ADVICE_DELAY_MS);

  /** @param {Board} board */
  function show(board) {
    const { status, info } = board;
    node.dataset.status = status;
    setText(title, hostMeetTitle(info));
    const stopped = status === "paused" || status === "over";
    setText(statusLine, stopped ? statusLabel(status) : roundLabel(board));
    controls.set(board);
    clocks.set(board);
    smallInvitation.hidden = status === "waiting" || status === "over";
    updateChildren(stage, panelsFor(board));
    fitNames();
  }
  return { node, ...followBoard(code, true, show) };
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

/** Use the largest font in which every name is visible. @param {HTMLElement | null} names */
function shrinkToFit(names) {
  if (!names) return;
  for (let size = 1.2; size > MIN_NAME_SIZE_EM; size *= 0.9) {
    names.style.fontSize = `${size}em`;
    if (names.scrollHeight <= names.clientHeight) return;
  }
}

/** @param {Board} board */
function panelsFor(board) {
  const { status, info, last, rows } = board;
  if (status === "waiting") return [joinPanel(board), arrivalsPanel(board)];
  if (status === "over") {
    const sidePanel = last
      ? solutionsPanel(last)
      : info.format === "lesson" && progressPanel(board);
    return [rows.length > 0 ? podiumPanel(rows) : thanksPanel(), sidePanel];
  }
  if (info.format === "tournament") return [gamesPanel(board), topFivePanel(t("Standings"), rows)];
  const best = topFivePanel(t("The first five"), rows);
  if (info.pace === "own") return [progressPanel(board), best];
  return last
    ? [el("div", "stacked", handPanel(board), best), solutionsPanel(last)]
    : [handPanel(board), best];
}

/** @param {string} classes @param {Child} title @param {Child[]} content */
const panel = (classes, title, ...content) =>
  el("section", classes, title && el("h2", "", title), ...content);

/** @param {Board} board */
const joinPanel = ({ meet }) =>
  panel("join-panel", "", invitation(meet), el("code", "muted", `cardhall join --room ${meet}`));

/** @param {Board} board */
function arrivalsPanel({ names = [] }) {
  const count = plural("{count} is here", "{count} are here", names.length);
  const list = el("ul", "arrivals", ...names.map((name) => el("li", "", nameTag(name))));
  if (names.length) return panel("", count, list);
  const advice = t(
    "Is everyone on the same Wi-Fi? Let Python through this computer's firewall. Guest networks often keep devices apart: try a phone's hotspot.",
  );
  return panel("", t("Nobody has come yet."), el("p", "network-advice muted", advice));
}

/** @param {Board} board */
const completionBar = ({ done, entered }) =>
  el(
    "div",
    "completion",
    meter(done / entered),
    el("b", "", t("Done: {done} of {all}", { done, all: entered })),
  );

/** @param {Board} board */
function progressPanel(board) {
  const { progress: counts = [], entered: all } = board;
  const columns = counts.map((done, index) => ({
    label: index + 1,
    value: done || "",
    description: t("Hand {round}: finished by {done} of {all}", { round: index + 1, done, all }),
    share: done / all,
  }));
  const share = counts.reduce((sum, done) => sum + done, 0) / (all * counts.length) || 0;
  const sum = el("div", "completion", meter(share), el("b", "", formatPercent(share)));
  return panel("", t("Hands finished"), chart(columns), sum);
}

/** The hall sends the cards only to a host's projector. @param {Board} board */
function handPanel(board) {
  const cards = board.cards?.map((card) => cardFace(card, "number")) ?? [];
  return panel("dealt", "", el("div", "four-cards", ...cards), completionBar(board));
}

/** @param {Board} board */
function gamesPanel(board) {
  const { round, info } = board;
  const games = Array.from({ length: info.rounds }, (_, index) => {
    const classes = ["played", "now", ""][Math.sign(index + 1 - round) + 1];
    return el("li", { class: classes, "aria-current": classes === "now" }, index + 1);
  });
  return panel("", t("Games"), el("ol", "rounds", ...games), completionBar(board));
}

/** @param {Wire.LastHand} last */
function solutionsPanel({ round, cards, solutions: found }) {
  const rows = found.map(({ text, count }) => {
    const finders = count ? plural("{count} pupil", "{count} pupils", count) : t("nobody found it");
    return el("li", "", el("b", "grow", prettify(text)), el("span", "muted", finders));
  });
  const none = !rows.length && el("li", "", t("These cards cannot make 24"));
  const title = el("span", "grow", t("Solutions of hand {round}", { round }));
  const node = panel(
    "solutions",
    title,
    el("ol", found.length > MAX_LARGE_SOLUTIONS ? "" : "few", ...rows, none),
  );
  node.firstElementChild?.append(smallCards(cards));
  return node;
}

/** @param {string} title @param {Wire.Row[]} rows */
function topFivePanel(title, rows) {
  const none = !rows.length && el("li", "muted", t("Who will be the first?"));
  return panel("top-five", title, el("ol", "", ...rows.map(standingRow), none));
}

/** @param {Wire.Row} row */
const standingRow = ({ place, name, points }) =>
  el(
    "li",
    "",
    el("span", "muted", place),
    avatar(name),
    el("b", "grow", nameTag(name)),
    el("b", "sum", formatPoints(points)),
  );

/** Players who tie stand equally high. @param {Wire.Row[]} rows */
function podiumPanel(rows) {
  const steps = rows
    .slice(0, PODIUM_PLACES)
    .map(({ place, name, points }) =>
      el(
        "li",
        { "data-place": place ?? PODIUM_PLACES },
        place === 1 && icon("cup"),
        avatar(name),
        el("bdi", "", name),
        el(
          "div",
          "step",
          el("b", "", place),
          el("span", "", t("Points: {points}", { points: formatPoints(points) })),
        ),
      ),
    );
  const rest = rows.slice(PODIUM_PLACES).map(standingRow);
  return panel(
    "top-five finish",
    "",
    el("ol", "podium", ...steps),
    rest.length > 0 && el("ol", "", ...rest),
  );
}

const thanksPanel = () => panel("thanks", t("Thank you for playing!"));
