// Everyone in the hall, waiting to get in or banned from it, and what the host can do about them.
import { ask, HallError } from "../../net/connection.js";
import { field, openDialog, openFormDialog, radioGroup } from "../../ui/dialogs.js";
import { button, el, icon, section, setText, updateChildren } from "../../ui/dom.js";
import { formatDate, joinFacts, plural, t } from "../../ui/language.js";
import { notify } from "../../ui/notices.js";
import { avatar, nameTag } from "../../ui/players.js";
import { nameSearch, rowButton } from "../widgets.js";

const MAX_GUESTS_WITHOUT_SEARCH = 8;
const POLL_MS = 1500;

export function peopleList() {
  const [knocks, list, bans] = [
    el("ul", "rows knocks"),
    el("ul", "rows guest-list"),
    el("ul", "rows"),
  ];
  const claimRows = el("ul", "rows knocks");
  const lock = lockButton(t("Lock the hall"), t("Unlock the hall"));
  const search = nameSearch(showGuests);
  const count = el("small");
  const banned = section(t("Banned"), bans);
  const body = el("div", "stack", claimRows, knocks, search.node, list);
  const node = el(
    "div",
    "stack",
    section(t("People"), body, el("span", "grow", count), lock.node),
    banned,
  );
  banned.hidden = search.node.hidden = true;
  /** @type {Wire.Person[]} */
  let guests = [];

  function showGuests() {
    const rows = guests.filter(({ name }) => search.matches(name)).map(personRow);
    const none = guests.length ? t("Nobody has such a name.") : t("Nobody has come yet.");
    updateChildren(list, rows.length ? rows : [el("li", "muted", none)]);
  }

  /** @param {{people: Wire.Person[], total: number, bans: Wire.Ban[], locked: boolean,
   *   claims: Wire.Claim[]}} reply */
  function show({ people, total, bans: banList, locked, claims }) {
    guests = people.filter(({ waiting, host, room }) => !waiting && (room || !host));
    setText(
      count,
      plural("{count} guest", "{count} guests", total - people.length + guests.length),
    );
    lock.set(locked);
    updateChildren(claimRows, claims.map(claimRow));
    updateChildren(knocks, people.filter(({ waiting }) => waiting).map(knockRow));
    search.node.hidden = guests.length <= MAX_GUESTS_WITHOUT_SEARCH && !search.node.value;
    showGuests();
    updateChildren(bans, banList.map(banRow));
    banned.hidden = !banList.length;
  }
  return { node, show };
}

/** @param {Wire.Person} person */
function personRow(person) {
  const { name, bot, host, player } = person;
  const text = el("span", "grow", nameTag(name), el("small", "", describePerson(person)));
  const open = () =>
    openDialog(name, el("p", "muted", describePerson(person)), !host && guestActions(person));
  return el(
    "li",
    { "data-player": player },
    rowButton(open, avatar(name, bot), text, icon("next")),
  );
}

/** @param {Wire.Person} person */
function describePerson({ bot, host, connected, door, room, seat, meet, idle }) {
  const doors = {
    web: t("browser"),
    ssh: "SSH",
    tls: t("terminal, encrypted"),
    tcp: t("terminal"),
  };
  const idleMinutes = Math.floor((idle ?? 0) / 60);
  let place = t("in the lobby");
  if (meet) place = t("in {code}", { code: meet });
  else if (room && seat === null) place = t("watching {code}", { code: room });
  else if (room) place = t("in {code}", { code: room });
  return joinFacts(
    host && t("host"),
    bot ? t("bot") : Object(doors)[door ?? ""],
    place,
    !connected && t("away"),
    idleMinutes && plural("idle for {count} minute", "idle for {count} minutes", idleMinutes),
  );
}

/** @param {Wire.Ban} ban */
function banRow({ player, name, address, at }) {
  const facts = joinFacts(formatDate(at), address && t("with their address"));
  const lift = button(t("Lift the ban"), () => ask({ type: "unban", player }));
  const text = el("div", "grow", nameTag(name), el("small", "", facts));
  return el("li", { "data-player": player }, avatar(name), text, lift);
}

/** @typedef {{player: string, name: string}} Guest */

/** @param {Guest} guest @param {string} [meet] given if their name is from its class list */
export const guestActions = (guest, meet) =>
  el(
    "div",
    "actions",
    button(t("Rename"), () => rename(guest)),
    button(t("Let back in"), () => readmit(guest)),
    meet && button(t("Free the name"), () => freeName(guest, meet)),
    button(t("Kick"), () => kick(guest), { look: "plain danger" }),
    button(t("Ban"), () => ban(guest), { look: "plain danger" }),
  );

/** Send a request, then close the dialogs that led to it, since they are out of date.
 * @param {Wire.ToHall} request */
