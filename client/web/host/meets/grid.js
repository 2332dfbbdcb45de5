// The grid of pupils by hands, or of entrants by games. Only the rows that change are drawn again.
import { pointsOf } from "../../meets/standings.js";
import { button, el, refill, write } from "../../ui/dom.js";
import { minutes, t } from "../../ui/language.js";
import { nameTag } from "../../ui/people.js";
import { byName, dotted, headRow, scroller } from "../parts.js";
import { caveats, mark } from "./words.js";
import { showWorkSoFar } from "./work.js";

/** @typedef {import("./words.js").Board} Board */

const TICK_MS = 1000;

export function grid() {
  const [head, body] = [el("thead"), el("tbody")];
  const none = el("p", "soft");
  const node = scroller(t("Everyone's progress"), head, body);
  node.append(none);
  /** @type {Map<string, ReturnType<typeof line>>} */
  let lines = new Map();
  /** @type {Board | undefined} */
  let latest;
  let cameAt = 0;
  let fits = (/** @type {string} */ _name) => true;

  function draw() {
    if (!latest) return;
    const { info, rows } = latest;
    const shown = ordered(info, rows).filter(({ name }) => fits(name));
    const before = lines;
    lines = new Map();
    for (const row of shown) {
      const key = row.player ?? `absent ${row.name}`;
      const each = before.get(key) ?? line(info);
      each.show(row);
      lines.set(key, each);
    }
    arrange(
      body,
      [...lines.values()].map((each) => each.node),
    );
    refill(head, [headRow(heads(info))]);
    none.hidden = shown.length > 0;
    write(none, rows.length ? t("Nobody has such a name.") : t("Nobody has come yet."));
    tick();
  }

  function tick() {
    const passed = latest?.status === "running" ? (Date.now() - cameAt) / 1000 : 0;
    for (const each of lines.values()) each.tick(passed);
  }
  const ticker = setInterval(() => (node.isConnected ? tick() : clearInterval(ticker)), TICK_MS);

  return {
    node,
    /** @param {Board} board */
    show(board) {
      [latest, cameAt] = [board, Date.now()];
      draw();
    },
    /** @param {typeof fits} test */
    narrow(test) {
      fits = test;
      draw();
    },
  };
}

/** A class goes by name, so that a pupil is where the teacher last saw them, unless stuck.
 * @param {Wire.MeetInfo} info @param {Wire.Row[]} rows */
function ordered({ format }, rows) {
  if (format !== "lesson") return rows;
  /** @param {Wire.Row} row */
  const rank = ({ stuck, state }) => Number(state === "absent") - Number(stuck);
  return [...rows].sort((one, other) => rank(one) - rank(other) || byName(one, other));
}

/** Moving a row takes the focus from it. @param {Element} body @param {Element[]} rows */
function arrange(body, rows) {
  if (rows.length === body.children.length && rows.every((row, i) => body.children[i] === row))
    return;
  const focused = document.activeElement;
  body.replaceChildren(...rows);
  if (focused instanceof HTMLElement && body.contains(focused))
    focused.focus({ preventScroll: true });
}

/** @param {Wire.MeetInfo} info */
function heads({ format, rounds }) {
  const numbers = Array.from({ length: rounds }, (_, index) => index + 1);
  if (format === "lesson")
    return [t("Name"), ...numbers, t("Hands solved"), t("Wrong tries"), t("Points")];
  return [t("Name"), ...numbers, t("Place"), t("Points")];
}

/** @param {Wire.MeetInfo} info */
function line(info) {
  const opener = button("", () => {}, { look: "row" });
  const name = el("th", { scope: "row" });
  const node = el("tr", "", name);
  const timer = el("span", { class: "mark", "data-outcome": "working" });
  /** @type {Wire.Row} */
  let row;
  let drawn = "";
  node.onclick = () => row.player && showWorkSoFar(info, row.player);

  /** @param {Wire.Row} now */
  function show(now) {
    row = now;
    const { working, hands = [], player, state } = row;
    const look = JSON.stringify({
      ...row,
      working: working === null,
      place: info.format === "lesson" || row.place,
    });
    if (look === drawn) return;
    drawn = look;
    node.className = row.stuck ? "stuck" : `is-${state}`;
    const label = [nameTag(row.name), el("small", "", dotted(condition(row), ...caveats(row)))];
    if (player) opener.replaceChildren(...label);
    refill(name, [player ? opener : el("span", "row", ...label)]);
    const cells = Array.from({ length: info.rounds }, (_, index) => {
      const outcome = hands[index];
      return el(
        "td",
        "cell",
        outcome === "working" && working !== null ? timer : outcome && mark(outcome),
      );
    });
    const figures = info.format === "lesson" ? [row.solved, row.wrong ?? 0] : [row.place ?? 0];
    const sums = [...figures, row.points].map((sum) => el("td", "", player && pointsOf(sum)));
    while (name.nextSibling) name.nextSibling.remove();
    node.append(...cells, ...sums);
  }

  /** @param {number} passed the seconds since the row came */
  const tick = (passed) => write(timer, minutes((row.working ?? 0) + passed));
  return { node, show, tick };
}

/** @param {Wire.Row} row */
function condition({ stuck, state }) {
  if (stuck) return t("stuck");
  return Object({ absent: t("has not come"), away: t("away"), done: t("done") })[state ?? ""];
}
