// The lobby: the games, the ways to start one, and the rooms that are open.
import { GAMES, gameCalled, settings } from "../games/index.js";
import { ask, session } from "../net/session.js";
import { go } from "../net/tab.js";
import { button, el, heading, icon, refill } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { avatar, nameTag } from "../ui/people.js";
import { sheet } from "../ui/sheet.js";
import { invitation, join, notYou } from "./joining.js";
import { forms, showRules } from "./menu.js";
import { languageChooser } from "./welcome.js";

export function lobby() {
  const rooms = el("ul", "rows");
  const meets = el("ul", "rows meets");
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
      meets,
      el("div", "games", ...games.map(offer)),
      el(
        "section",
        "",
        el(
          "div",
          "title",
          el("h2", "", t("Rooms")),
          button(t("Join by code"), async () => (await forms())?.joinByCode(), { look: "link" }),
        ),
        rooms,
      ),
      el(
        "nav",
        "",
        button(t("Today's hands"), () => go("/#daily"), { icon: "star" }),
        button(t("Personal bests"), () => go("/#bests"), { icon: "flag" }),
        button(t("History"), () => go("/#history"), { icon: "past" }),
        button(t("Leaderboard"), () => go("/#leaderboard"), { icon: "cup" }),
      ),
      languageChooser(),
    ),
  );

  function update() {
    const known = session.rooms.filter(({ game }) => game in GAMES);
    refill(
      meets,
      known.map(({ room, game, meet }) => meet?.meet === room && meetRow(meet, game)),
    );
    const open = known
      .filter(({ meet, day }) => !day && meet?.format !== "lesson")
      .filter(({ room, meet }) => meet?.meet !== room)
      .map(roomRow);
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
      button(t("Play bots"), async () => (await forms())?.playBots(about)),
      button(t("Make a room"), async () => (await forms())?.makeRoom(about)),
    ),
  );
}

/** @param {Wire.RoomInfo} room */
function roomRow({ room, game, seats, status, options, locked, meet }) {
  const { about } = gameCalled(game);
  const most = Math.max(...about.seats);
  const free = !meet && status !== "playing" && seats.length < most;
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

/** @param {Wire.MeetTag} tag @param {string} game */
function meetRow({ meet, format, title }, game) {
  const kind = format === "lesson" ? t("Lesson") : t("Tournament");
  const facts = [title && kind, gameCalled(game).about.title, meet].filter(Boolean).join(" · ");
  const text = el("div", "grow", el("h2", "", title || kind), el("small", "", facts));
  return el(
    "li",
    "felt",
    text,
    button(t("Join"), () => join({ type: "join", room: meet }), { look: "primary" }),
  );
}
