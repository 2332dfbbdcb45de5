// The hall's ordinary rooms, in each of which the host can do what its owner can.

import { optionsForm } from "../../forms/options.js";
import { gameCalled } from "../../games/index.js";
import { button, el, icon } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { avatar, nameTag } from "../../ui/people.js";
import { chooser, question, sheet } from "../../ui/sheet.js";
import { ask } from "../link.js";
import { dotted, rowButton } from "../parts.js";
import { settle } from "./powers.js";

/** @param {Wire.RoomInfo} room */
export function roomRow({ room, game, seats, status }) {
  const text = el(
    "span",
    "grow",
    el("b", "name", seats.map((seat) => seat.name).join(", ")),
    el(
      "small",
      "",
      dotted(room, gameCalled(game).about.title, status === "playing" && t("playing")),
    ),
  );
  return el(
    "li",
    "",
    rowButton(() => showRoom(room), text, icon("next")),
  );
}

/** @param {string} code */
async function lookUp(code) {
  const { rooms } = await ask({ type: "rooms" });
  return rooms.find(({ room }) => room === code);
}

/** @param {string} code */
async function showRoom(code) {
  const room = await lookUp(code);
  if (!room) return;
  const { about } = gameCalled(room.game);
  const between = room.status !== "playing";
  const free = between && room.seats.length < Math.max(...about.seats);

  /** @param {Wire.ToHall} request */
  const change = (request) => settle(request).then(() => showRoom(code));

  /** @param {string} name @param {Wire.SeatInfo} [seat] none for a watcher */
  function remover(name, seat) {
    async function remove() {
      if (!seat) return change({ type: "remove", room: code, watcher: name });
      // Seats move up when someone leaves, so look again for the one that was meant.
      const now = (await lookUp(code))?.seats.findIndex((each) => each.name === name) ?? -1;
      return now >= 0 && change({ type: "remove", room: code, seat: now });
    }
    const press = () => question(t("Remove {name}?", { name }), t("Remove"), remove);
    return button(t("Remove {name}", { name }), press, { look: "round", icon: "close" });
  }

  function addBot() {
    const choices = about.levels.map(({ level, ...words }) => ({ value: level, ...words }));
    const level = chooser(t("Level"), choices, "normal");
    const add = () =>
      change({
        type: "add_bot",
        room: code,
        level: /** @type {Wire.AddBot["level"]} */ (level.value),
      });
    question(t("Add a bot"), t("Add"), add, level.node);
  }

  function changeOptions() {
    const form = optionsForm(about, room?.options);
    const save = () => change({ type: "set_options", room: code, options: form.read() });
    question(t("Options"), t("Save"), save, ...form.nodes);
  }

  function close() {
    const note = el("p", "", t("Its game ends. The rounds that are finished stay on record."));
    const submit = () => settle({ type: "close", room: code });
    question(t("Close room {code}?", { code }), t("Close the room"), submit, note);
  }

  /** @param {string} name */
  const allower = (name) => button(t("Let in"), () => change({ type: "allow", room: code, name }));
  const rows = [
    ...room.seats.map((seat) =>
      row(seat.name, seat.left ? t("left") : "", !seat.left && remover(seat.name, seat), seat.bot),
    ),
    ...(room.watching ?? []).map((name) => row(name, t("watching"), remover(name))),
    ...(room.barred ?? []).map((name) => row(name, t("removed"), allower(name))),
  ];
  const tools = el(
    "div",
    "actions",
    between && button(t("Start"), () => settle({ type: "start", room: code })),
    free && button(t("Add a bot"), addBot),
    between && button(t("Options"), changeOptions),
    button(t("Close the room"), close, { look: "plain grave" }),
  );
  const problem = el("p", { class: "problem", role: "alert" });
  sheet(t("Room {code}", { code }), el("ul", "rows", ...rows), tools, problem);
}

/** @param {string} name @param {string} tag @param {HTMLElement | false} tool */
const row = (name, tag, tool, bot = false) =>
  el("li", "", avatar(name, bot), el("div", "grow", nameTag(name), el("small", "", tag)), tool);
