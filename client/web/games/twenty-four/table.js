// The table of 24 Points: the scores, the slate during a round, and DRAW between rounds.
import { back, face, fly, numberOf, stars } from "../../ui/cards.js";
import { button, el, enable, refill } from "../../ui/dom.js";
import { onOtherKeys } from "../../ui/keys.js";
import { plural, t } from "../../ui/language.js";
import { absence, avatar, brief, house, nameTag } from "../../ui/people.js";
import { question } from "../../ui/sheet.js";
import { Slate } from "./slate.js";
import { howScored, whoScored } from "./words.js";

/** @typedef {import("../types.js").Scene<Wire.TwentyFourView, Wire.TwentyFourEvent>} Scene */

/** @param {import("../types.js").Tools} tools */
export function table(tools) {
  const { status, hint, prompt, act } = tools;
  const slate = new Slate(tools);
  /** @type {HTMLDialogElement | undefined} */
  let asked;
  let passed = false;
  const seats = el("ul", "seats");
  const worth = el("p", "worth");
  const recap = el("div", "recap");
  const draw = button(t("DRAW"), () => act({ type: "draw" }), {
    look: "primary draw",
    keys: "Enter",
  });
  const type = button(t("Type"), () => setTyping(!node.matches(".typed")), {
    look: "tool type",
    icon: "keys",
  });
  const pass = button(t("Give up"), askToPass, { look: "tool", icon: "flag", keys: "F3" });
  const claim = button(t("Impossible"), askToClaim, { look: "tool", icon: "close", keys: "I" });
  const toolbar = el("div", "toolbar", slate.undo, hint, type, claim, pass);
  const pad = el("div", "pad", slate.signs, slate.typing, toolbar);
  const middle = el("div", "middle", worth, slate.tiles, recap);
  const node = el("div", "twenty-four", seats, middle, status, el("div", "controls", pad, draw));
  onOtherKeys(node, (key) => /^[\dAJQK([-]$/.test(key) && setTyping(true));

  /** @param {boolean} on */
  function setTyping(on) {
    node.classList.toggle("typed", on);
    type.setAttribute("aria-pressed", String(on));
    if (on) slate.focus(true);
  }

  function askToPass() {
    const cost = el("p", "", t("You cannot come back to these cards."));
    asked = question(t("Give up this round?"), t("Give up"), () => act({ type: "pass" }), cost);
  }

  function askToClaim() {
    const cost = el(
      "p",
      "",
      t("If you are right you score. If not, you have given up this round."),
    );
    asked = question(t("Is 24 impossible?"), t("It is impossible"), claimImpossible, cost);
  }

  async function claimImpossible() {
    await act({ type: "impossible" });
    if (passed) tools.complain(t("It was not impossible, so that was a pass."));
  }

  /** @param {Scene} scene */
  function show(scene) {
    const { view, legal, names, events, me } = scene;
    const dealt = view.cards.length > 0;
    const solving = legal.includes("answer");
    const turned = pad.hidden === dealt;
    passed = events.some((event) => event.type === "passed" && event.seat === me);
    // A question that is still open was about a round that is over for this player.
    if (!solving) asked?.close();
    const drew = draw.matches(":focus");
    node.classList.toggle("watching", me === null);
    node.classList.toggle("between", !dealt);
    pad.hidden = slate.tiles.hidden = worth.hidden = !dealt;
    draw.hidden = recap.hidden = dealt;
    claim.hidden = !legal.includes("impossible");
    enable(pass, solving);
    enable(draw, legal.includes("draw"));
    const players = names.map((_, seat) => player(scene, seat));
    refill(seats, [...players, score(house(), t("House"), view.house)]);
    const points = view.cards.reduce((sum, card) => sum + numberOf(card), 0);
    const needs = {
      all: "",
      "add-subtract": t("+ and − are enough"),
      "no-division": t("No need for ÷"),
    };
    const enough = needs[view.operations ?? "all"];
    const grade = view.stars ? stars(view.stars) : null;
    refill(worth, [
      el("span", "", plural("{count} point", "{count} points", points)),
      grade,
      el("span", "enough", enough),
    ]);
    refill(
      recap,
      view.last ? lastRound(view.last, scene) : [el("div", "fan", ...[1, 2, 3, 4].map(back))],
    );
    slate.show(view.cards, solving, me !== null);
    if (!solving) prompt(waitingFor(scene));
    if (events.some((event) => event.type === "dealt")) {
      const from = status.getBoundingClientRect();
      for (const [i, tile] of [...slate.tiles.children].entries()) fly(tile, from, i * 50);
    }
    if (turned && !dealt) draw.focus();
    if (turned && drew) slate.focus(node.matches(".typed"));
  }

  return { node, show };
}

/** @param {Scene} scene */
function waitingFor({ view, legal, names, me }) {
  if (legal.includes("draw")) return t("Ready for round {round}?", { round: view.round + 1 });
  const others = view.waiting.filter((seat) => seat !== me).map((seat) => names[seat] ?? "");
  if (others.length > 1) return t("Waiting for {count} players", { count: others.length });
  return others[0] ? t("Waiting for {name}", { name: brief(others[0]) }) : "";
}

/** @param {Element} picture @param {string} name @param {number} points */
const score = (picture, name, points) =>
  el("li", "seat", el("div", "who", picture, el("b", "", points)), nameTag(name));

/** @param {Scene} scene @param {number} seat */
function player({ view, names, seats, me }, seat) {
  const name = names[seat] ?? "";
  const picture = avatar(name, seats[seat]?.bot);
  const node = score(picture, seat === me ? t("You") : name, view.scores[seat] ?? 0);
  const away = absence(seats[seat]);
  if (away) node.append(el("small", "flag", away));
  const notAll = view.waiting.length < names.length;
  if (notAll && view.waiting.includes(seat)) node.setAttribute("aria-current", "true");
  return node;
}

/** @param {Wire.TwentyFourLastRound} last @param {Scene} scene */
const lastRound = (last, scene) => [
  el("h2", "", whoScored(last, scene)),
  el("div", "laid", ...last.cards.map((card) => face(card))),
  el("p", "", howScored(last)),
];
