// Following a meet's board, its clocks, and the buttons that start, pause and end it.
import { ask, hasCode } from "../../net/connection.js";
import { navigate } from "../../tab.js";
import { Clock } from "../../ui/clock.js";
import { openFormDialog } from "../../ui/dialogs.js";
import { button, el, updateChildren } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { keepAwake } from "../wake-lock.js";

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
  /** @param {Board} board */
  function onBoard(board) {
    keepAwake(board.status !== "over");
    show(board);
  }
  return {
    load: () => request(true).then(onBoard),
    onPush(push) {
      const isThisMeet = push.type === "board" && push.meet === meet.toUpperCase();
      if (isThisMeet && push.public === isPublic) onBoard(push);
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
  /** @type {number | undefined} */
  let shownStep;

  /** @param {Wire.Steer["do"]} command @param {number} [step] from which it is meant to go on */
  async function steer(command, step) {
    try {
      await ask({ type: "steer", meet, do: command, step });
    } catch (error) {
      // Another screen of the host's was first, and the next board shows what it did.
      if (!hasCode(error, step === undefined ? "not_now" : "stale")) throw error;
    }
  }

  /** @param {Wire.MeetInfo} info */
  function buttons({ format, pace, id, status }) {
    const lesson = format === "lesson";
    function askToEnd() {
      const note = el("p", "", t("Every table stops at once. All that is finished is kept."));
      const title = lesson ? t("End the lesson?") : t("End the tournament?");
      openFormDialog(title, t("End"), () => steer("end"), note);
    }
    function askForNextGame() {
      const note = el("p", "", t("Games that are not finished are played out by the clock."));
      const step = shownStep; // the game may end while the question is open
      openFormDialog(t("Go on to the next game?"), t("Next game"), () => steer("next", step), note);
    }
    const nextStyle = { look: "primary", icon: "next", keys: "N" };
    const playStyle = { look: "primary", icon: "play", keys: "S" };
    const end = button(t("End"), askToEnd, { icon: "stop", keys: "E" });
    const report = () => navigate(`/host#/report/${id}`);
    return {
      waiting: [button(t("Start"), () => steer("start", shownStep), playStyle), end],
      running: [
        button(t("Pause"), () => steer("pause"), { icon: "pause", keys: "S" }),
        pace === "together" && button(t("Next hand"), () => steer("next", shownStep), nextStyle),
        !lesson && button(t("Next game"), askForNextGame, { ...nextStyle, look: "plain" }),
        end,
      ],
      paused: [button(t("Resume"), () => steer("resume"), playStyle), end],
      over: [button(t("Report"), report, { look: "primary", icon: "chart", keys: "R" })],
    }[status];
  }

  /** @param {Board} board */
  function set({ info, status, step }) {
    shownStep = step;
    node.toggleAttribute("data-next", status === "over");
    updateChildren(node, buttons({ ...info, status }));
  }
  return { node, set };
}
