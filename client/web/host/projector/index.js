// The projector's screen. It follows only the board that is fit for all to see.
import { go } from "../../net/tab.js";
import { invitation } from "../../screens/joining.js";
import { button, el, heading, refill, write } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { link } from "../link.js";
import { clocks, following, steering } from "../meets/steering.js";
import { roundOf, statusOf, titleOf } from "../meets/words.js";
import { panels } from "./panels.js";

/** @typedef {import("../meets/words.js").Board} Board */

const TROUBLE_MS = 45_000;
const SMALLEST_NAMES = 0.2;

/** @param {string} code @returns {import("../parts.js").Screen} */
export function projector(code) {
  const title = heading(t("Loading…"));
  const state = el("p", { role: "status" });
  const stage = el("div", "scenes");
  const [steer, time] = [steering(code), clocks()];
  const door = invitation(code);
  const toBoard = () => go(`/host#/meet/${code}`);
  const tools = el(
    "div",
    "actions helm",
    link.host && steer.node,
    link.host && button(t("Teacher's board"), toBoard, { icon: "grid", keys: "B" }),
    document.fullscreenEnabled &&
      button(t("Full screen"), fillScreen, { look: "round", icon: "whole", keys: "F" }),
  );
  const header = el("header", "", el("div", "grow", title, state), time.meet, door);
  const node = el("div", "projector felt", header, time.hand, stage, tools);
  const fitNames = () => shrinkToFit(node.querySelector(".arrivals"));
  const watcher = new ResizeObserver(fitNames);
  watcher.observe(stage);
  // A firewall fails in silence.
  setTimeout(() => node.classList.add("overdue"), TROUBLE_MS);

  /** @param {Board} board */
  function show(board) {
    const { status, info } = board;
    node.dataset.status = status;
    write(title, titleOf(info));
    const stopped = status === "paused" || status === "over";
    write(state, stopped ? statusOf(status) : roundOf(board));
    steer.set(board);
    time.set(board);
    door.hidden = status === "waiting" || status === "over";
    refill(stage, panels(board));
    fitNames();
  }
  return { node, ...following(code, true, show) };
}

function fillScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

/** As large as lets every name be seen. @param {HTMLElement | null} names */
function shrinkToFit(names) {
  if (!names) return;
  for (let size = 1.2; size > SMALLEST_NAMES; size *= 0.9) {
    names.style.fontSize = `${size}em`;
    if (names.scrollHeight <= names.clientHeight) return;
  }
}
