// A room: its top bar and chat, over the table during a game or the waiting room between games.
import { describeEvents, gameByName, loadTable } from "../games/index.js";
import { ask, connection } from "../net/connection.js";
import { act, read, session } from "../net/session.js";
import { prefersReducedMotion, prettify } from "../ui/cards.js";
import { Clock } from "../ui/clock.js";
import { offerToReload } from "../ui/dialogs.js";
import {
  button,
  el,
  find,
  heading,
  loadStylesheet,
  setEnabled,
  setText,
  showScreen,
} from "../ui/dom.js";
import { t } from "../ui/language.js";
import { announce, chime, notify } from "../ui/notices.js";
import { nameTag } from "../ui/players.js";
import { askToLeave } from "./joining.js";
import { showMenu, showRules } from "./menu.js";
import { ordinaryBetweenGames, waitingRoom, winnerText } from "./waiting.js";

// How long the table stays after the last move, so that the move can be seen.
const LAST_MOVE_MS = 1100;

/** What differs between an ordinary room, a meet's table and the day's game.
 * @typedef {{betweenGames: import("./waiting.js").BetweenGames, statusLine?: () => HTMLElement}} RoomKind */

/** @param {Wire.RoomInfo} room @returns {import("../main.js").Screen} */
export function roomScreen({ game: name, meet, day }) {
  const game = gameByName(name);
  const node = el("div");
  const title = heading("");
  const chat = roomChat();
  let updateMenu = () => {};
  /** @type {ReturnType<typeof tableScreen> | ReturnType<typeof waitingRoom>} */
  let view;
  let viewName = "";
  let keepTableUntil = 0;
  /** @type {[import("../games/index.js").Table, RoomKind] | undefined} */
  let modules;
  const kind = meet
    ? import("../meets/screens.js")
    : day
      ? import("../records/daily.js")
      : { betweenGames: ordinaryBetweenGames };
  Promise.all([loadTable(name), kind]).then((loaded) => {
    modules = loaded;
    update({ type: "changed" });
  }, offerToReload);

  const rules = () => showRules(game.info);
  const menu = () => {
    if (session.room) updateMenu = showMenu(session.room);
  };
  const bar = el(
    "header",
    "bar",
    button(t("Leave"), askToLeave, { look: "round", icon: "back", keys: "Escape" }),
    title,
    chat.button,
    button(t("Rules"), rules, { look: "round", icon: "help", keys: "F1" }),
    button(t("Players and sound"), menu, { look: "round", icon: "menu", keys: "F4" }),
  );

  /** @param {import("../net/connection.js").HallEvent} event */
  function update(event) {
    const { room, state } = session;
    if (!room || !node.isConnected) return;
    if (event.type === "chat") return chat.onLine(event);
    if (!modules) return;
    const [table, { betweenGames, statusLine }] = modules;
    if (event.type === "state" && event.result && viewName === "table" && !prefersReducedMotion()) {
      keepTableUntil = Date.now() + LAST_MOVE_MS;
      setTimeout(update, LAST_MOVE_MS + 10, { type: "changed" });
    }
    const playing = room.status === "playing";
    if (playing && !state) {
      viewName = ""; // a new game, whose first state is on its way
      return;
    }

    const atTable = state && (playing || Date.now() < keepTableUntil);
    const wanted = atTable ? "table" : "waiting";
    setText(title, (atTable && game.title?.(state.view)) || game.info.title);
    if (wanted !== viewName) {
      viewName = wanted;
      view = atTable ? tableScreen(game, table, bar) : waitingRoom(betweenGames(game), bar);
      if (atTable && statusLine) view.node.append(statusLine());
      showScreen(node, view.node, find(".chat"));
    }
    view.update(room, event);
    updateMenu();
  }

  return { node, update };
}

