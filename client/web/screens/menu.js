// What any room offers: the rules, and the list of players with the owner's tools.
import { gameByName } from "../games/index.js";
import { ask } from "../net/connection.js";
import { prettify } from "../ui/cards.js";
import { offerToReload, openDialog } from "../ui/dialogs.js";
import { button, el } from "../ui/dom.js";
import { joinFacts, plural, t } from "../ui/language.js";
import { absenceLabel, playerRow } from "../ui/players.js";

/** @param {Wire.RoomInfo} room */
export const isOwner = (room) => room.you !== null && room.you === room.owner;

/** @param {Wire.RoomInfo} room */
export const maxSeats = (room) => room.max_seats ?? Math.max(...gameByName(room.game).info.seats);

/** A seat whose player has been away for long goes to a newcomer: the hall decides.
 * @param {Wire.RoomInfo} room */
export const mayHaveASeat = (room) =>
  room.seats.length < maxSeats(room) || room.seats.some(absenceLabel);

/** @param {Wire.GameInfo} game */
export function showRules({ title, rules }) {
  openDialog(title, ...rules.map((paragraph) => el("p", "", prettify(paragraph))));
}

/** Return a row for each player, then for the watchers and for those who were removed.
 * @param {Wire.RoomInfo} room */
export function playerRows(room) {
  const { levels } = gameByName(room.game).info;
  const players = room.seats.map((seat, number) => {
    const tags = [
      number === room.you && t("you"),
      number === room.owner && t("owner"),
      seat.bot && (levels.find(({ level }) => level === seat.level)?.label ?? t("bot")),
      !!seat.head_start && t("{seconds} s head start", { seconds: seat.head_start }),
      absenceLabel(seat),
    ];
    const removable = isOwner(room) && number !== room.you && !seat.left;
    return playerRow(
      seat.name,
      joinFacts(...tags),
      removable && removeButton(seat.name, seat),
      seat.bot,
    );
  });
  const sittingOut = (room.sitting_out ?? []).map((name) =>
    playerRow(name, t("plays in the next game"), isOwner(room) && removeButton(name)),
  );
  const watchers = (room.watching ?? []).map((name) =>
    playerRow(name, t("watching"), removeButton(name)),
  );
  const barred = (room.barred ?? []).map((name) => {
    const allow = button(t("Let in"), () => ask({ type: "allow", name }));
    return playerRow(name, t("removed"), allow);
  });
  const count = plural("{count} is watching", "{count} are watching", room.watchers);
  const unnamed = room.watchers > watchers.length && el("li", "muted", count);
  return [...players, ...sittingOut, ...watchers, ...barred, unnamed];
}

/** @param {string} name @param {Wire.SeatInfo} [seat] none for a watcher */
function removeButton(name, seat) {
  const remove = async () => (await loadForms())?.removePlayer(name, seat);
  return button(t("Remove {name}", { name }), remove, { look: "round", icon: "close" });
}

/** The forms are fetched when the first of them is opened. */
export const loadForms = () => import("../forms/room.js").catch(offerToReload);
