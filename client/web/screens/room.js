// A room: its bar, and under that the table during a game or the waiting room between games.
import { fetchTable, gameCalled } from "../games/index.js";
import { session } from "../net/session.js";
import { calm } from "../ui/cards.js";
import { button, el, find, heading, present, write } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { offerToReload } from "../ui/sheet.js";
import { chat } from "./chat.js";
import { askToLeave } from "./joining.js";
import { showMenu, showRules } from "./menu.js";
import { tableScreen } from "./table.js";
import { ordinary, waitingRoom } from "./waiting.js";

const LAST_MOVE_MS = 1100;

/** A kind of room, which may add a line to its table.
 * @typedef {{between: import("./waiting.js").Between, strip?: () => HTMLElement}} Kind */

/** @param {Wire.RoomInfo} first @returns {import("../main.js").Screen} */
export function roomScreen({ game: name, meet, day }) {
  const game = gameCalled(name);
  const node = el("div");
  const title = heading("");
  const talk = chat();
  let updateMenu = () => {};
  /** @type {ReturnType<typeof tableScreen> | ReturnType<typeof waitingRoom>} */
  let inner;
  let shown = "";
  let lingerUntil = 0;
  /** @type {[import("../games/types.js").Table, Kind] | undefined} */
  let parts;
  const kind = meet
    ? import("../meets/room.js")
    : day
      ? import("../records/daily.js")
      : { between: ordinary };
  Promise.all([fetchTable(name), kind]).then((fetched) => {
    parts = fetched;
    update({ type: "changed" });
  }, offerToReload);

  const rules = () => showRules(game.about);
  const menu = () => {
    if (session.room) updateMenu = showMenu(session.room);
  };
  const bar = el(
    "header",
    "bar",
    button(t("Leave"), askToLeave, { look: "round", icon: "back", keys: "Escape" }),
    title,
    talk.opener,
    button(t("Rules"), rules, { look: "round", icon: "help", keys: "F1" }),
    button(t("Players and sound"), menu, { look: "round", icon: "menu", keys: "F4" }),
  );

  /** @param {import("../net/session.js").News} news */
  function update(news) {
    const { room, state } = session;
    if (!room || !node.isConnected) return;
    if (news.type === "chat") return talk.heard(news);
    if (!parts) return;
    const [table, { between, strip }] = parts;
    if (news.type === "state" && news.result && shown === "table" && !calm()) {
      lingerUntil = Date.now() + LAST_MOVE_MS;
      setTimeout(update, LAST_MOVE_MS + 10, { type: "changed" });
    }
    const playing = room.status === "playing";
    if (playing && !state) {
      shown = ""; // a new game, whose first state is on its way
      return;
    }

    const atTable = state && (playing || Date.now() < lingerUntil);
    const wanted = atTable ? "table" : "waiting";
    write(title, (atTable && game.title?.(state.view)) || game.about.title);
    if (wanted !== shown) {
      shown = wanted;
      inner = atTable ? tableScreen(game, table, bar) : waitingRoom(between(game), bar);
      if (atTable && strip) inner.node.append(strip());
      present(node, inner.node, find(".chat"));
    }
    inner.update(room, news);
    updateMenu();
  }

  return { node, update };
}
