// A table of a lesson or a tournament: waiting for its games, and a line on where one stands.
import { session } from "../net/session.js";
import { notYou } from "../screens/joining.js";
import { lastResult, reviewButton, section } from "../screens/waiting.js";
import { el, fetchStyle, write } from "../ui/dom.js";
import { minutes, plural, t } from "../ui/language.js";
import { avatar, nameTag } from "../ui/people.js";
import { ranking, titleOf, whereYouStand } from "./standings.js";

const TICK_MS = 500;

fetchStyle("/static/meets/meets.css");

/** @type {import("../screens/waiting.js").Between} */
export const between = (game) => (room) => {
  const { board, name } = session;
  const standing = board ? whereYouStand(board).join(" · ") : "";
  const here = board && plural("{count} has joined", "{count} have joined", board.entered);
  const card = el(
    "div",
    "result felt",
    game.emblem(),
    el("h2", "", room.meet && titleOf(room.meet)),
    el("p", "who", avatar(name), nameTag(name), notYou()),
    el("p", "soft", here),
  );
  const leaders =
    board?.rows.length && board.status !== "waiting"
      ? section(t("In the lead"), ranking(board.rows))
      : null;
  return {
    top: [lastResult(game) ?? card],
    rest: [standing ? el("p", "standing panel", standing) : null, leaders],
    foot: [reviewButton(room), el("p", { role: "status" }, whatNext(room, board))],
  };
};

/** @param {Wire.RoomInfo} room @param {Wire.BoardPush | null} board */
function whatNext(room, board) {
  if (!board || board.status === "waiting") return t("Waiting for the host to start");
  if (board.status === "paused") return t("The game is paused");
  if (board.info.format === "lesson") return t("Waiting for the others");
  const sitsOut = room.status === "waiting" && room.seats.length === 1;
  return sitsOut ? t("You play in the next game") : t("Waiting for the next game");
}

export function strip() {
  const node = el("p", "strip");
  function tick() {
    const { board } = session;
    if (!board) return;
    const gone = board.status === "running" ? (Date.now() - board.at) / 1000 : 0;
    const time =
      board.clock === null
        ? []
        : [t("{time} left", { time: minutes(Math.max(0, board.clock - gone)) })];
    write(node, [...whereYouStand(board), ...time].join(" · "));
  }
  const ticker = setInterval(() => (node.isConnected ? tick() : clearInterval(ticker)), TICK_MS);
  tick();
  return node;
}
