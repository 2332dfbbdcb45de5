// The day's hands: playing them, the streak, and a line to share.
import { gameCalled } from "../games/index.js";
import { ask } from "../net/session.js";
import { lastResult, reviewButton } from "../screens/waiting.js";
import { button, el, fetchStyle, icon } from "../ui/dom.js";
import { language, plural, t } from "../ui/language.js";
import { notify } from "../ui/notices.js";

function localDate() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {string} date */
async function daysAt(date) {
  await fetchStyle("/static/records/records.css");
  return (await ask({ type: "bests", date, symbols: true })).days;
}

export async function today() {
  return (await daysAt(localDate())).map((day) => {
    const play = () => ask({ type: "daily", date: day.date, game: day.game });
    const label = day.record ? t("Play again") : t("Play now");
    return card(day, button(label, play, { look: day.record ? "plain" : "primary" }));
  });
}

/** @type {import("../screens/waiting.js").Between} */
export function between(game) {
  const holder = el("div");
  let asked = false;
  return (room) => {
    if (!asked && room.day) {
      asked = true;
      daysAt(room.day).then((days) =>
        holder.append(...days.filter((day) => day.game === room.game).map((day) => card(day))),
      );
    }
    const again = button(t("Play again"), () => ask({ type: "start" }), {
      look: "primary",
      keys: "R",
    });
    return { top: [lastResult(game)], rest: [holder], foot: [reviewButton(room), again] };
  };
}

/** @param {Wire.Day} day @param {Element} [action] */
function card({ game, date, streak, marks, share }, action) {
  const told = { solved: t("solved"), hinted: t("solved with a hint"), missed: t("missed") };
  const pictures = { solved: "star", hinted: "hint", missed: "close" };
  const hands = marks.map((mark) =>
    el("span", { class: mark, role: "img", "aria-label": told[mark] }, icon(pictures[mark])),
  );
  const when = new Date(`${date}T12:00`).toLocaleDateString(language(), { dateStyle: "full" });
  const about = share
    ? t("Only the first try of a day counts.")
    : t("The same hands for everyone, everywhere, today.");
  return el(
    "section",
    "day panel",
    el("div", "", el("h2", "", gameCalled(game).about.title), el("time", "soft", when)),
    hands.length > 0 && el("div", "marks", ...hands),
    streak > 0 && el("b", "", plural("{count} day in a row", "{count} days in a row", streak)),
    share && sharing(share),
    el("p", "soft", about),
    action,
  );
}

/** @param {string} line */
function sharing(line) {
  const text = el("p", "share", line);
  function copy() {
    getSelection()?.selectAllChildren(text);
    // The clipboard's API needs a secure context. If this fails too, the line is left selected.
    if (document.execCommand("copy")) notify(t("Copied"));
  }
  return el("div", "who", text, button(t("Copy"), copy));
}
