// What the host can do to a guest or to all of them, each after a question.
import { HallError } from "../../net/connection.js";
import { button, el, icon } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { notify } from "../../ui/notices.js";
import { avatar } from "../../ui/people.js";
import { chooser, field, question } from "../../ui/sheet.js";
import { ask } from "../link.js";

/** @typedef {{player: string, name: string}} Guest */

/** @param {Guest} guest @param {string} [meet] one whose roster has given them their name */
export const powersOver = (guest, meet) =>
  el(
    "div",
    "actions",
    button(t("Rename"), () => rename(guest)),
    button(t("Let back in"), () => readmit(guest)),
    meet && button(t("Free the name"), () => freeName(guest, meet)),
    button(t("Kick"), () => kick(guest), { look: "plain grave" }),
    button(t("Ban"), () => ban(guest), { look: "plain grave" }),
  );

/** The sheets that led to a request are out of date once it has gone through.
 * @param {Wire.ToHall} request */
export async function settle(request) {
  const reply = await ask(request);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  return reply;
}

/** @param {Guest} guest */
function rename({ player, name }) {
  const { node, input } = field(t("The new name"), {
    required: true,
    autofocus: true,
    value: name,
  });
  const submit = () => settle({ type: "rename", player, name: input.value.trim() });
  const note = el("p", "soft", t("It changes in the record too."));
  question(t("Rename {name}", { name }), t("Rename"), submit, node, note);
  input.select();
}

/** @param {Guest} guest */
function readmit({ player, name }) {
  async function submit() {
    const reply = await settle({ type: "readmit", player });
    notify(t("For two minutes, whoever comes as {name} is that player.", { name: reply.name }));
  }
  const note = t(
    "For a flat battery or another desk. The next to come under this name within two minutes carries on as this player, and the old device is signed out.",
  );
  question(t("Let {name} back in?", { name }), t("Let back in"), submit, el("p", "", note));
}

/** @param {Guest} guest @param {string} meet */
function freeName({ player, name }, meet) {
  const submit = () => settle({ type: "free_name", meet, player });
  const note = t("Whoever took it by mistake picks another, and keeps their work.");
  question(t("Free the name {name}?", { name }), t("Free the name"), submit, el("p", "", note));
}

/** @param {Guest} guest */
function kick({ player, name }) {
  const note = el("p", "", t("They leave the hall, and may come back. A pupil's work is kept."));
  question(t("Kick {name}?", { name }), t("Kick"), () => settle({ type: "kick", player }), note);
}

/** @param {Guest} guest */
function ban({ player, name }) {
  const title = t("Ban {name}?", { name });
  const choices = [
    { value: false, label: t("This player") },
    { value: true, label: t("Their address too"), note: t("stops a new name on the same device") },
  ];
  const reach = chooser(t("Keep out"), choices, false);
  async function submit() {
    /** @type {Wire.BanPlayer} */
    const request = { type: "ban", player, address: reach.value };
    try {
      await settle(request);
    } catch (refusal) {
      if (!(refusal instanceof HallError && refusal.code === "others_hit")) throw refusal;
      const confirm = () => settle({ ...request, confirm: true });
      question(title, t("Ban them all"), confirm, el("p", "", refusal.message));
    }
  }
  const note = t(
    "It lasts until you lift it, and locks the lesson or tournament that they are in.",
  );
  question(title, t("Ban"), submit, el("p", "", note), reach.node);
}

export function tellEveryone() {
  const asked = { required: true, autofocus: true, maxlength: 500, spellcheck: "true" };
  const { node, input } = field(t("A notice for every screen"), asked);
  question(t("Tell everyone"), t("Send"), () => settle({ type: "tell", text: input.value }), node);
}

/** Someone who waits for the host's yes. @param {Guest} guest */
export const knockRow = ({ player, name }) =>
  el(
    "li",
    { "data-player": player },
    avatar(name),
    el("b", "grow", t("{name} is waiting to be let in.", { name })),
    el(
      "div",
      "actions",
      button(t("Turn away"), () => ask({ type: "kick", player })),
      button(t("Let in"), () => ask({ type: "let_in", player }), { look: "primary" }),
    ),
  );

/** @param {string} lock @param {string} unlock @param {string} [meet] none for the hall */
export function lockButton(lock, unlock, meet) {
  let locked = false;
  const node = button(lock, toggle, { icon: "lock" });
  node.title = t("While it is locked, newcomers wait for your yes.");
  async function toggle() {
    const on = !locked;
    await ask({ type: "lock", on, meet });
    set(on);
  }
  /** @param {boolean} on */
  function set(on) {
    if (on !== locked) node.replaceChildren(icon("lock"), on ? unlock : lock);
    node.classList.toggle("shut", on);
    locked = on;
  }
  return { node, set };
}
