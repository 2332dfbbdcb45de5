// What every game's table has around it: whose turn it is, the clock, the last move and hints.
import { tell } from "../games/index.js";
import { act, ask, session } from "../net/session.js";
import { tidy } from "../ui/cards.js";
import { Clock } from "../ui/clock.js";
import { button, el, enable, write } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { chime, speak } from "../ui/notices.js";
import { verdict } from "./waiting.js";

/** @param {ReturnType<typeof import("../games/index.js").gameCalled>} game
 * @param {import("../games/types.js").Table} makeTable @param {Element} bar */
export function tableScreen(game, makeTable, bar) {
  const headline = el("p", { class: "prompt", role: "status" });
  const lastMove = el("p", { class: "last", "aria-hidden": true });
  const bubble = el("p", { class: "bubble", role: "alert" });
  const clock = new Clock();
  const status = el("div", "status", clock, bubble, headline, lastMove);
  const hint = button(t("Hint"), askForHint, { look: "tool hint", icon: "hint", keys: "F2" });
  const node = el("div", "table felt", bar);
  /** @type {number | null} */
  let prompt = null;
  let moving = false;

  const table = makeTable({
    status,
    hint,
    prompt(text) {
      const standby = session.room?.meet ? t("Waiting for the others") : "";
      write(headline, session.room?.paused ? t("The game is paused") : text || standby);
    },
    complain: (text) => (text || bubble.matches(".wrong")) && say(text, "wrong"),
    act: move,
  });
  node.append(table.node);
  bubble.onclick = () => say("");
  clock.onhurry = () => {
    if (prompt === null) return;
    chime("hurry");
    speak(t("Ten seconds left"));
  };

  /** @param {string} text */
  function say(text, look = "") {
    bubble.className = `bubble ${look}`;
    bubble.textContent = text;
  }

  async function askForHint() {
    if (prompt === null) return;
    const asked = prompt;
    const reply = await ask({ type: "hint", prompt, symbols: true });
    if (prompt === asked) say(tidy(reply.hint));
  }

  /** A second tap, while the first is on its way, is no second move. @type {typeof act} */
  async function move(action) {
    if (moving) return;
    moving = true;
    try {
      await act(action);
    } finally {
      moving = false;
    }
  }

  /** @param {Wire.RoomInfo} room @param {import("../net/session.js").News} news */
  function update(room, news) {
    const { state, stateAt, hall } = session;
    if (!state || (state.result && room.status !== "playing")) return;
    const { view, names } = state;
    const events = news.type === "state" ? news.events : [];
    const company = { names, seats: room.seats, me: view.seat };
    const { printed, spoken } = tell(game, events, company);
    spoken.forEach(speak);
    if (news.type === "state" && news.result) speak(verdict(news.result.winners, names, view.seat));
    write(lastMove, printed.at(-1) ?? lastMove.textContent ?? "");

    const mine = state.prompt !== null;
    if (state.prompt !== prompt) say("");
    if (mine && prompt === null) chime("turn");
    if (view.seat !== null && state.result?.winners.includes(view.seat)) chime("won");
    prompt = state.prompt;
    node.classList.toggle("mine", mine);
    const title = hall?.title ?? "";
    document.title = mine ? t("Your turn · {title}", { title }) : title;
    const alone = room.seats.filter((seat) => !seat.level).length === 1;
    hint.hidden = view.seat === null || !alone || room.meet?.hints === false;
    enable(hint, mine);
    clock.set(state.clock, state.clock_total, room.paused ? null : stateAt);
    table.show({ ...company, view, events, legal: state.legal.map(({ type }) => type) });
    if (state.result) write(headline, t("Game over"));
  }

  return { node, update };
}
