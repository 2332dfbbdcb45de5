// The lobby: the games, the ways to start one, and the rooms that are open.
import { canShow, describeOptions, gameByName } from "../games/index.js";
import { ask, connection } from "../net/connection.js";
import { session } from "../net/session.js";
import { navigate } from "../tab.js";
import { offerToReload } from "../ui/dialogs.js";
import { button, el, find, heading, icon, section, updateChildren } from "../ui/dom.js";
import { joinFacts, plural, t } from "../ui/language.js";
import { join, joinLabel, moveButton, playerLine, showInvitation } from "./joining.js";
import { isOwner, loadForms, maxSeats, mayHaveASeat, showRules } from "./menu.js";
import { languageChooser } from "./welcome.js";

const ROOMS_AT_FIRST = 3;
/** The game whose choices a small screen shows. */
let unfolded = "";

const loadNewRoom = () => import("../forms/new-room.js").catch(offerToReload);

export function lobbyScreen() {
  const rooms = el("ul", "rows");
  const meets = el("ul", "rows meets");
  const joinByCode = async () => (await loadForms())?.joinByCode();
  const roomsSection = section(
    t("Rooms"),
    rooms,
    button(t("Join by code"), joinByCode, { look: "link" }),
  );
  // The page's own games come first, and then the others from the youngest players up.
  const games = [
    ...connection.games.filter(({ game, table }) => !table && canShow(game)),
    ...connection.games.filter(({ table }) => table).sort((a, b) => (a.age ?? 0) - (b.age ?? 0)),
  ];
  unfolded ||= games[0]?.game ?? "";
  const offers = el("div", "games", ...games.map(gameOffer));
  let roomsShown = ROOMS_AT_FIRST;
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
      offers,
      roomsSection,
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
    const count = open.length;
    const showAll = () => {
      roomsShown = Infinity;
      update();
    };
    const more = button(t("All {count} rooms", { count }), showAll, { look: "link" });
    updateChildren(rooms, [
      ...open.slice(0, roomsShown),
      count > roomsShown && el("li", "", more),
      !count && el("li", "muted", t("No room is open yet.")),
    ]);
    // Open rooms go above the games, since whoever finds one has usually come to join it.
    const isAbove = roomsSection.nextSibling === offers;
    if (isAbove !== count > 0) roomsSection[count ? "after" : "before"](offers);
  }
  return { node, update };
}

/** Sit down with others. In a room that this opens, the first turn goes round.
 * @param {string} game */
async function playNow(game) {
  await ask({ type: "sit", game, ordinary: true });
  if (session.room && isOwner(session.room)) await ask({ type: "set_options", rotate: true });
}

/** @param {Wire.GameInfo} info */
function gameOffer(info) {
  const { game, title, aim, seats, age = 0, minutes = 0 } = info;
  const [fewest, most] = [Math.min(...seats), info.most_seats ?? 0];
  const players =
    fewest < most
      ? t("{fewest}–{most} players", { fewest, most })
      : plural("{count} player", "{count} players", most);
  const facts = [t("Age {age}+", { age }), t("{minutes} min", { minutes })];
  const toggle = el("button", {
    class: "toggle",
    "aria-label": title,
    "aria-expanded": String(game === unfolded),
  });
  toggle.onclick = () => {
    unfolded = game === unfolded ? "none" : game;
    find(".toggle[aria-expanded=true]")?.setAttribute("aria-expanded", "false");
    toggle.setAttribute("aria-expanded", String(game === unfolded));
    toggle.parentElement?.scrollIntoView({ block: "nearest" });
  };
  return el(
    "section",
    { class: "game-offer panel", "aria-label": title, "data-game": game },
    el("div", "art felt", gameByName(game).emblem()),
    el(
      "div",
      "about",
      el("h2", "", title),
      el("small", "", joinFacts(...facts)),
      " ",
      el("small", "", players),
    ),
    toggle,
    button(t("Play alone"), async () => (await loadNewRoom())?.playAlone(info)),
    el(
      "div",
      "choices",
      el("p", "muted aim", aim),
      button(t("Rules"), () => showRules(info), { look: "round", icon: "help" }),
      button(t("Play now"), () => playNow(game), { look: "primary" }),
      el(
        "div",
        "pair",
        button(t("Play bots"), async () => (await loadNewRoom())?.playBots(info)),
        button(t("Make a room"), async () => (await loadNewRoom())?.makeRoom(info)),
      ),
    ),
  );
}

/** @param {Wire.RoomInfo} listed */
function roomRow(listed) {
  const { room, game, seats, status, options, locked, meet } = listed;
  const { info } = gameByName(game);
  const most = maxSeats(listed);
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
