// A room between games: how the last one ended, who is there, the invitation and the options.
import { ask, session } from "../net/session.js";
import { button, el, icon, refill } from "../ui/dom.js";
import { series, t } from "../ui/language.js";
import { speak } from "../ui/notices.js";
import { absence, avatar, house, nameTag } from "../ui/people.js";
import { question } from "../ui/sheet.js";
import { invitation, notYou } from "./joining.js";
import { owns, roster } from "./menu.js";
import { levelChooser, optionsForm, settings } from "./options.js";

/** @typedef {ReturnType<typeof import("../games/index.js").gameCalled>} Game */

/** @param {Game} game @param {Element} bar */
export function waitingRoom(game, bar) {
  const { about } = game;
  const top = el("div", "top");
  const people = el("ul", "rows");
  const options = el("dl", "settings panel");
  const change = button(t("Change"), changeOptions, { look: "link", keys: "O" });
  const me = notYou();
  const foot = el("footer");
  const invite = el("section", "");
  const node = el(
    "div",
    "page waiting",
    el("div", "felt", bar),
    el(
      "div",
      "content",
      top,
      el(
        "div",
        "rest",
        el("section", "", el("div", "title", el("h2", "", t("Players")), me), people),
        el("section", "", el("div", "title", el("h2", "", t("Options")), change), options),
        invite,
      ),
    ),
    foot,
  );
  document.title = session.hall?.title ?? "";
  let announced = false;

  function changeOptions() {
    const form = optionsForm(about, session.room?.options);
    const save = () => ask({ type: "set_options", options: form.read() });
    question(t("Options"), t("Save"), save, ...form.nodes);
  }

  function addBot() {
    const level = levelChooser(about);

    question(t("Add a bot"), t("Add"), level.addBot, level.node);
  }

  /** @param {Wire.RoomInfo} room */
  function update(room) {
    const ended = session.state?.result ? session.state : null;
    const card = el(
      "div",
      "panel",
      el("h2", "code", room.room, room.locked && icon("lock")),
      invitation(room.room),
    );
    refill(top, [ended ? result(game, ended) : card]);
    refill(invite, [ended && card]);
    if (ended && !announced) speak(top.querySelector("h2")?.textContent ?? "");
    announced = Boolean(ended);

    const awake = room.seats.filter((seat) => !absence(seat));
    const tooFew = awake.length < Math.min(...about.seats);
    const free = owns(room) && room.seats.length < Math.max(...about.seats);
    const adder = button(t("Add a bot"), addBot, {
      look: tooFew ? "primary" : "link",
      icon: "plus",
      keys: "B",
    });
    const vacancy = tooFew ? el("span", "soft", t("Waiting for another player…")) : adder;
    refill(people, [...roster(room), free && el("li", "", vacancy)]);
    const facts = settings(about, room.options);
    refill(
      options,
      facts.map(({ label, value, note }) =>
        el("div", "", el("dt", "", label), el("dd", "", value, " ", el("small", "", note))),
      ),
    );
    change.hidden = !owns(room);
    me.hidden = room.status !== "waiting";
    const review = room.status === "over" && button(t("Review"), showReview, { keys: "V" });
    refill(foot, [review, free && tooFew ? adder : nextStep(room)]);
  }

  return { node, update };
}

const showReview = () => import("../records/review.js").then((module) => module.showReview());

/** @param {Wire.RoomInfo} room */
function nextStep(room) {
  if (owns(room)) {
    const [label, keys] = room.status === "over" ? [t("Rematch"), "R"] : [t("Start"), "Enter"];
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

/** @param {Game} game @param {Wire.State} state */
function result(game, { result, names, view }) {
  const winners = result?.winners ?? [];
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
    el("ol", "rows", ...rows),
  );
}
