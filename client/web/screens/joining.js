// Getting into a room, inviting others to it, and getting out.
import { HallError } from "../net/connection.js";
import { ask, leave, session, signOut } from "../net/session.js";
import { codeInAddress, go, goUp, memory, remember } from "../net/tab.js";
import { button, el } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { field, offerToReload, question } from "../ui/sheet.js";

/** Join, asking for a password or offering to watch if that is what it takes.
 * @param {Wire.Join} request */
export async function join(request) {
  try {
    await ask(request);
    remember({ joined: request });
  } catch (refusal) {
    if (!(refusal instanceof HallError)) throw refusal;
    const title = t("Room {code}", { code: request.room.toUpperCase() });
    const noSeat = refusal.code === "room_full" || refusal.code === "already_started";
    if (refusal.code === "wrong_password" && !request.password) {
      const asked = { type: "password", required: true, autofocus: true };
      const { node, input } = field(t("The room's password"), asked);
      question(title, t("Join"), () => join({ ...request, password: input.value }), node);
    } else if (noSeat && !request.watch) {
      const why = el("p", "", refusal.message);
      question(title, t("Watch"), () => join({ ...request, watch: true }), why);
    } else if (refusal.code === "pick_name") {
      const roster = await import("../meets/roster.js").catch(offerToReload);
      await roster?.pickName(request.room, (as) => join({ ...request, as }));
    } else if (refusal.code === "wait_for_host") {
      session.waiting = "meet";
      remember({ joined: request });
      go(`/${request.room}`, codeInAddress() !== "");
    } else throw refusal;
  }
}

/** A link, a reload or Forward leads into the room that the address names. */
export async function joinFromAddress() {
  const room = codeInAddress();
  if (!room || session.room || session.waiting) return;
  const before = memory.joined?.room.toUpperCase() === room ? memory.joined : undefined;
  try {
    await join(before ?? { type: "join", room });
  } catch (refusal) {
    if (session.link !== "up") return; // it is tried again on coming back
    goUp();
    throw refusal;
  }
  if (!session.room && !session.waiting) goUp();
}

/** A link to another room beats a seat that is only being held. Leaving leads back to that link.
 * @param {string} code */
export function makeWayFor(code) {
  if (!isPlaying() && session.rooms.some(({ room }) => room === code)) leave();
}

const isPlaying = () => session.room?.status === "playing" && session.room.you !== null;

/** @param {MouseEvent} [event] */
export function askToLeave(event) {
  const byKey = event?.detail === 0; // which may have been meant for a sheet
  if (!isPlaying()) return byKey ? question(t("Leave this room?"), t("Leave"), leave) : leave();
  let why = t("A stand-in plays your seat to the end, and you cannot come back to it.");
  if (session.room?.meet) why = t("Your place is kept: join again to go on.");
  if (session.room?.day) why = t("Only the first try of a day counts.");
  const cost = el("p", "", why);
  return question(t("Leave this game?"), t("Leave"), leave, cost);
}

export function notYou() {
  async function change() {
    if (session.room && !isPlaying()) await ask({ type: "leave" });
    remember({ joined: undefined });
    signOut();
  }
  return button(t("Not you?"), change, { look: "link" });
}

/** The QR code and the address that lead to the hall, or to one room. */
export function invitation(code = "") {
  const address = new URL(code, session.hall?.page?.url ?? location.origin);
  const text = address.href.replace(/^http:\/\/|\/$/g, "");
  const alt = t("The QR code of {address}", { address: text });
  return el(
    "div",
    "invitation",
    el("img", { src: code ? `/qr.svg?room=${code}` : "/qr.svg", alt }),
    el("div", "", el("p", "soft", t("Scan to join, or open")), el("p", "address", text)),
  );
}
