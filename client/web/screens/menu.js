// What is at hand in any room: the rules, the sound, and who is there, with the owner's tools.
import { gameCalled } from "../games/index.js";
import { ask, session } from "../net/session.js";
import { tidy } from "../ui/cards.js";
import { button, el, refill } from "../ui/dom.js";
import { plural, t } from "../ui/language.js";
import { sound, toggleSound } from "../ui/notices.js";
import { absence, avatar, nameTag } from "../ui/people.js";
import { offerToReload, sheet } from "../ui/sheet.js";
import { notYou } from "./joining.js";

/** @param {Wire.RoomInfo} room */
export const owns = (room) => room.you !== null && room.you === room.owner;

/** @param {Wire.GameInfo} game */
export function showRules({ title, rules }) {
  sheet(title, ...rules.map((paragraph) => el("p", "", tidy(paragraph))));
}

/** Returns what keeps it up to date. @param {Wire.RoomInfo} room */
export function showMenu(room) {
  const people = el("ul", "rows");
  const speaker = button(t("Sound"), toggle, { look: "plain switch", icon: "sound" });
  const update = () => {
    speaker.setAttribute("aria-pressed", String(sound.on));
    if (session.room) refill(people, roster(session.room));
  };
  function toggle() {
    toggleSound();
    update();
  }
  update();

  sheet(t("Room {code}", { code: room.room }), el("div", "pair", speaker, notYou()), people);
  return update;
}

/** A row for each player, then for the watchers and those who were removed.
 * @param {Wire.RoomInfo} room */
export function roster(room) {
  const { levels } = gameCalled(room.game).about;
  const players = room.seats.map((seat, number) => {
    const tags = [
      number === room.you && t("you"),
      number === room.owner && t("owner"),
      seat.bot && (levels.find(({ level }) => level === seat.level)?.label ?? t("bot")),
      absence(seat),
    ];
    const removable = owns(room) && number !== room.you && !seat.left;
    return row(seat.name, tags, removable && remover(seat.name, seat), seat.bot);
  });
  const watchers = (room.watching ?? []).map((name) => row(name, [t("watching")], remover(name)));
  const barred = (room.barred ?? []).map((name) => {
    const allow = button(t("Let in"), () => ask({ type: "allow", name }));
    return row(name, [t("removed")], allow);
  });
  const count = plural("{count} is watching", "{count} are watching", room.watchers);
  const unnamed = room.watchers > watchers.length && el("li", "soft", count);
  return [...players, ...watchers, ...barred, unnamed];
}

/** @param {string} name @param {unknown[]} tags @param {HTMLElement | false} tool */
function row(name, tags, tool, bot = false) {
  const text = el("div", "grow", nameTag(name), el("small", "", tags.filter(Boolean).join(" · ")));
  return el("li", "", avatar(name, bot), text, tool);
}

/** @param {string} name @param {Wire.SeatInfo} [seat] none for a watcher */
function remover(name, seat) {
  const remove = async () => (await forms())?.remove(name, seat);
  return button(t("Remove {name}", { name }), remove, { look: "round", icon: "close" });
}

export const forms = () => import("../forms/index.js").catch(offerToReload);
