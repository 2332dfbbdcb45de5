// The dialogs that find a room by its code, and with which its owner runs it.
import { gameByName } from "../games/index.js";
import { ask, connection } from "../net/connection.js";
import { askOnce, session } from "../net/session.js";
import { join, joinLabel } from "../screens/joining.js";
import { field, openFormDialog, radioGroup } from "../ui/dialogs.js";
import { button, el } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { absenceLabel } from "../ui/players.js";
import { levelPicker, matchPicker, optionsForm, seatsPicker, withCurrent } from "./new-room.js";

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
  let seats = seatsPicker(gameByName(room.game).info, room.max_seats);
  const optionsBox = el("div", "options", seats.node, ...options.nodes);
  const titles = connection.games.map(({ game, title }) => ({ value: game, label: title }));
  const game = radioGroup(t("Game"), titles, room.game, (name) => {
    const { info } = gameByName(name);
    const isCrowded = room.seats.length > Math.max(...info.seats);
    options = optionsForm(info, name === room.game ? room.options : {});
    seats = seatsPicker(
      info,
      name === room.game ? room.max_seats : isCrowded ? info.most_seats : undefined,
    );
    optionsBox.replaceChildren(seats.node, ...options.nodes);
  });
  const orders = [
    { value: false, label: t("Stays") },
    { value: true, label: t("Goes round") },
  ];
  const rotate = radioGroup(t("First turn"), orders, Boolean(room.rotate));
  const match = matchPicker(room.match);
  const save = () =>
    send({
      type: "set_options",
      game: game.value,
      match: match.value,
      rotate: rotate.value,
      seats: seats.value,
      options: options.read(),
    });
  openFormDialog(t("Options"), t("Save"), save, game.node, match.node, rotate.node, optionsBox);
}

/** @param {Wire.RoomInfo} room */
export function giveHeadStart(room) {
  const rows = room.seats.map(({ name, head_start: current = 0 }) => {
    const choices = withCurrent([0, 5, 10, 20, 30, 60], current).map((value) => ({
      value,
      label: String(value),
    }));
    return { name, group: radioGroup(name, choices, current) };
  });
  const read = () => Object.fromEntries(rows.map(({ name, group }) => [name, group.value]));
  const save = () => ask({ type: "set_options", head_starts: read() });
  const note = t(
    "Seconds for which a player sees the cards before the others. The game is then not rated.",
  );
  const groups = rows.map(({ group }) => group.node);
  openFormDialog(t("Head start"), t("Save"), save, el("p", "", note), ...groups);
}

/** Offer to fill the seats that the game lacks, and start.
 * @param {Wire.GameInfo} info @param {() => Promise<void>} startGame */
export function startWithBots(info, startGame) {
  const level = levelPicker(info);
  const count = Math.min(...info.seats);
  async function start() {
    // People may have come since the dialog opened, or come while the bots sit down.
    const present = () => session.room?.seats.filter((seat) => !absenceLabel(seat)).length ?? count;
    while (present() < count)
      await askOnce({ ...level.request(), seats: session.room?.seats.length ?? null });
    await startGame();
  }
  const note = t("{game} needs {count} at the table. Bots take the seats that are missing.", {
    game: info.title,
    count,
  });
  openFormDialog(t("Start with bots"), t("Start"), start, el("p", "", note), level.node);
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
