// A room: its bar, and under that the table during a game or the waiting room between games.
import { fetchTable, gameCalled } from "../games/index.js";
import { session } from "../net/session.js";
import { calm } from "../ui/cards.js";
import { button, el, find, heading, present, write } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { question } from "../ui/sheet.js";
import { chat } from "./chat.js";
import { askToLeave } from "./joining.js";
import { showMenu, showRules } from "./menu.js";
import { tableScreen } from "./table.js";
import { waitingRoom } from "./waiting.js";

const LAST_MOVE_MS = 1100;

/** @param {string} name of its game @returns {import("../main.js").Screen} */
export function roomScreen(name) {
  const game = gameCalled(name);
  const node = el("div");
  const title = heading("");
  const talk = chat();
  let updateMenu = () => {};
  /** @type {ReturnType<typeof tableScreen> | ReturnType<typeof waitingRoom>} */
  let inner;
  let shown = "";
  let lingerUntil = 0;
  /** @type {import("../games/index.js").Table | undefined} */
  let table;
  fetchTable(name).then((fetched) => {
    table = fetched;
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
    if (news.type === "state" && news.result && shown === "table" && !calm()) {
      lingerUntil = Date.now() + LAST_MOVE_MS;
      setTimeout(update, LAST_MOVE_MS + 10, { type: "changed" });
    }
    const playing = room.status === "playing";
    if (playing && !(state && table)) {
      shown = ""; // a new game, whose first state or table is on its way
      return;
    }

    const atTable = state && (playing || Date.now() < lingerUntil);
    const wanted = atTable ? "table" : "waiting";
    write(title, (atTable && game.title?.(state.view)) || game.about.title);
    if (wanted !== shown) {
      shown = wanted;
      inner = atTable && table ? tableScreen(game, table, bar) : waitingRoom(game, bar);
      present(node, inner.node, find(".chat"));
    }
    inner.update(room, news);
    updateMenu();
  }

  return { node, update };
}

/** A browser does not ask twice for a module that failed to come. */
function offerToReload() {
  question(t("The table did not load"), t("Try again"), async () => location.reload());
}
