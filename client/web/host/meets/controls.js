// Following a meet's board, its clocks, and the buttons that start, pause and end it.
import { ask } from "../../net/connection.js";
import { navigate } from "../../tab.js";
import { Clock } from "../../ui/clock.js";
import { openFormDialog } from "../../ui/dialogs.js";
import { button, el, updateChildren } from "../../ui/dom.js";
import { t } from "../../ui/language.js";

/** @typedef {import("./marks.js").Board} Board */

/**
 * Return the methods of a screen that call `show` with each new board.
 * @param {string} meet @param {boolean} isPublic whether to follow the board that everyone may see
 * @param {(board: Board) => void} show
 * @returns {Omit<import("../widgets.js").Screen, "node">}
 */
export function followBoard(meet, isPublic, show) {
  /** @param {boolean} follow */
  const request = (follow) => ask({ type: "board", meet, public: isPublic, follow });
  return {
    load: () => request(true).then(show),
    onPush(push) {
      const isThisMeet = push.type === "board" && push.meet === meet.toUpperCase();
      if (isThisMeet && push.public === isPublic) show(push);
    },
    dispose: () => request(false).catch(() => {}),
  };
}

/** Return clocks for the time left of the meet, and of the class's hand. */
export function meetClocks() {
  const [meet, hand] = [new Clock(), new Clock()];
  /** @param {Board} board */
  function set({ status, clock, round_clock, info }) {
    const since = status === "running" ? Date.now() : null;
    const perHand = Number(Object(info.options).seconds);
    meet.hidden = clock === null || status === "over";
    meet.set(clock, (info.minutes ?? 0) * 60, since);
    hand.hidden = round_clock === undefined;
    hand.set(round_clock ?? null, perHand, since);
  }
  meet.hidden = hand.hidden = true;
  return { meet, hand, set };
}

/** @param {string} meet */
export function meetControls(meet) {
  const node = el("div", "actions");
  /** @param {Wire.Steer["do"]} command */
  const steer = (command) => () => ask({ type: "steer", meet, do: command });

  /** @param {Wire.MeetInfo} info */
  function buttons({ format, pace, id, status }) {
    const lesson = format === "lesson";
    function askToEnd() {
      const note = el("p", "", t("Every table stops at once. All that is finished is kept."));
      const title = lesson ? t("End the lesson?") : t("End the tournament?");
      openFormDialog(title, t("End"), steer("end"), note);
    }
    function askForNextGame() {
      const note = el("p", "", t("Games that are not finished are played out by the clock."));
      openFormDialog(t("Go on to the next game?"), t("Next game"), steer("next"), note);
    }
    const nextStyle = { look: "primary", icon: "next", keys: "N" };
    const playStyle = { look: "primary", icon: "play", keys: "S" };
    const end = button(t("End"), askToEnd, { icon: "stop", keys: "E" });
    const report = () => navigate(`/host#/report/${id}`);
    return {
      waiting: [button(t("Start"), steer("start"), playStyle), end],
      running: [
        button(t("Pause"), steer("pause"), { icon: "pause", keys: "S" }),
        pace === "together" && button(t("Next hand"), steer("next"), nextStyle),
        !lesson && button(t("Next game"), askForNextGame, { ...nextStyle, look: "plain" }),
        end,
      ],
      paused: [button(t("Resume"), steer("resume"), playStyle), end],
      over: [button(t("Report"), report, { look: "primary", icon: "chart", keys: "R" })],
    }[status];
  }

  /** @param {Board} board */
  function set({ info, status }) {
    const focused = node.contains(document.activeElement);
    updateChildren(node, buttons({ ...info, status }));
    if (focused && !node.contains(document.activeElement)) node.querySelector("button")?.focus();
  }
  return { node, set };
}
