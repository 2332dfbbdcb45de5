// Everyone in the hall, those who knock at it, and those who are banned from it.
import { button, el, icon, refill, write } from "../../ui/dom.js";
import { plural, t } from "../../ui/language.js";
import { avatar, nameTag } from "../../ui/people.js";
import { sheet } from "../../ui/sheet.js";
import { ask } from "../link.js";
import { dated, dotted, nameSearch, rowButton, section } from "../parts.js";
import { knockRow, lockButton, powersOver } from "./powers.js";

const FEW = 8;

export function peopleList() {
  const [knocks, list, bans] = [el("ul", "rows knocks"), el("ul", "rows crowd"), el("ul", "rows")];
  const lock = lockButton(t("Lock the hall"), t("Unlock the hall"));
  const search = nameSearch(showGuests);
  const count = el("small");
  const banned = section(t("Banned"), bans);
  const body = el("div", "stack", knocks, search.node, list);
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
    const rows = guests.filter(({ name }) => search.fits(name)).map(personRow);
    const none = guests.length ? t("Nobody has such a name.") : t("Nobody has come yet.");
    refill(list, rows.length ? rows : [el("li", "soft", none)]);
  }

  /** @param {{people: Wire.Person[], total: number, bans: Wire.Ban[], locked: boolean}} reply */
  function show({ people, total, bans: barred, locked }) {
    guests = people.filter(({ waiting, host, room }) => !waiting && (room || !host));
    write(count, plural("{count} guest", "{count} guests", total - people.length + guests.length));
    lock.set(locked);
    refill(knocks, people.filter(({ waiting }) => waiting).map(knockRow));
    search.node.hidden = guests.length <= FEW && !search.node.value;
    showGuests();
    refill(bans, barred.map(banRow));
    banned.hidden = !barred.length;
  }
  return { node, show };
}

/** @param {Wire.Person} person */
function personRow(person) {
  const { name, bot, host, player } = person;
  const text = el("span", "grow", nameTag(name), el("small", "", whereabouts(person)));
  const open = () => sheet(name, el("p", "soft", whereabouts(person)), !host && powersOver(person));
  return el(
    "li",
    { "data-player": player },
    rowButton(open, avatar(name, bot), text, icon("next")),
  );
}

/** @param {Wire.Person} person */
function whereabouts({ bot, host, connected, door, room, seat, meet, idle }) {
  const doors = {
    web: t("browser"),
    ssh: "SSH",
    tls: t("terminal, encrypted"),
    tcp: t("terminal"),
  };
  const idleFor = Math.floor((idle ?? 0) / 60);
  let place = t("in the lobby");
  if (meet) place = t("in {code}", { code: meet });
  else if (room && seat === null) place = t("watching {code}", { code: room });
  else if (room) place = t("in {code}", { code: room });
  return dotted(
    host && t("host"),
    bot ? t("bot") : Object(doors)[door ?? ""],
    place,
    !connected && t("away"),
    idleFor && plural("idle for {count} minute", "idle for {count} minutes", idleFor),
  );
}

/** @param {Wire.Ban} ban */
function banRow({ player, name, address, at }) {
  const facts = dotted(dated(at), address && t("with their address"));
  const lift = button(t("Lift the ban"), () => ask({ type: "unban", player }));
  const text = el("div", "grow", nameTag(name), el("small", "", facts));
  return el("li", { "data-player": player }, avatar(name), text, lift);
}
