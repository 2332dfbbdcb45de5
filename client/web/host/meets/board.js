// The teacher's board: steering a meet, those who knock, and how everyone is getting on.
import { go } from "../../net/tab.js";
import { smallCards } from "../../ui/cards.js";
import { button, el, refill, write } from "../../ui/dom.js";
import { plural, t } from "../../ui/language.js";
import { speak } from "../../ui/notices.js";
import { knockRow, lockButton, tellEveryone } from "../hall/powers.js";
import { dotted, frame, nameSearch } from "../parts.js";
import { grid } from "./grid.js";
import { clocks, following, steering } from "./steering.js";
import { legend, roundOf, statusOf, titleOf } from "./words.js";

/** @typedef {import("./words.js").Board} Board */

/** @param {string} code @returns {import("../parts.js").Screen} */
export function teachersBoard(code) {
  const { node, title, facts, tools, content } = frame("board");
  const [steer, time, pupils] = [steering(code), clocks(), grid()];
  const lock = lockButton(t("Lock"), t("Unlock"), code);
  const search = nameSearch(() => pupils.narrow(search.fits));
  const [knocks, counts] = [el("ul", "rows knocks"), el("ul", "counts")];
  const [hand, foot] = [el("div"), el("div")];
  const wall = `/board/${code}`;
  tools.append(
    button(t("Tell everyone"), tellEveryone, { icon: "chat" }),
    lock.node,
    button(t("Projector"), () => go(wall), { icon: "wall", keys: "B" }),
    button(t("Open the projector in a new window"), () => open(wall), {
      look: "round",
      icon: "window",
    }),
  );
  content.append(
    el("div", "actions helm", steer.node, time.meet, hand, time.hand, counts, search.node),
    knocks,
    pupils.node,
    foot,
  );
  /** @type {Set<string>} */
  let stuck = new Set();

  /** @param {Board} board */
  function show(board) {
    const { info, rows, status, cards } = board;
    write(title, titleOf(info));
    write(facts, dotted(board.meet, statusOf(status), roundOf(board)));
    steer.set(board);
    time.set(board);
    lock.set(Boolean(board.locked));
    lock.node.hidden = status === "over";
    refill(hand, [cards && smallCards(cards)]);
    refill(counts, tally(board));
    refill(knocks, (board.knocking ?? []).map(knockRow));
    refill(foot, [legend(info.format)]);
    pupils.show(board);
    const names = rows.filter((row) => row.stuck).map((row) => row.name);
    const newly = names.filter((name) => !stuck.has(name));
    if (newly.length === 1) speak(t("{name} is stuck", { name: newly[0] ?? "" }));
    else if (newly.length) speak(plural("{count} is stuck", "{count} are stuck", names.length));
    stuck = new Set(names);
  }
  return { node, ...following(code, false, show) };
}

/** @param {Board} board */
function tally({ rows, present, done, status }) {
  /** @param {Wire.Row["state"]} state */
  const count = (state) => rows.filter((row) => row.state === state).length;
  const stuck = rows.filter((row) => row.stuck).length;
  const live = status !== "over";
  const [away, absent] = [count("away"), count("absent")];
  return [
    stuck > 0 && el("li", "stuck", plural("{count} is stuck", "{count} are stuck", stuck)),
    live && el("li", "", plural("{count} is here", "{count} are here", present)),
    live && done > 0 && el("li", "", plural("{count} is done", "{count} are done", done)),
    live && away > 0 && el("li", "", plural("{count} is away", "{count} are away", away)),
    absent > 0 && el("li", "", plural("{count} has not come", "{count} have not come", absent)),
  ];
}
