// The lobby: the games, the ways to start one, and the rooms that are open.
import { canShow, describeOptions, gameByName } from "../games/index.js";
import { ask, connection } from "../net/connection.js";
import { session } from "../net/session.js";
import { navigate } from "../tab.js";
import { offerToReload } from "../ui/dialogs.js";
import { button, el, heading, icon, section, updateChildren } from "../ui/dom.js";
import { joinFacts, t } from "../ui/language.js";
import { join, joinLabel, moveButton, playerLine, showInvitation } from "./joining.js";
import { loadForms, mayHaveASeat, showRules } from "./menu.js";
import { languageChooser } from "./welcome.js";

const loadNewRoom = () => import("../forms/new-room.js").catch(offerToReload);

export function lobbyScreen() {
  const rooms = el("ul", "rows");
  const meets = el("ul", "rows meets");
  const joinByCode = async () => (await loadForms())?.joinByCode();
  const games = connection.games.filter(({ game }) => canShow(game));
  const node = el(
    "div",
    "page lobby",
    el(
      "header",
      "felt",
      el("div", "", heading(connection.hall?.title ?? ""), playerLine()),
      button(t("Invite others"), showInvitation, { look: "round", icon: "qr" }),
    ),
    el(
      "div",
      "content",
      meets,
      el("div", "games", ...games.map(gameOffer)),
      section(t("Rooms"), rooms, button(t("Join by code"), joinByCode, { look: "link" })),
      el(
        "nav",
        "",
        button(t("Today's hands"), () => navigate("/#daily"), { icon: "star" }),
        button(t("Personal bests"), () => navigate("/#bests"), { icon: "flag" }),
        button(t("History"), () => navigate("/#history"), { icon: "clock" }),
        button(t("Leaderboard"), () => navigate("/#leaderboard"), { icon: "cup" }),
      ),
      moveButton(),
      languageChooser(),
    ),
  );

  function update() {
    const known = session.rooms.filter(({ game }) => canShow(game));
    updateChildren(
      meets,
      known.map(({ room, game, meet }) => meet?.meet === room && meetRow(meet, game)),
    );
    const open = known
      .filter(({ meet, day }) => !day && meet?.format !== "lesson")
      .filter(({ room, meet }) => meet?.meet !== room)
      .map(roomRow);
    updateChildren(rooms, open.length ? open : [el("li", "muted", t("No room is open yet."))]);
  }
  return { node, update };
}

/** @param {Wire.GameInfo} info */
function gameOffer(info) {
  const { game, title, aim } = info;
  const sit = () => ask({ type: "sit", game, ordinary: true });
  return el(
    "section",
    { class: "game-offer panel", "aria-label": title },
    el("div", "art felt", gameByName(game).emblem()),
    el("div", "", el("h2", "", title), el("p", "muted aim", aim)),
    button(t("Rules"), () => showRules(info), { look: "round", icon: "help" }),
    button(t("Play now"), sit, { look: "primary" }),
    el(
      "div",
      "pair",
      button(t("Play bots"), async () => (await loadNewRoom())?.playBots(info)),
      button(t("Make a room"), async () => (await loadNewRoom())?.makeRoom(info)),
    ),
  );
}

/** @param {Wire.RoomInfo} listed */
function roomRow(listed) {
  const { room, game, seats, status, options, locked, meet } = listed;
  const { info } = gameByName(game);
  const most = Math.max(...info.seats);
  const free = !meet && status !== "playing" && mayHaveASeat(listed);
  const taken = t("{taken} of {most} seats", { taken: seats.length, most });
  const unusualOptions = describeOptions(info, options).flatMap(({ summary }) => summary || []);
  const facts = joinFacts(room, status === "playing" ? t("playing") : taken, ...unusualOptions);
  const lock =
    locked && el("span", { role: "img", "aria-label": t("has a password") }, icon("lock"));
  /** @param {boolean} watch */
  const joinAs = (watch) => () => join({ type: "join", room, watch });
  const watch = button(t("Watch"), joinAs(true), free ? { look: "round", icon: "eye" } : {});
  return el(
    "li",
    "",
    el(
      "div",
      "grow",
      el("b", "", info.title, lock),
      el("p", "name", seats.map((seat) => seat.name).join(", ")),
      el("small", "", facts),
    ),
    watch,
    free && button(t("Join"), joinAs(false), { look: "primary" }),
  );
}

/** @param {Wire.MeetTag["format"]} format */
const meetKind = (format) => (format === "lesson" ? t("Lesson") : t("Tournament"));

/** @param {Pick<Wire.MeetTag, "title" | "format">} meet */
export const meetTitle = ({ title, format }) => title || meetKind(format);

/** @param {Wire.MeetTag} tag @param {string} game */
function meetRow({ meet, format, title }, game) {
  const kind = meetKind(format);
  const facts = joinFacts(title && kind, gameByName(game).info.title, meet);
  const text = el("div", "grow", el("h2", "", title || kind), el("small", "", facts));
  return el(
    "li",
    "felt",
    text,
    button(joinLabel(format === "lesson"), () => join({ type: "join", room: meet }), {
      look: "primary",
    }),
  );
}
