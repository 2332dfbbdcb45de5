// Getting into a room, inviting others to it, and getting out.
import { ask, connection, HallError } from "../net/connection.js";
import { isSittingOut, leaveRoom, session, signOut } from "../net/session.js";
import { codeInAddress, goBack, navigate, rememberInTab, saveSetting, tabMemory } from "../tab.js";
import { field, offerToReload, openDialog, openFormDialog } from "../ui/dialogs.js";
import { button, el } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { avatar, nameTag, shortName } from "../ui/players.js";

/** Join, asking for a password or offering to watch if that is what it takes.
 * @param {Wire.Join} request */
export async function join(request) {
  try {
    await ask(request);
    rememberInTab({ joined: request });
  } catch (error) {
    if (!(error instanceof HallError)) throw error;
    const title = t("Room {code}", { code: request.room.toUpperCase() });
    const noSeat = error.code === "room_full" || error.code === "already_started";
    if (error.code === "wrong_password" && !request.password) {
      const attributes = { type: "password", required: true, autofocus: true };
      const { node, input } = field(t("The room's password"), attributes);
      openFormDialog(title, t("Join"), () => join({ ...request, password: input.value }), node);
    } else if (noSeat && !request.watch) {
      const explanation = el("p", "", error.message);
      openFormDialog(title, t("Watch"), () => join({ ...request, watch: true }), explanation);
    } else if (error.code === "pick_name") {
      const roster = await import("../meets/roster.js").catch(offerToReload);
      await roster?.pickName(request.room, (as) => join({ ...request, as }));
    } else if (error.code === "wait_for_host") {
      session.waiting = "meet";
      rememberInTab({ joined: request });
      navigate(`/${request.room}`, codeInAddress() !== "");
    } else throw error;
  }
}

/** Return the label of a button that joins. A lesson's says as whom: devices are shared there.
 * @param {boolean} mayBeLesson */
export const joinLabel = (mayBeLesson) =>
  mayBeLesson ? t("Join as {name}", { name: shortName(session.name) }) : t("Join");

/** Join the room that the address names, after a link, a reload or Forward. */
export async function joinFromAddress() {
  const room = codeInAddress();
  if (!room || session.room || session.waiting) return;
  const previous = tabMemory.joined?.room.toUpperCase() === room ? tabMemory.joined : undefined;
  try {
    await join(previous ?? { type: "join", room });
  } catch (error) {
    if (connection.status !== "online") return; // it is tried again after reconnecting
    goBack();
    throw error;
  }
  if (!session.room && !session.waiting) goBack();
}

/** Give up a held seat if the address named another room. Leaving goes back to that address.
 * @param {string} code */
export function leaveForLinkedRoom(code) {
  if (!isPlaying() && session.rooms.some(({ room }) => room === code)) leaveRoom();
}

const isPlaying = () => session.room?.status === "playing" && session.room.you !== null;

/** @param {MouseEvent} [event] */
export function askToLeave(event) {
  const byKey = event?.detail === 0; // the Esc may have been meant for a dialog, so ask first
  if (!isPlaying()) {
    const askFirst = byKey || isSittingOut();
    return askFirst ? openFormDialog(t("Leave this room?"), t("Leave"), leaveRoom) : leaveRoom();
  }
  let explanation = t("A stand-in plays your seat to the end, and you cannot come back to it.");
  if (session.room?.meet) explanation = t("Your place is kept: join again to go on.");
  if (session.room?.day) explanation = t("Only the first try of a day counts.");
  const warning = el("p", "", explanation);
  return openFormDialog(t("Leave this game?"), t("Leave"), leaveRoom, warning);
}

export function switchPlayerButton() {
  async function switchPlayer() {
    if (session.room && !isPlaying() && connection.status === "online")
      await ask({ type: "leave" });
    saveSetting("name", "");
    signOut();
  }
  return button(t("Not you?"), switchPlayer, { look: "link" });
}

export const playerLine = () =>
  el("p", "inline", avatar(session.name), nameTag(session.name), switchPlayerButton());

export const loadMoving = () => import("./moving.js").catch(offerToReload);

export const moveButton = () =>
  button(t("Play on another device"), async () => (await loadMoving())?.showMoveCode(), {
    look: "link",
  });

/** Return the QR code and the address of the hall, or of one room. */
export function invitation(code = "") {
  const address = new URL(code, connection.hall?.page?.url ?? location.origin);
  const text = address.href.replace(/\/$/, ""); // without its http://, a phone tries https://
  const alt = t("The QR code of {address}", { address: text });
  return el(
    "div",
    "invitation",
    el("img", { src: `/qr.svg?room=${code}&at=${address.host}`, alt }),
    el(
      "div",
      "",
      el("p", "muted", t("Scan to join, or open")),
      el("p", "address", address.origin, el("wbr"), code && `/${code}`),
    ),
  );
}

export const showInvitation = () => openDialog(t("Invite others"), invitation());
