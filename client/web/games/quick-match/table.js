// The table of Quick Match: the others' cards, the pile and the discard, and cards in flight.
import { back, face, fly, nameOf } from "../../ui/cards.js";
import { button, described, el, enable, find, refill } from "../../ui/dom.js";
import { onOtherKeys } from "../../ui/keys.js";
import { plural, t } from "../../ui/language.js";
import { absence, avatar, brief, nameTag } from "../../ui/people.js";
import { Hand } from "./hand.js";
import { bySuit } from "./words.js";

/** @typedef {import("../types.js").Scene<Wire.QuickMatchView, Wire.QuickMatchEvent>} Scene */

/** @param {import("../types.js").Tools} tools */
export function table({ status, hint, prompt, act }) {
  /** @type {Scene} */
  let scene;
  /** @param {string} type */
  const may = (type) => scene.legal.includes(type);
  const hand = new Hand((card) => act({ type: "discard", card }), guide);
  const seats = el("ul", "seats");
  const pile = button("", () => act({ type: "draw" }), { look: "stack pile", keys: "D" });
  const discards = button(
    "",
    () => act(hand.raised ? { type: "discard", card: hand.raised } : { type: "take" }),
    { look: "stack discards", keys: "T" },
  );
  const middle = el("div", "middle", pile, discards, hint);
  const node = el("div", "quick-match", seats, middle, status, hand.node);
  onOtherKeys(node, (key) => {
    if (key === "ArrowLeft") hand.walk(-1);
    if (key === "ArrowRight") hand.walk(1);
  });

  function guide() {
    const { view, names } = scene;
    enable(discards, may("take") || hand.raised);
    if (hand.raised) prompt(t("Tap it again to discard it"));
    else if (may("discard")) prompt(t("Choose a card to discard"));
    else if (may("take")) prompt(t("Your turn: draw or take"));
    else if (may("draw")) prompt(t("Your turn: draw a card"));
    else if (view.turn === scene.me) prompt("");
    else prompt(t("{name} is to move", { name: brief(names[view.turn] ?? "") }));
  }

  function showStacks() {
    const { pile: count, discards: all } = scene.view;
    const top = all.at(-1);
    const draw = plural(
      "Draw from the pile: {count} card",
      "Draw from the pile: {count} cards",
      count,
    );
    refill(pile, described(draw, back(), el("span", "caption", may("draw") ? t("Draw") : count)));
    enable(pile, may("draw"));
    const drawn = all.slice(-2).map((card) => placed(card, face(card)));
    if (may("take")) drawn.push(el("span", "caption", t("Take")));
    const take = top ? t("Take the {card}", { card: nameOf(top) }) : t("No discard yet");
    refill(discards, described(take, ...drawn));
  }

  /** @param {Map<string | undefined, DOMRect>} before where each open card lay */
  function animate(before) {
    const deck = pile.getBoundingClientRect();
    for (const event of scene.events) {
      if (event.type !== "drew" && event.type !== "discarded") continue;
      const hidden = find(`[data-seat="${event.seat}"] .small > :last-child`, node);
      if (!event.card) fly(hidden, deck);
      else if (event.type === "drew") before.set(event.card, deck);
      else if (!before.has(event.card)) before.set(event.card, hidden.getBoundingClientRect());
    }
    const dealing = !before.size && !scene.view.turns;
    places(node).forEach((card, i) => {
      const from = dealing ? deck : before.get(card.dataset.place);
      if (from) fly(card, from, dealing ? i * 50 : 0);
    });
  }

  /** @param {Scene} next */
  function show(next) {
    const rects = places(node).map((card) => [card.dataset.place, card.getBoundingClientRect()]);
    scene = next;
    const { me, names, view } = scene;
    const round = names.map((_, i) => (i + (me ?? -1) + 1) % names.length);
    node.classList.toggle("watching", me === null);
    refill(
      seats,
      round.map((seat) => seat !== me && rival(scene, seat)),
    );
    showStacks();
    hand.show(me === null ? [] : view.hand, may("discard"));
    guide();
    animate(new Map(/** @type {[string, DOMRect][]} */ (rects)));
  }

  return { node, show };
}

/** @param {Element} table @returns {HTMLElement[]} */
const places = (table) => Array.from(table.querySelectorAll("[data-place]"));

/** @param {string} card @param {Element} drawn */
const placed = (card, drawn) => el("span", { "data-place": card }, drawn);

/** @param {Scene} scene @param {number} seat */
function rival({ view, views, names, seats }, seat) {
  const name = names[seat] ?? "";
  const open = bySuit(views?.[seat]?.hand ?? view.known[seat] ?? []);
  const hidden = (view.sizes[seat] ?? 0) - open.length;
  const cards = [
    ...open.map((card) => placed(card, face(card, "small"))),
    ...Array.from({ length: hidden }, back),
  ];
  const away = absence(seats[seat]);
  return el(
    "li",
    { class: "seat", "data-seat": seat, "aria-current": seat === view.turn },
    el("div", "who", avatar(name, seats[seat]?.bot), nameTag(name)),
    el("span", "small", ...cards),
    el("span", "unseen", plural("{count} hidden card", "{count} hidden cards", hidden)),
    away && el("small", "flag", away),
  );
}
