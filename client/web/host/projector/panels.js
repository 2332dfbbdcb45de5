// What the projector shows of a meet: before it starts, while it runs and at its end.
import { pointsOf } from "../../meets/standings.js";
import { invitation } from "../../screens/joining.js";
import { face, smallCards, tidy } from "../../ui/cards.js";
import { el, icon } from "../../ui/dom.js";
import { plural, t } from "../../ui/language.js";
import { avatar, nameTag } from "../../ui/people.js";
import { chart, meter, percent } from "../parts.js";

/** @typedef {import("../meets/words.js").Board} Board */

/** @typedef {import("../../ui/dom.js").Child} Child */

const STEPS = 3;
const FEW = 4;

/** @param {Board} board */
export function panels(board) {
  const { status, info, last, rows } = board;
  if (status === "waiting") return [door(board), arrivals(board)];
  if (status === "over") {
    const aside = last ? solutions(last) : info.format === "lesson" && progress(board);
    return [rows.length > 0 ? podium(rows) : thanks(), aside];
  }
  if (info.format === "tournament") return [tables(board), firstFive(t("Standings"), rows)];
  const best = firstFive(t("The first five"), rows);
  if (info.pace === "own") return [progress(board), best];
  return last ? [el("div", "both", hand(board), best), solutions(last)] : [hand(board), best];
}

/** @param {string} look @param {Child} title @param {Child[]} content */
const panel = (look, title, ...content) =>
  el("section", look, title && el("h2", "", title), ...content);

/** @param {Board} board */
const door = ({ meet }) =>
  panel("door", "", invitation(meet), el("code", "soft", `cardhall join --room ${meet}`));

/** @param {Board} board */
function arrivals({ names = [] }) {
  const count = plural("{count} is here", "{count} are here", names.length);
  const list = el("ul", "arrivals", ...names.map((name) => el("li", "", nameTag(name))));
  if (names.length) return panel("", count, list);
  const advice = t(
    "Is everyone on the same Wi-Fi? Let Python through this computer's firewall. Guest networks often keep devices apart: try a phone's hotspot.",
  );
  return panel("", t("Nobody has come yet."), el("p", "trouble soft", advice));
}

/** @param {Board} board */
const doneSoFar = ({ done, entered }) =>
  el(
    "div",
    "so-far",
    meter(done / entered),
    el("b", "", t("Done: {done} of {all}", { done, all: entered })),
  );

/** @param {Board} board */
function progress(board) {
  const { progress: counts = [], entered: all } = board;
  const columns = counts.map((done, index) => ({
    label: index + 1,
    value: done || "",
    said: t("Hand {round}: finished by {done} of {all}", { round: index + 1, done, all }),
    share: done / all,
  }));
  const share = counts.reduce((sum, done) => sum + done, 0) / (all * counts.length) || 0;
  const sum = el("div", "so-far", meter(share), el("b", "", percent(share)));
  return panel("", t("Hands finished"), chart(columns), sum);
}

/** Only a host's projector is told the cards. @param {Board} board */
function hand(board) {
  const cards = board.cards?.map((card) => face(card, "number")) ?? [];
  return panel("dealt", "", el("div", "four", ...cards), doneSoFar(board));
}

/** @param {Board} board */
function tables(board) {
  const { round, info } = board;
  const games = Array.from({ length: info.rounds }, (_, index) => {
    const look = ["played", "now", ""][Math.sign(index + 1 - round) + 1];
    return el("li", { class: look, "aria-current": look === "now" }, index + 1);
  });
  return panel("", t("Games"), el("ol", "rounds", ...games), doneSoFar(board));
}

/** @param {Wire.LastHand} last */
function solutions({ round, cards, solutions: found }) {
  const rows = found.map(({ text, count }) => {
    const finders = count ? plural("{count} pupil", "{count} pupils", count) : t("nobody found it");
    return el("li", "", el("b", "grow", tidy(text)), el("span", "soft", finders));
  });
  const none = !rows.length && el("li", "", t("These cards cannot make 24"));
  const title = el("span", "grow", t("Solutions of hand {round}", { round }));
  const node = panel("solutions", title, el("ol", found.length > FEW ? "" : "few", ...rows, none));
  node.firstElementChild?.append(smallCards(cards));
  return node;
}

/** @param {string} title @param {Wire.Row[]} rows */
function firstFive(title, rows) {
  const none = !rows.length && el("li", "soft", t("Who will be the first?"));
  return panel("five", title, el("ol", "", ...rows.map(standing), none));
}

/** @param {Wire.Row} row */
const standing = ({ place, name, points }) =>
  el(
    "li",
    "",
    el("span", "soft", place),
    avatar(name),
    el("b", "grow", nameTag(name)),
    el("b", "sum", pointsOf(points)),
  );

/** Equals stand equally high. @param {Wire.Row[]} rows */
function podium(rows) {
  const steps = rows
    .slice(0, STEPS)
    .map(({ place, name, points }) =>
      el(
        "li",
        { "data-place": place ?? STEPS },
        place === 1 && icon("cup"),
        avatar(name),
        el("bdi", "", name),
        el(
          "div",
          "step",
          el("b", "", place),
          el("span", "", t("Points: {points}", { points: pointsOf(points) })),
        ),
      ),
    );
  const rest = rows.slice(STEPS).map(standing);
  return panel(
    "five finish",
    "",
    el("ol", "podium", ...steps),
    rest.length > 0 && el("ol", "", ...rest),
  );
}

const thanks = () => panel("thanks", t("Thank you for playing!"));
