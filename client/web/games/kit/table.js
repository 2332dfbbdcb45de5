// The table of any game of the kit, which it draws from the hall's description.
import { cardFace } from "../../ui/cards.js";
import { button, el, find, onOtherKeys, updateChildren, withAltText } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { announce } from "../../ui/notices.js";
import { Hand } from "./hand.js";
import { drawWithMotion } from "./motion.js";
import { Pacing } from "./pacing.js";
import { Pick } from "./pick.js";
import { drawSeat, playerTag, scoreSheet, scoresInWords, signOf } from "./seats.js";
import { printed, spoken } from "./text.js";
import { faceUp, largeZone, suitSign } from "./zones.js";

/** @import {Frame} from "./pacing.js" */

// Stills may use up this much of a player's clock.
const MAX_SHARE_OF_CLOCK = 0.25;
const LINES_SHOWN = 2;
// The sizes that the middle's cards try in turn, until they fit.
const SCALES = [1, 0.85, 0.72, 0.6, 0.5, 0.4];

/** @param {import("../index.js").TableContext} context */
export function createTable({ status, hintButton, setPrompt, setLastMove, showError, act }) {
  /** @type {import("../index.js").TableState<unknown, unknown>} */
  let state;
  /** @type {Frame} */
  let frame;
  /** The prompt that the pick is for, and the one whose move is on its way.
   * @type {unknown[]} */
  let [pickedFor, sentFor] = [];
  /** @type {string[]} */
  let log = [];
  /** Cards that have come into the hand since the player's last move. @type {unknown[]} */
  let received = [];
  /** Seats' zones that have been played from. They stay in the middle, where they can be hit. */
  const enlarged = new Set();
  /** @type {Map<string, HTMLElement>} */
  const handButtons = new Map();
  const pick = new Pick();
  const pacing = new Pacing(showFrame);
  const hand = new Hand();
  const [others, own, facts] = [el("ul", "seats"), el("ul", "own"), el("ul", "facts")];
  const [zones, sheet, actions] = [el("div", "zones"), el("div", "scores"), el("div", "actions")];
  const centre = el("div", "centre", facts, zones);
  const middle = el("div", "middle", centre);
  const node = el("div", "card-table kit", others, middle, sheet, status, actions, hand.node, own);
  const goOn = button(t("Continue"), () => pacing.next(), { look: "primary" });
  status.append(hintButton);
  new ResizeObserver(fitMiddle).observe(middle);
  onOtherKeys(node, (key) => moveFocus(node, key));

  node.onclick = ({ target }) => {
    const hit = /** @type {Element} */ (target).closest("[data-pick], [data-move]");
    const { pick: card, move } = /** @type {HTMLElement | null} */ (hit)?.dataset ?? {};
    if (card) tapCard(card);
    else if (move) send(pick.moves[Number(move)]);
  };

  const handId = () => `hand:${state.me}`;

  /** @param {string} card */
  function tapCard(card) {
    if (state.table?.moves.length) pacing.skip();
    if (!pick.moves.length || sentFor === pickedFor) return;
    if (pick.onlyMove && pick.cards.includes(card)) return void send(pick.onlyMove);
    showError("");
    if (pick.allows(card)) pick.toggle(card);
    else showError(printed(String(frame.table.why_not[card] ?? ""), state.names));
    draw();
  }

  /** @param {Wire.TableMove | undefined} move */
  async function send(move) {
    const action = move && state.live?.legal[pick.moves.indexOf(move)];
    if (!action || sentFor === pickedFor) return;
    sentFor = pickedFor;
    received = [];
    await act(action).catch((error) => {
      sentFor = undefined;
      throw error;
    });
  }

  /** @param {Frame} next */
  function showFrame(next) {
    if (frame && !node.isConnected) return;
    const { lines, moved, points, zones: all } = next.still;
    const arrived = moved.filter(({ target }) => target === handId()).flatMap(({ cards }) => cards);
    const held = all.find(({ id }) => id === handId())?.count ?? 0;
    if (arrived.length) received = arrived.length < held ? arrived : [];
    for (const { text } of lines) announce(spoken(text));
    if (points) announce(scoresInWords(state, next.still));
    const mine = lines.filter(({ seat }) => seat === state.me);
    const chosen = lines.length > LINES_SHOWN + 1 && mine.length ? mine : lines;
    const earlier = frame?.still.points ? [] : log;
    log = [...earlier, ...chosen.map(({ text }) => printed(text, state.names))].slice(-LINES_SHOWN);
    setLastMove(log.join("\n"));
    const isInPlay = frame && !frame.still.points;
    frame = next;
    if (points) draw();
    else drawWithMotion(node, next.still, draw, isInPlay);
  }

  function draw() {
    const { still, table } = frame;
    const { me, names, live } = state;
    const isPresent = still === state.table;
    pick.moves = isPresent ? table.moves : [];
    if (live?.prompt !== pickedFor) pick.taps = [];
    pickedFor = live?.prompt;
    for (const old of node.querySelectorAll("[data-next]")) old.removeAttribute("data-next");
    node.classList.toggle("watching", me === null);
    node.classList.toggle("scoring", Boolean(still.points));
    node.classList.toggle("crowded", names.length > 4);

    const inHand = still.zones.find(({ id }) => id === handId());
    const isPickable = (/** @type {Wire.TableZone} */ zone) => faceUp(zone).some(pick.allows);
    for (const zone of still.zones) {
      const isTapped = pick.moves.some((move) => move.zone === zone.id && move.seat === undefined);
      if (zone !== inHand && (isPickable(zone) || isTapped)) enlarged.add(zone.id);
    }
    const large = still.zones.filter(({ id, seat }) => seat === null || enlarged.has(id));
    const small = still.zones.filter((zone) => zone !== inHand && !large.includes(zone));
    const shown = still.zones.flatMap(faceUp);
    // A move with a card that is not drawn, such as one deep in a pile, cannot be picked.
    const unpickable = pick.moves.filter(({ cards }) =>
      cards.some((card) => !shown.includes(card)),
    );
    const offered = [...new Set([...pick.offered, ...unpickable])];
    /** @param {"zone" | "seat" | "suit"} field @param {unknown} value */
    const theOneWith = (field, value) => {
      const found = offered.filter((move) => value !== undefined && move[field] === value);
      return found.length === 1 ? found[0] : undefined;
    };

    const asButtons = new Set(offered);
    const drawn = large.map((zone) => {
      const move = isPickable(zone) ? undefined : theOneWith("zone", zone.id);
      if (move) asButtons.delete(move);
      const tap = move && moveButton(move, "tap", el("span", "caption", printed(move.text, names)));
      const isDrawn = zone.count || zone.lies === "pile" || tap;
      return isDrawn ? largeZone(zone, middleCard, tap, (seat) => playerTag(state, seat)) : null;
    });
    updateChildren(zones, drawn);
    updateChildren(facts, [
      Boolean(still.heading) && el("li", "muted", still.heading),
      ...still.facts.map(drawFact),
    ]);

    const seats = names.map((_, i) => {
      const seat = (i + (me ?? -1) + 1) % names.length;
      const place = drawSeat(state, frame, seat, small);
      const move = theOneWith("seat", seat);
      if (move) place.dataset.move = String(pick.moves.indexOf(move));
      return place;
    });
    const mine = me === null ? undefined : seats.pop();
    if (mine && inHand?.caption)
      find(".holdings", mine).prepend(el("small", "", printed(inHand.caption)));
    updateChildren(others, seats);
    updateChildren(own, [mine]);
    hand.node.dataset.zone = handId();
    hand.node.classList.toggle("idle", !inHand || !isPickable(inHand));
    hand.show(inHand?.groups ?? [], handCard);
    updateChildren(sheet, [still.points && scoreSheet(state, frame)]);

    const buttons = [...asButtons].map((move) => {
      const label = printed(move.text, names);
      if (theOneWith("suit", move.suit)) return moveButton(move, "choice", signOf(move));
      if (asButtons.size > 1 && theOneWith("seat", move.seat)) {
        return moveButton(move, "choice", playerTag(state, move.seat ?? 0));
      }
      const look = move.cards.length || offered.length === pick.moves.length ? "primary" : "plain";
      return moveButton(move, look, el("span", "", label));
    });
    updateChildren(actions, still.points && live ? [goOn] : buttons);
    setPrompt(isPresent ? promptText(offered) : "");
    nextControl()?.toggleAttribute("data-next", true);
    fitMiddle();
  }

  /** @param {Wire.TableMove[]} offered */
  function promptText(offered) {
    const choices = offered.filter(({ cards }) => cards.length);
    if (choices.length > 1 && choices.every(({ suit }) => suit)) return t("Choose a suit");
    if (choices.length > 1 && choices.every(({ seat }) => seat !== undefined))
      return t("Choose a player");
    return printed(frame.table.prompt, state.names);
  }

  /** Return where someone who uses a keyboard goes on. */
  function nextControl() {
    if (goOn.isConnected) return goOn;
    if (!pick.moves.length) return null;
    const [first] = pick.offered;
    const selectors = [
      first?.cards.length && !pick.onlyMove && `button[data-move="${pick.moves.indexOf(first)}"]`,
      `[data-pick="${lastTapped()}"]`,
      ".newest[aria-pressed]",
      "[aria-pressed]",
      "button[data-move]",
    ];
    return selectors.map((selector) => selector && find(selector, node)).find(Boolean) || null;
  }

  const lastTapped = () => pick.taps.at(-1);

  /** @param {Wire.TableMove} move @param {string} look @param {Element | null} picture */
  function moveButton(move, look, picture) {
    const attributes = { type: "button", class: look, "data-move": pick.moves.indexOf(move) };
    return el("button", attributes, ...withAltText(spoken(move.text), picture ?? el("span")));
  }

  /** @param {Wire.Words} fact */
  function drawFact({ text, suit }) {
    const words = el("span", "", printed(suit ? text.replace(/[♠♥♦♣]$/, "") : text, state.names));
    return el("li", "", ...withAltText(spoken(text), words, ...(suit ? [suitSign(suit)] : [])));
  }

  /** @param {string} card */
  const createButton = (card) =>
    el("button", { type: "button", "data-pick": card }, cardFace(card));

  /** @param {HTMLElement} button @param {string} card */
  function markCard(button, card) {
    const isPicked = pick.cards.includes(card);
    if (pick.allows(card)) button.setAttribute("aria-pressed", String(isPicked));
    else button.removeAttribute("aria-pressed");
    button.setAttribute("aria-disabled", String(!pick.allows(card)));
    button.classList.toggle("raised", isPicked);
    button.classList.toggle("dimmed", pick.moves.length > 0 && !pick.allows(card));
    button.classList.toggle("newest", received.includes(card));
    return button;
  }

  /** A card in the hand keeps its button, and so the focus. @param {string} card */
  function handCard(card) {
    const button = handButtons.get(card) ?? createButton(card);
    handButtons.set(card, button);
    return markCard(button, card);
  }

  /** @param {string} card */
  function middleCard(card) {
    return pick.allows(card) ? markCard(createButton(card), card) : cardFace(card);
  }

  function fitMiddle() {
    for (const scale of SCALES) {
      centre.style.setProperty("--scale", String(scale));
      if (centre.offsetHeight <= middle.clientHeight) return;
    }
  }

  /** @param {typeof state} next */
  function show(next) {
    const isNews = next.table !== state?.table;
    state = next;
    if (!next.table) return setPrompt(t("This game cannot be played in a browser."));
    if (!isNews) return draw();
    const clock = next.table.moves.length ? next.live?.clock : null;
    return pacing.add(next.table, (clock ?? Infinity) * MAX_SHARE_OF_CLOCK);
  }

  return { node, show };
}

/** The arrows go along the cards and moves, or between them. A rank's key goes to its next card.
 * @param {HTMLElement} table @param {string} key */
function moveFocus(table, key) {
  /** @type {HTMLElement[]} */
  const controls = Array.from(table.querySelectorAll("button:is([data-pick], [data-move])"));
  if (key === "ArrowLeft" || key === "ArrowUp") controls.reverse();
  const at = controls.findIndex((control) => control.matches(":focus"));
  const onward = [...controls.slice(at + 1), ...controls.slice(0, at + 1)];
  const part = controls[at]?.closest(".kit > *");
  const isWanted = (/** @type {HTMLElement} */ control) => {
    if (key === "ArrowLeft" || key === "ArrowRight") return true;
    if (key === "ArrowUp" || key === "ArrowDown") return !part?.contains(control);
    return key.length === 1 && control.dataset.pick?.[0] === key;
  };
  onward.find(isWanted)?.focus();
}
