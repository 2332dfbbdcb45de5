// The hall's ordinary rooms, in each of which the host can do what its owner can.
import { addBot, askToStartWithout, changeRoom } from "../../forms/room.js";
import { gameByName } from "../../games/index.js";
import { ask, HallError } from "../../net/connection.js";
import { askOnce } from "../../net/session.js";
import { errorLine, openDialog, openFormDialog } from "../../ui/dialogs.js";
import { button, el, icon } from "../../ui/dom.js";
import { joinFacts, t } from "../../ui/language.js";
import { playerRow } from "../../ui/players.js";
import { rowButton } from "../widgets.js";
import { askAndCloseDialogs, closeDialogs } from "./people.js";

/** @param {Wire.RoomInfo} room */
export function roomRow({ room, game, seats, status }) {
  const text = el(
    "span",
    "grow",
    el("b", "name", seats.map((seat) => seat.name).join(", ")),
    el(
      "small",
      "",
      joinFacts(room, gameByName(game).info.title, status === "playing" && t("playing")),
    ),
  );
  return el(
    "li",
    "",
    rowButton(() => showRoom(room), text, icon("next")),
  );
}

/** @param {string} code */
async function fetchRoom(code) {
  const { rooms } = await ask({ type: "rooms" });
  return rooms.find(({ room }) => room === code);
}

/** @param {string} code */
async function showRoom(code) {
  const room = await fetchRoom(code);
  if (!room) return;
  const { info } = gameByName(room.game);
  const betweenGames = room.status !== "playing";
  const free = betweenGames && room.seats.length < (room.max_seats ?? Math.max(...info.seats));

  /** @param {Wire.SetOptions | Wire.AddBot | Wire.Remove | Wire.Allow} request */
  async function change(request) {
    await askOnce({ ...request, room: code });
    closeDialogs();
    await showRoom(code);
  }

  /** @param {string} name @param {Wire.SeatInfo} [seat] none for a watcher */
  function removeButton(name, seat) {
    async function remove() {
      if (!seat) return change({ type: "remove", watcher: name });
      // Seats shift when someone leaves, so find the index again.
      const index = (await fetchRoom(code))?.seats.findIndex((other) => other.name === name) ?? -1;
      return index >= 0 && change({ type: "remove", seat: index, name });
    }
    const confirm = () => openFormDialog(t("Remove {name}?", { name }), t("Remove"), remove);
    return button(t("Remove {name}", { name }), confirm, { look: "round", icon: "close" });
  }

  function close() {
    const note = el("p", "", t("Its game ends. The rounds that are finished stay on record."));
    const submit = () => askAndCloseDialogs({ type: "close", room: code });
    openFormDialog(t("Close room {code}?", { code }), t("Close the room"), submit, note);
  }

  /** @type {Wire.Start} */
  const nextGame = { type: "start", room: code, games_played: room.games_played ?? 0 };
  async function start() {
    try {
      await askOnce({ ...nextGame, everyone: true });
      closeDialogs();
    } catch (error) {
      if (!(error instanceof HallError && error.code === "players_away")) throw error;
      closeDialogs();
      askToStartWithout(error.message, nextGame);
    }
  }

  /** @type {typeof change} */
  const addToTheseSeats = (request) =>
    change(request.type === "add_bot" ? { ...request, seats: room.seats.length } : request);

  /** @param {string} name */
  const allowButton = (name) => button(t("Let in"), () => change({ type: "allow", name }));
  const rows = [
    ...room.seats.map((seat) =>
      playerRow(
        seat.name,
        seat.left ? t("left") : "",
        !seat.left && removeButton(seat.name, seat),
        seat.bot,
      ),
    ),
    ...(room.watching ?? []).map((name) => playerRow(name, t("watching"), removeButton(name))),
    ...(room.barred ?? []).map((name) => playerRow(name, t("removed"), allowButton(name))),
  ];
  const tools = el(
    "div",
    "actions",
    betweenGames && button(t("Start"), start),
    free && button(t("Add a bot"), () => addBot(info, addToTheseSeats)),
    betweenGames && button(t("Options"), () => changeRoom(room, change)),
    button(t("Close the room"), close, { look: "plain danger" }),
  );
  openDialog(t("Room {code}", { code }), el("ul", "rows", ...rows), tools, errorLine());
}
