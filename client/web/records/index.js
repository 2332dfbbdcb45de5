// The hall's records: the games that have ended, the leaderboard and a player's bests.
import { GAMES, gameCalled } from "../games/index.js";
import { ask, session } from "../net/session.js";
import { go, goUp } from "../net/tab.js";
import { section, verdict } from "../screens/waiting.js";
import { button, el, fetchStyle, heading, icon } from "../ui/dom.js";
import { language, minutes, plural, t } from "../ui/language.js";
import { avatar, nameTag } from "../ui/people.js";
import { chooser } from "../ui/sheet.js";
import { today } from "./daily.js";
import { replay } from "./replay.js";

const LISTED = 30;
const ONE_DECIMAL = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

/** @param {string} address such as `history` or `replay/KQZT-12` */
export async function at(address) {
  const [name, record = ""] = address.split("/");
  await fetchStyle("/static/records/records.css");
  if (name === "daily") return page(t("Today's hands"), ...(await today()));
  if (name === "bests") return bests();
  if (name === "replay") return replay(record, bar);
  return name === "leaderboard" ? leaderboard() : pastGames();
}

/** @param {string} title */
const bar = (title) =>
  el(
    "header",
    "bar",
    button(t("Back"), goUp, { look: "round", icon: "back", keys: "Escape" }),
    heading(title),
  );

/** @param {string} title @param {Element[]} content */
const page = (title, ...content) =>
  el("div", "page records", el("div", "felt", bar(title)), el("div", "content", ...content));

async function pastGames() {
  const list = el("ul", "rows");
  const more = button(t("Earlier games"), () => load(last));
  const choices = [
    { value: "", label: t("Everyone's") },
    { value: session.name, label: t("Mine") },
  ];
  const whose = chooser(t("Games"), choices, "", () => load());
  /** @type {string | undefined} */
  let last;

  /** @param {string} [before] */
  async function load(before) {
    const reply = await ask({
      type: "history",
      player: whose.value || null,
      before,
      limit: LISTED,
    });
    const games = /** @type {Wire.Summary[]} */ (reply.games);
    if (before && before !== last) return; // a second tap has fetched the same games
    if (!before) list.replaceChildren();
    list.append(...games.filter(({ game }) => game in GAMES).map(pastGame));
    if (!list.firstChild) list.append(el("li", "soft", t("No game has ended yet.")));
    last = games.at(-1)?.id;
    more.hidden = games.length < LISTED;
  }

  await load();
  return page(t("History"), whose.node, list, more);
}

/** @param {Wire.Summary} summary */
function pastGame({ id, game, ended, players, result }) {
  const names = players.map(({ name }) => name);
  const when = new Date(ended * 1000).toLocaleString(language(), {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const open = button("", () => go(`/#replay/${id}`), { look: "row" });
  const text = el(
    "span",
    "grow",
    el("b", "", result ? verdict(result.winners, names, null) : t("Abandoned")),
    el("span", "name", names.join(", ")),
    el("small", "", gameCalled(game).about.title, " · ", el("time", "", when)),
  );
  open.append(text, icon("next"));
  return el("li", "", open);
}

async function leaderboard() {
  const { ratings } = await ask({ type: "leaderboard" });
  const boards = session.games.map(({ game, title }) => {
    const rows = ratings.filter((rating) => rating.game === game).map(ranked);
    const none = !rows.length && el("li", "soft", t("Nobody has a rating yet."));
    return section(title, el("ol", "rows", ...rows, none));
  });
  return page(t("Leaderboard"), ...boards);
}

/** @param {Wire.Rating} rating @param {number} place */
function ranked({ name, bot, rating, games, wins }, place) {
  const facts = [
    plural("{count} win", "{count} wins", wins),
    plural("{count} game", "{count} games", games),
    bot && t("bot"),
  ];
  return el(
    "li",
    "",
    el("b", "place", place + 1),
    avatar(name, bot),
    el("div", "grow", nameTag(name), el("small", "", facts.filter(Boolean).join(" · "))),
    el("b", "points", rating.toLocaleString(language(), ONE_DECIMAL).replace("-", "−")),
  );
}

async function bests() {
  const reply = await ask({ type: "bests" });
  const rows = reply.bests.map(({ game, label, score, seconds }) => {
    const time =
      seconds === null
        ? ""
        : t("Fastest with every hand solved: {time}", { time: minutes(Math.round(seconds)) });
    const text = el(
      "div",
      "grow",
      el("b", "", gameCalled(game).about.title, " · ", label),
      el("small", "", time),
    );
    return el("li", "", text, el("b", "points", score));
  });
  const how = el(
    "p",
    rows.length ? "soft" : "soft panel",
    t("A best is set by a whole game alone, with the usual options and no hints."),
  );
  return page(t("Personal bests"), ...(rows.length ? [el("ul", "rows", ...rows)] : []), how);
}