export async function askAndCloseDialogs(request) {
  const reply = await ask(request);
  closeDialogs();
  return reply;
}

export function closeDialogs() {
  for (const dialog of [...document.querySelectorAll("dialog")].reverse()) dialog.close();
}

/** @param {Guest} guest */
function rename({ player, name }) {
  const { node, input } = field(t("The new name"), {
    required: true,
    autofocus: true,
    value: name,
  });
  const submit = () => askAndCloseDialogs({ type: "rename", player, name: input.value.trim() });
  const note = el("p", "muted", t("It changes in the record too."));
  openFormDialog(t("Rename {name}", { name }), t("Rename"), submit, node, note);
  input.select();
}

/** @param {Guest} guest */
function readmit({ player, name }) {
  async function submit() {
    const reply = await askAndCloseDialogs({ type: "readmit", player });
    notify(t("For two minutes, whoever comes as {name} is that player.", { name: reply.name }));
  }
  const note = t(
    "For a flat battery or another desk. The next to come under this name within two minutes carries on as this player, and the old device is signed out.",
  );
  openFormDialog(t("Let {name} back in?", { name }), t("Let back in"), submit, el("p", "", note));
}

/** @param {Guest} guest @param {string} meet */
function freeName({ player, name }, meet) {
  const submit = () => askAndCloseDialogs({ type: "free_name", meet, player });
  const note = t("Whoever took it by mistake picks another, and keeps their work.");
  openFormDialog(
    t("Free the name {name}?", { name }),
    t("Free the name"),
    submit,
    el("p", "", note),
  );
}

/** @param {Guest} guest */
function kick({ player, name }) {
  const note = el("p", "", t("They leave the hall, and may come back. A pupil's work is kept."));
  openFormDialog(
    t("Kick {name}?", { name }),
    t("Kick"),
    () => askAndCloseDialogs({ type: "kick", player }),
    note,
  );
}

/** @param {Guest} guest */
function ban({ player, name }) {
  const title = t("Ban {name}?", { name });
  const choices = [
    { value: false, label: t("This player"), note: t("and any name on their device") },
    { value: true, label: t("Their address too"), note: t("also stops another browser there") },
  ];
  const scope = radioGroup(t("Keep out"), choices, false);
  async function submit() {
    /** @type {Wire.BanPlayer} */
    const request = { type: "ban", player, address: scope.value, warn: true };
    try {
      await askAndCloseDialogs(request);
    } catch (error) {
      if (!(error instanceof HallError && error.code === "others_hit")) throw error;
      const confirm = () => askAndCloseDialogs({ ...request, confirm: true });
      openFormDialog(title, t("Ban them all"), confirm, el("p", "", error.message));
    }
  }
  const note = t(
    "It lasts until you lift it, and locks the lesson or tournament that they are in.",
  );
  openFormDialog(title, t("Ban"), submit, el("p", "", note), scope.node);
}

export function askForNotice() {
  const attributes = { required: true, autofocus: true, maxlength: 500, spellcheck: "true" };
  const { node, input } = field(t("A notice for every screen"), attributes);
  openFormDialog(
    t("Tell everyone"),
    t("Send"),
    () => askAndCloseDialogs({ type: "tell", text: input.value }),
    node,
  );
}

/** Return the row of someone who waits to be let in. @param {Guest} guest */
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

/** Return the open claims, for a screen that does not poll the list of people itself. */
export function claimList() {
  const node = el("ul", "rows knocks");
  const timer = setInterval(async () => {
    if (!node.isConnected) return clearInterval(timer);
    const reply = await ask({ type: "people" }).catch(() => null);
    if (reply) updateChildren(node, reply.claims.map(claimRow));
  }, POLL_MS);
  return node;
}

/** Return the question about someone who says that they are a known player.
 * @param {Wire.Claim} claim */
function claimRow({ claim, name, players }) {
  /** @param {string | null} player */
  const answer = (player) => () => ask({ type: "answer_claim", claim, player });
  const question = t("Is that {name} on another device? Their screen shows the number {number}.", {
    number: claim,
    name,
  });
  const only = players.length === 1 ? players[0] : undefined;
  const yeses = players.map(({ player, name, note }) =>
    button(only ? t("Yes") : t("Yes: {name}, {note}", { name, note }), answer(player), {
      look: "primary",
    }),
  );
  return el(
    "li",
    { "data-claim": claim },
    avatar(name),
    el(
      "div",
      "grow",
      el("b", "", question),
      el("small", "", only && joinFacts(only.name, only.note)),
    ),
    el("div", "actions", button(t("No"), answer(null)), ...yeses),
  );
}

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
    node.classList.toggle("locked", on);
    locked = on;
  }
  return { node, set };
}
