// The dialogs that find a room by its code, and with which its owner runs it.
import { gameByName } from "../games/index.js";
import { ask, connection } from "../net/connection.js";
import { askOnce, session } from "../net/session.js";
import { join, joinLabel } from "../screens/joining.js";
import { field, openFormDialog, radioGroup } from "../ui/dialogs.js";
import { button, el } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { levelPicker, optionsForm } from "./new-room.js";

export function joinByCode() {
  const attributes = {
    class: "code",
    required: true,
    autofocus: true,
    autocapitalize: "characters",
  };
  const { node, input } = field(t("The room's four letters"), attributes);
  const submit = () => join({ type: "join", room: input.value.trim() });
  openFormDialog(
    t("Join by code"),
    joinLabel(session.rooms.some(({ meet }) => meet?.format === "lesson")),
    submit,
    node,
  );
}

/** @typedef {(request: Wire.SetOptions | Wire.AddBot) => Promise<unknown>} Send */

/** @param {Wire.RoomInfo} room @param {Send} send the host adds which room is meant */
export function changeRoom(room, send = ask) {
  let options = optionsForm(gameByName(room.game).info, room.options);
  const optionsBox = el("div", "options", ...options.nodes);
  const titles = connection.games.map(({ game, title }) => ({ value: game, label: title }));
  const game = radioGroup(t("Game"), titles, room.game, (name) => {
    options = optionsForm(gameByName(name).info, name === room.game ? room.options : {});
    optionsBox.replaceChildren(...options.nodes);
  });
  const orders = [
    { value: false, label: t("Stays") },
    { value: true, label: t("Goes round") },
  ];
  const rotate = radioGroup(t("First turn"), orders, Boolean(room.rotate));
  const save = () =>
    send({ type: "set_options", game: game.value, rotate: rotate.value, options: options.read() });
  openFormDialog(t("Options"), t("Save"), save, game.node, rotate.node, optionsBox);
}

/** @param {Wire.GameInfo} info @param {Send} send */
export function addBot(info, send = askOnce) {
  const level = levelPicker(info);
  const add = () => send({ ...level.request(), seats: session.room?.seats.length });
  openFormDialog(t("Add a bot"), t("Add"), add, level.node);
}

/** @param {string} whoIsAway in the hall's words @param {Wire.Start} request */
export function askToStartWithout(whoIsAway, request) {
  const outcome = t("Whoever is away keeps their score, and plays in the next game.");
  const wait = button(t("Wait"), () => dialog.close());
  const dialog = openFormDialog(
    whoIsAway,
    t("Start without them"),
    () => askOnce(request),
    el("p", "", outcome),
    wait,
  );
  dialog.classList.add("someone-away");
}

/** @param {string} name @param {Wire.SeatInfo} [seat] none for a watcher */
export function removePlayer(name, seat) {
  const level = seat?.level;
  async function send() {
    if (!seat) return ask({ type: "remove", watcher: name });
    // Seats shift when someone leaves, so find the index again.
    const index = session.room?.seats.findIndex(
      (other) => other.name === name && other.level === level,
    );
    return index !== undefined && index >= 0 && askOnce({ type: "remove", seat: index, name });
  }
  const playing = session.room?.status === "playing";
  if (level && !playing) return send();
  const rated = seat && !level && playing;
  const warning = rated && el("p", "", t("During a game, this counts as a loss in your rating."));
  return openFormDialog(t("Remove {name}?", { name }), t("Remove"), send, warning);
}
