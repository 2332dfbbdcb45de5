// The lobby: the games, the ways to start one, and the rooms that are open.
import { GAMES, gameCalled } from "../games/index.js";
import { ask, session } from "../net/session.js";
import { go } from "../net/tab.js";
import { button, el, heading, icon, refill } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { avatar, nameTag } from "../ui/people.js";
import { chooser, field, question, sheet } from "../ui/sheet.js";
import { invitation, join, joinByCode, notYou } from "./joining.js";
import { showRules } from "./menu.js";
import { levelChooser, optionsForm, settings } from "./options.js";

export function lobby() {
  const rooms = el("ul", "rows");
  const invite = () => sheet(t("Invite others"), invitation());
  const me = el("p", "who", avatar(session.name), nameTag(session.name), notYou());
  const games = session.games.filter(({ game }) => game in GAMES);
  const node = el(
    "div",
    "page lobby",
    el(
      "header",
      "felt",
      el("div", "", heading(session.hall?.title ?? ""), me),
      button(t("Invite others"), invite, { look: "round", icon: "code" }),
    ),
    el(
      "div",
      "content",
      el("div", "games", ...games.map(offer)),
      el(
        "section",
        "",
        el(
          "div",
          "title",
          el("h2", "", t("Rooms")),
          button(t("Join by code"), joinByCode, { look: "link" }),
        ),
        rooms,
      ),
      el(
        "nav",
        "pair",
        button(t("History"), () => go("/#history"), { icon: "past" }),
        button(t("Leaderboard"), () => go("/#leaderboard"), { icon: "cup" }),
      ),
    ),
  );

  function update() {
    const open = session.rooms.filter(({ game }) => game in GAMES).map(roomRow);
    refill(rooms, open.length ? open : [el("li", "soft", t("No room is open yet."))]);
  }
  return { node, update };
}

/** @param {Wire.GameInfo} about */
function offer(about) {
  const { game, title, aim } = about;
  const sit = () => ask({ type: "sit", game, ordinary: true });
  return el(
    "section",
    { class: "offer panel", "aria-label": title },
    el("div", "art felt", gameCalled(game).emblem()),
    el("div", "", el("h2", "", title), el("p", "soft aim", aim)),
    button(t("Rules"), () => showRules(about), { look: "round", icon: "help" }),
    button(t("Play now"), sit, { look: "primary" }),
    el(
      "div",
      "pair",
      button(t("Play bots"), () => playBots(about)),
      button(t("Make a room"), () => makeRoom(about)),
    ),
  );
}

/** @param {Wire.GameInfo} about */
function playBots(about) {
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
  const [first, ...rest] = options.nodes;
  const more =
    rest.length > 0 && el("details", "", el("summary", "link", t("More options")), ...rest);
  question(about.title, t("Start"), start, bots.node, level.node, first, more);
}

/** @param {Wire.GameInfo} about */
function makeRoom(about) {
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

/** @param {Wire.RoomInfo} room */
function roomRow({ room, game, seats, status, options, locked }) {
  const { about } = gameCalled(game);
  const most = Math.max(...about.seats);
  const free = status !== "playing" && seats.length < most;
  const taken = t("{taken} of {most} seats", { taken: seats.length, most });
  const unusual = settings(about, options).flatMap(({ summary }) => summary || []);
  const facts = [room, status === "playing" ? t("playing") : taken, ...unusual];
  const lock =
    locked && el("span", { role: "img", "aria-label": t("has a password") }, icon("lock"));
  /** @param {boolean} watch */
  const enter = (watch) => () => join({ type: "join", room, watch });
  const watch = button(t("Watch"), enter(true), free ? { look: "round", icon: "eye" } : {});
  return el(
    "li",
    "",
    el(
      "div",
      "grow",
      el("b", "", about.title, lock),
      el("p", "name", seats.map((seat) => seat.name).join(", ")),
      el("small", "", facts.join(" · ")),
    ),
    watch,
    free && button(t("Join"), enter(false), { look: "primary" }),
  );
}