/** Return the chat button, which counts unread lines, and a handler for each new line. */
function roomChat() {
  const chatButton = button(t("Chat"), open, { look: "round", icon: "chat", keys: "C" });
  chatButton.hidden = !connection.hall?.chat;
  /** @type {(() => void) | undefined} */
  let showLines;

  async function open() {
    delete chatButton.dataset.unread;
    const loading = Promise.all([
      import("../forms/chat.js"),
      loadStylesheet("/static/forms/chat.css"),
    ]);
    showLines = (await loading.catch(offerToReload))?.[0].openChat();
  }

  /** @param {Wire.ChatLine} line */
  function onLine({ name, text }) {
    if (find(".chat")) return showLines?.();
    chatButton.dataset.unread = String(Number(chatButton.dataset.unread ?? 0) + 1);
    notify(el("span", "chat-line", nameTag(name), " ", el("bdi", "", text)));
  }

  return { button: chatButton, onLine };
}

/** Put a game's table together with what every game has: the prompt, clock, last move and hints.
 * @param {ReturnType<typeof gameByName>} game
 * @param {import("../games/index.js").Table} createTable @param {Element} bar */
function tableScreen(game, createTable, bar) {
  const headline = el("p", { class: "prompt", role: "status" });
  const lastMove = el("p", { class: "last-move", "aria-hidden": true });
  const bubble = el("p", { class: "bubble", role: "alert" });
  const clock = new Clock();
  const status = el("div", "status", clock, bubble, headline, lastMove);
  const hint = button(t("Hint"), askForHint, { look: "tool hint", icon: "hint", keys: "F2" });
  const node = el("div", "table felt", bar);
  /** @type {number | null} */
  let prompt = null;

  const table = createTable({
    status,
    hintButton: hint,
    setPrompt(text) {
      const fallback = session.room?.meet ? t("Waiting for the others") : "";
      setText(headline, session.room?.paused ? t("The game is paused") : text || fallback);
    },
    showError: (text) => (text || bubble.matches(".wrong")) && showBubble(text, "wrong"),
    act,
    read,
  });
  node.append(table.node);
  bubble.onclick = () => showBubble("");
  clock.onLowTime = () => {
    if (prompt === null) return;
    chime("hurry");
    announce(t("Ten seconds left"));
  };

  /** @param {string} text */
  function showBubble(text, look = "") {
    bubble.className = `bubble ${look}`;
    bubble.textContent = text;
  }

  async function askForHint() {
    if (prompt === null) return;
    const askedFor = prompt;
    const reply = await ask({ type: "hint", prompt, symbols: true });
    if (prompt === askedFor) showBubble(prettify(reply.hint));
  }

  /** @param {Wire.RoomInfo} room @param {import("../net/connection.js").HallEvent} event */
  function update(room, event) {
    const { state, stateAt } = session;
    if (!state || (state.result && room.status !== "playing")) return;
    const { view, names } = state;
    const events = event.type === "state" ? event.events : [];
    const seating = { names, seats: room.seats, me: view.seat };
    const { printed, spoken } = describeEvents(game, events, seating);
    spoken.forEach(announce);
    if (event.type === "state" && event.result)
      announce(winnerText(event.result.winners, names, view.seat));
    setText(lastMove, printed.at(-1) ?? lastMove.textContent ?? "");

    const myTurn = state.prompt !== null;
    if (state.prompt !== prompt) showBubble("");
    if (myTurn && prompt === null) chime("turn");
    if (view.seat !== null && state.result?.winners.includes(view.seat)) chime("won");
    prompt = state.prompt;
    node.classList.toggle("mine", myTurn);
    const title = connection.hall?.title ?? "";
    document.title = myTurn ? t("Your turn · {title}", { title }) : title;
    const onlyHuman = room.seats.filter((seat) => !seat.level).length === 1;
    hint.hidden = view.seat === null || !onlyHuman || room.meet?.hints === false;
    setEnabled(hint, myTurn);
    clock.set(state.clock, state.clock_total, room.paused ? null : stateAt);
    table.show({ ...seating, view, events, legal: state.legal.map(({ type }) => type) });
    if (state.result) setText(headline, t("Game over"));
  }

  return { node, update };
}
