// The hall's ordinary rooms, in each of which the host can do what its owner can.
import { addBot, changeRoom } from "../../forms/index.js";
import { gameCalled } from "../../games/index.js";
import { button, el, icon } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { avatar, nameTag } from "../../ui/people.js";
import { question, sheet } from "../../ui/sheet.js";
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

  /** @param {Wire.SetOptions | Wire.AddBot | Wire.Remove | Wire.Allow} request */
  const change = (request) => settle({ ...request, room: code }).then(() => showRoom(code));

  /** @param {string} name @param {Wire.SeatInfo} [seat] none for a watcher */
  function remover(name, seat) {
    async function remove() {
      if (!seat) return change({ type: "remove", watcher: name });
      // Seats move up when someone leaves, so look again for the one that was meant.
      const now = (await lookUp(code))?.seats.findIndex((each) => each.name === name) ?? -1;
      return now >= 0 && change({ type: "remove", seat: now });
    }
    const press = () => question(t("Remove {name}?", { name }), t("Remove"), remove);
    return button(t("Remove {name}", { name }), press, { look: "round", icon: "close" });
  }

  function close() {
    const note = el("p", "", t("Its game ends. The rounds that are finished stay on record."));
    const submit = () => settle({ type: "close", room: code });
    question(t("Close room {code}?", { code }), t("Close the room"), submit, note);
  }

  /** @param {string} name */
  const allower = (name) => button(t("Let in"), () => change({ type: "allow", name }));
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
    free && button(t("Add a bot"), () => addBot(about, change)),
    between && button(t("Options"), () => changeRoom(room, change)),
    button(t("Close the room"), close, { look: "plain grave" }),
  );
  const problem = el("p", { class: "problem", role: "alert" });
  sheet(t("Room {code}", { code }), el("ul", "rows", ...rows), tools, problem);
}

/** @param {string} name @param {string} tag @param {HTMLElement | false} tool */
const row = (name, tag, tool, bot = false) =>
  el("li", "", avatar(name, bot), el("div", "grow", nameTag(name), el("small", "", tag)), tool);
