// Following a meet's board, its clocks, and the buttons that start, pause and end it.
import { go } from "../../net/tab.js";
import { Clock } from "../../ui/clock.js";
import { button, el, refill } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { question } from "../../ui/sheet.js";
import { ask } from "../link.js";

/** @typedef {import("./words.js").Board} Board */

/**
 * The parts of a screen that keep it up to date.
 * @param {string} meet @param {boolean} forAll the board that is fit for all to see
 * @param {(board: Board) => void} show
 * @returns {Omit<import("../parts.js").Screen, "node">}
 */
export function following(meet, forAll, show) {
  /** @param {boolean} follow */
  const request = (follow) => ask({ type: "board", meet, public: forAll, follow });
  return {
    load: () => request(true).then(show),
    heard(push) {
      const ours = push.type === "board" && push.meet === meet.toUpperCase();
      if (ours && push.public === forAll) show(push);
    },
    leave: () => request(false).catch(() => {}),
  };
}

/** The time that is left of the meet, and of the class's hand. */
export function clocks() {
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
export function steering(meet) {
  const node = el("div", "actions");
  /** @param {Wire.Steer["do"]} what */
  const steer = (what) => () => ask({ type: "steer", meet, do: what });

  /** @param {Wire.MeetInfo} info */
  function buttons({ format, pace, id, status }) {
    const lesson = format === "lesson";
    function askToEnd() {
      const note = el("p", "", t("Every table stops at once. All that is finished is kept."));
      const title = lesson ? t("End the lesson?") : t("End the tournament?");
      question(title, t("End"), steer("end"), note);
    }
    function askForNextGame() {
      const note = el("p", "", t("Games that are not finished are played out by the clock."));
      question(t("Go on to the next game?"), t("Next game"), steer("next"), note);
    }
    const onward = { look: "primary", icon: "next", keys: "N" };
    const play = { look: "primary", icon: "play", keys: "S" };
    const end = button(t("End"), askToEnd, { icon: "stop", keys: "E" });
    const report = () => go(`/host#/report/${id}`);
    return {
      waiting: [button(t("Start"), steer("start"), play), end],
      running: [
        button(t("Pause"), steer("pause"), { icon: "pause", keys: "S" }),
        pace === "together" && button(t("Next hand"), steer("next"), onward),
        !lesson && button(t("Next game"), askForNextGame, { ...onward, look: "plain" }),
        end,
      ],
      paused: [button(t("Resume"), steer("resume"), play), end],
      over: [button(t("Report"), report, { look: "primary", icon: "chart", keys: "R" })],
    }[status];
  }

  /** @param {Board} board */
  function set({ info, status }) {
    const focused = node.contains(document.activeElement);
    refill(node, buttons({ ...info, status }));
    if (focused && !node.contains(document.activeElement)) node.querySelector("button")?.focus();
  }
  return { node, set };
}
