// The sheets that set a room up and run it, which are fetched when the first is opened.
import { gameCalled } from "../games/index.js";
import { ask, session } from "../net/session.js";
import { join } from "../screens/joining.js";
import { el } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { chooser, field, question } from "../ui/sheet.js";
import { optionsForm } from "./options.js";

export function joinByCode() {
  const asked = { class: "code", required: true, autofocus: true, autocapitalize: "characters" };
  const { node, input } = field(t("The room's four letters"), asked);
  const submit = () => join({ type: "join", room: input.value.trim() });
  question(t("Join by code"), t("Join"), submit, node);
}

/** @param {Wire.GameInfo} about */
export function playBots(about) {
  const counts = about.seats.map((seats) => seats - 1);
  const choices = counts.map((value) => ({ value, label: value ? String(value) : t("None") }));
  const bots = chooser(t("Bots"), choices, 1);
  const level = levelChooser(about);
  const options = optionsForm(about);
  async function start() {
    await ask({ type: "create", game: about.game, options: options.read() });
    const seated = Array.from({ length: bots.value }, level.addBot);
    await Promise.all([...seated, ask({ type: "start" })]);
  }
  question(about.title, t("Start"), start, bots.node, level.node, ...options.nodes);
}

/** @param {Wire.GameInfo} about */
export function makeRoom(about) {
  const options = optionsForm(about);
  const { node, input } = field(t("Password, if you want one"), { autocapitalize: "off" });
  const create = () =>
    ask({
      type: "create",
      game: about.game,
      options: options.read(),
      password: input.value || null,
    });
  question(about.title, t("Open the room"), create, ...options.nodes, node);
}

/** @typedef {(request: Wire.SetOptions | Wire.AddBot) => Promise<unknown>} Send */

/** @param {Wire.RoomInfo} room @param {Send} send the host has a link of their own */
export function changeRoom(room, send = ask) {
  let options = optionsForm(gameCalled(room.game).about, room.options);
  const holder = el("div", "options", ...options.nodes);
  const titles = session.games.map(({ game, title }) => ({ value: game, label: title }));
  const game = chooser(t("Game"), titles, room.game, (name) => {
    options = optionsForm(gameCalled(name).about, name === room.game ? room.options : {});
    holder.replaceChildren(...options.nodes);
  });
  const orders = [
    { value: false, label: t("Stays") },
    { value: true, label: t("Goes round") },
  ];
  const rotate = chooser(t("First turn"), orders, Boolean(room.rotate));
  const save = () =>
    send({ type: "set_options", game: game.value, rotate: rotate.value, options: options.read() });
  question(t("Options"), t("Save"), save, game.node, rotate.node, holder);
}

/** @param {Wire.GameInfo} about @param {Send} send */
export function addBot(about, send = ask) {
  const level = levelChooser(about, send);
  question(t("Add a bot"), t("Add"), level.addBot, level.node);
}

/** @param {Wire.GameInfo} game @param {Send} send */
function levelChooser({ levels }, send = ask) {
  const choices = levels.map(({ level, label, note }) => ({ value: level, label, note }));
  const row = chooser(t("Level"), choices, "normal");
  const addBot = () =>
    send({ type: "add_bot", level: /** @type {Wire.AddBot["level"]} */ (row.value) });
  return { node: row.node, addBot };
}

/** @param {string} name @param {Wire.SeatInfo} [seat] none for a watcher */
export function remove(name, seat) {
  const level = seat?.level;
  async function send() {
    if (!seat) return ask({ type: "remove", watcher: name });
    // Seats move up when someone leaves, so look again for the one that was meant.
    const now = session.room?.seats.findIndex((each) => each.name === name && each.level === level);
    return now !== undefined && now >= 0 && ask({ type: "remove", seat: now });
  }
  const playing = session.room?.status === "playing";
  if (level && !playing) return send();
  const rated = seat && !level && playing;
  const cost = rated && el("p", "", t("During a game, this counts as a loss in your rating."));
  return question(t("Remove {name}?", { name }), t("Remove"), send, cost);
}
