// A room between games: how the last one ended, who is there, the invitation and the options.
import { settings } from "../games/index.js";
import { ask, session } from "../net/session.js";
import { button, el, icon, refill } from "../ui/dom.js";
import { plural, series, t } from "../ui/language.js";
import { absence, avatar, house, nameTag } from "../ui/people.js";
import { offerToReload } from "../ui/sheet.js";
import { invitation, notYou } from "./joining.js";
import { forms, owns, roster } from "./menu.js";

/**
 * @typedef {ReturnType<typeof import("../games/index.js").gameCalled>} Game
 * What one kind of room shows between games: on top, under that, and at the foot.
 * @typedef {(Element | false | null | undefined)[]} Part
 * @typedef {(game: Game) => (room: Wire.RoomInfo) => {top: Part, rest: Part, foot: Part}} Between
 */

/** @param {ReturnType<Between>} parts @param {Element} bar */
export function waitingRoom(parts, bar) {
  const [top, rest, foot] = [el("div", "top"), el("div", "rest"), el("footer")];
  const node = el(
    "div",
    "page waiting",
    el("div", "felt", bar),
    el("div", "content", top, rest),
    foot,
  );
  document.title = session.hall?.title ?? "";

  /** @param {Wire.RoomInfo} room */
  function update(room) {
    const now = parts(room);
    refill(top, now.top);
    refill(rest, now.rest);
    refill(foot, now.foot);
  }
  return { node, update };
}

/** @param {string} title @param {Element} body @param {Element | false} [tool] */
export const section = (title, body, tool) =>
  el("section", "", el("div", "title", el("h2", "", title), tool), body);

/** @type {Between} */
export function ordinary(game) {
  const { about } = game;
  const people = el("ul", "rows");
  const me = notYou();
  const players = section(t("Players"), people, me);
  const addBot = async () => (await forms())?.addBot(about);
  const change = async () => session.room && (await forms())?.changeRoom(session.room);

  return (room) => {
    const awake = room.seats.filter((seat) => !absence(seat));
    const tooFew = awake.length < Math.min(...about.seats);
    const free = room.seats.length < Math.max(...about.seats);
    const look = tooFew ? "primary" : "link";
    const adder =
      owns(room) && free && button(t("Add a bot"), addBot, { look, icon: "plus", keys: "B" });
    const vacancy = tooFew ? el("span", "soft", t("Waiting for another player…")) : adder;
    refill(people, [...roster(room), vacancy && el("li", "", vacancy)]);
    me.hidden = room.status !== "waiting";

    const facts = settings(about, room.options).map(({ label, value, note }) =>
      fact(label, value, note),
    );
    if (room.rotate) facts.push(fact(t("First turn"), t("Goes round")));
    const changer = owns(room) && button(t("Change"), change, { look: "link", keys: "O" });
    const options = section(t("Options"), el("dl", "settings panel", ...facts), changer);
    const code = el("h2", "code", room.room, room.locked && icon("lock"));
    const card = el("div", "panel", code, invitation(room.room));
    const result = lastResult(game);
    const sit = () => ask({ type: "take_seat" });
    const seat =
      free && room.you === null && button(t("Take a seat"), sit, { look: "primary", keys: "S" });
    return {
      top: [result ?? card, tally(room)],
      rest: [players, options, result && card],
      foot: [reviewButton(room), seat || (tooFew && adder) || nextStep(room)],
    };
  };
}

/** @param {string} label @param {string} value @param {string} [note] */
const fact = (label, value, note) =>
  el("div", "", el("dt", "", label), el("dd", "", value, " ", el("small", "", note)));

/** @param {Wire.RoomInfo} room */
function tally({ tally: rows = [], games_played: games = 0 }) {
  const scores = rows.map(({ name, wins }) => el("li", "", el("b", "points", wins), nameTag(name)));
  const title = plural("Wins after {count} game", "Wins after {count} games", games);
  return rows.length > 1 && section(title, el("ol", "tally panel", ...scores));
}

/** @param {Wire.RoomInfo} room */
export function reviewButton({ status }) {
  const show = async () =>
    (await import("../records/review.js").catch(offerToReload))?.showReview();
  return status === "over" && button(t("Review"), show, { keys: "V" });
}

/** @param {Wire.RoomInfo} room */
function nextStep(room) {
  if (owns(room)) {
    const [label, keys] = session.state?.result ? [t("Rematch"), "R"] : [t("Start"), "Enter"];
    return button(label, () => ask({ type: "start" }), { look: "primary", keys });
  }
  const name = room.seats[room.owner ?? -1]?.name;
  const text = name ? t("Waiting for {name} to start", { name }) : t("Waiting for the players");
  return el("p", { role: "status" }, text);
}

/** @param {number[]} winners @param {string[]} names @param {number | null} me */
export function verdict(winners, names, me) {
  const named = winners.map((seat) => names[seat] ?? "");
  if (named.length > 1) return t("{names} share the win", { names: series(named) });
  if (!named[0]) return t("Nobody wins");
  return winners[0] === me ? t("You win!") : t("{name} wins", { name: named[0] });
}

/** How the room's last game ended, if this player saw it. @param {Game} game */
export function lastResult(game) {
  if (!session.state?.result) return null;
  const { result, names, view } = session.state;
  const { winners } = result;
  const rows = game.standings(result).map(({ seat, shown }) => {
    const name = seat === null ? t("House") : (names[seat] ?? "");
    const bot = session.room?.seats.find((each) => each.name === name)?.bot;
    const picture = seat === null ? house() : avatar(name, bot);
    const won = seat !== null && winners.includes(seat);
    return el("li", won ? "won" : "", picture, el("div", "grow", nameTag(name)), shown);
  });
  const mine = view.seat !== null && winners.includes(view.seat);
  return el(
    "div",
    `result felt ${mine ? "triumph" : ""}`,
    el("span", "medal", icon(winners.length ? "cup" : "flag")),
    el("h2", "", verdict(winners, names, view.seat)),
    el("p", "soft", game.reason(result)),
    ...(session.room?.beaten ?? []).map(({ message }) => el("p", "won", message)),
    el("ol", "rows", ...rows),
  );
}
