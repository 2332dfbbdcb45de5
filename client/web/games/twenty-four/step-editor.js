// Working towards 24 a step at a time: tap a card, a sign and a card to merge them, or type.
// This only does the arithmetic. The hall judges the answer.
import { HallError } from "../../net/connection.js";
import { rememberInTab, tabMemory } from "../../tab.js";
import { cardFace, cardName, flyFrom, numberOf, prettify, rankOf } from "../../ui/cards.js";
import { field } from "../../ui/dialogs.js";
import { button, el, setEnabled, updateChildren, withAltText } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { announce } from "../../ui/notices.js";

/**
 * A number on the table, as an exact fraction.
 * @typedef {object} Tile
 * @property {number} numerator
 * @property {number} denominator
 * @property {string} expression how it was made from the cards
 * @property {number} precedence of the expression's last sign
 * @property {string} [card] if it has not been merged yet
 */

/**
 * @typedef {"+" | "−" | "×" | "÷"} Sign
 * @typedef {[from: number, sign: Sign, onto: number]} Step
 */

/** @type {Sign[]} */
const SIGNS = ["+", "−", "×", "÷"];
const PRECEDENCE = { "+": 1, "−": 1, "×": 2, "÷": 2, card: 3 };

/** @param {number} a @param {number} b @returns {number} */
const gcd = (a, b) => (b ? gcd(b, a % b) : Math.abs(a));

/** @param {Tile} tile */
const formatTile = ({ numerator, denominator }) =>
  (denominator === 1 ? `${numerator}` : `${numerator}/${denominator}`).replace("-", "−");

/** Return the four places after these steps. An emptied one is null.
 * @param {string[]} cards @param {Step[]} steps */
export function tilesAfter(cards, steps) {
  /** @type {(Tile | null)[]} */
  const tiles = cards.map((card) => {
    const numerator = numberOf(card);
    return {
      numerator,
      denominator: 1,
      expression: String(numerator),
      precedence: PRECEDENCE.card,
      card,
    };
  });
  for (const [from, sign, onto] of steps) {
    const [left, right] = [tiles[from], tiles[onto]];
    if (left && right) [tiles[from], tiles[onto]] = [null, mergeTiles(left, sign, right)];
  }
  return tiles;
}

/** @param {Tile} a @param {Sign} sign @param {Tile} b @returns {Tile} */
function mergeTiles(a, sign, b) {
  const numerator = {
    "+": a.numerator * b.denominator + b.numerator * a.denominator,
    "−": a.numerator * b.denominator - b.numerator * a.denominator,
    "×": a.numerator * b.numerator,
    "÷": a.numerator * b.denominator,
  }[sign];
  const denominator = a.denominator * (sign === "÷" ? b.numerator : b.denominator);
  const common = gcd(numerator, denominator) * Math.sign(denominator);
  const precedence = PRECEDENCE[sign];
  const orderMatters = sign === "−" || sign === "÷";
  const left = a.precedence < precedence ? `(${a.expression})` : a.expression;
  const right =
    b.precedence < precedence || (b.precedence === precedence && orderMatters)
      ? `(${b.expression})`
      : b.expression;
  return {
    numerator: numerator / common,
    denominator: denominator / common,
    expression: `${left} ${sign} ${right}`,
    precedence,
  };
}

/** @param {string} text */
const normalise = (text) =>
  text
    .normalize("NFKC")
    .toUpperCase()
    .replace(/\s|=.*/g, "")
    .replace(/[X*·]/g, "×")
    .replace(/[/:]/g, "÷")
    .replace(/[-–]/g, "−");

/** @param {Tile} tile */
function spellings(tile) {
  const number = formatTile(tile);
  return [number, `(${number})`, ...(tile.card ? [rankOf(tile.card)] : [])];
}

/**
 * Return the step that `text` spells, such as `q/6` or `3-8/3`, if it joins two of the tiles.
 * @param {string} text @param {(Tile | null)[]} tiles @returns {Step | undefined}
 */
export function parseStep(text, tiles) {
  const typed = normalise(text);
  for (const [from, left] of tiles.entries()) {
    for (const [onto, right] of tiles.entries()) {
      if (!left || !right || from === onto) continue;
      const matches = (/** @type {Sign} */ sign) =>
        spellings(left).some((a) =>
          spellings(right).some((b) => normalise(a + sign + b) === typed),
        );
      const sign = SIGNS.find(matches);
      if (sign) return [from, sign, onto];
    }
  }
  return undefined;
}

/** The tiles, signs and text box of a round. Unfinished steps outlast a reload. */
export class StepEditor {
  /** @type {string[]} */
  #cards = [];
  /** @type {Step[]} */
  #steps = [];
  /** @type {number | null} */
  #chosen = null;
  /** @type {Sign | null} */
  #sign = null;
  #canAnswer = false;
  #lastTyped = "";
  #context;
  #tileButtons = [0, 1, 2, 3].map((i) => button("", () => this.#onTileTap(i), { look: "tile" }));
  #signButtons = SIGNS.map((sign) => button(sign, () => this.#onSignTap(sign), { look: "sign" }));
  #input = field("", { maxlength: 200, enterkeyhint: "go", autocapitalize: "off" }).input;

  tiles = el(
    "div",
    { class: "tiles", role: "group", "aria-label": t("Cards") },
    ...this.#tileButtons,
  );
  signs = el(
    "div",
    { class: "signs", role: "group", "aria-label": t("Signs") },
    ...this.#signButtons,
  );
  typing = el("form", "typing", this.#input, el("button", "plain", t("Enter")));
  undo = button(t("Undo"), () => this.#undo(), { look: "tool", icon: "undo", keys: "Control+Z" });

  /** @param {import("../index.js").TableContext} context */
  constructor(context) {
    this.#context = context;
    this.#input.setAttribute("aria-label", t("A step or a whole answer"));
    this.#input.onkeydown = (event) => {
      if (event.key !== "ArrowUp") return;
      event.preventDefault();
      this.#input.value = this.#lastTyped;
    };
    this.typing.onsubmit = (event) => {
      event.preventDefault();
      if (this.#canAnswer && this.#input.value.trim()) this.#submitText(this.#input.value);
    };
  }

  /** @param {string[]} cards @param {boolean} canAnswer @param {boolean} seated */
  show(cards, canAnswer, seated) {
    const key = cards.join();
    if (key !== this.#cards.join()) {
      const draft = seated && tabMemory.draft?.key === key ? tabMemory.draft.work : [];
      this.#steps = /** @type {Step[]} */ (draft);
      this.#cards = cards;
      this.#chosen = this.#sign = null;
      this.#input.value = "";
      if (!key && tabMemory.draft) rememberInTab({ draft: undefined });
    }
    this.#canAnswer = canAnswer;
    this.#render();
  }

  /** @param {boolean} typing */
  focus(typing) {
    if (this.#canAnswer) (typing ? this.#input : this.#tileButtons[0])?.focus();
  }

  get #tiles() {
    return tilesAfter(this.#cards, this.#steps);
  }

  /** @param {number} place */
  #onTileTap(place) {
    if (this.#chosen !== null && this.#sign && place !== this.#chosen) {
      this.#merge([this.#chosen, this.#sign, place]);
    } else {
      this.#chosen = place === this.#chosen ? null : place;
      this.#sign = null;
      this.#render();
    }
  }

  /** @param {Sign} sign */
  #onSignTap(sign) {
    this.#sign = sign === this.#sign ? null : sign;
    this.#render();
  }

  /** @param {string} text */
  async #submitText(text) {
    this.#lastTyped = text;
    const step = parseStep(text, this.#tiles);
    if (!step) return this.#sendAnswer(text);
    this.#input.value = "";
    this.#merge(step);
  }

  /** @param {Step} step */
  #merge(step) {
    const [from, sign, onto] = step;
    if (sign === "÷" && this.#tiles[onto]?.numerator === 0) {
      return this.#context.showError(t("Nothing can be divided by 0."));
    }
    this.#setSteps([...this.#steps, step], onto);
    const [left, target] = [this.#tileButtons[from], this.#tileButtons[onto]];
    if (left && target) flyFrom(target, left.getBoundingClientRect());
    const tile = this.#tiles[onto];
    if (tile) announce(`${tile.expression} = ${formatTile(tile)}`);
    if (tile && this.#steps.length === 3) this.#sendAnswer(tile.expression);
  }

  #undo() {
    const [from = 0, , onto = 0] = this.#steps.at(-1) ?? [];
    this.#setSteps(this.#steps.slice(0, -1), null);
    const [freed, source] = [this.#tileButtons[from], this.#tileButtons[onto]];
    if (freed && source) flyFrom(freed, source.getBoundingClientRect());
    announce(t("Left: {numbers}", { numbers: this.#numbersLeft() }));
  }

  /** @param {Step[]} steps @param {number | null} chosen */
  #setSteps(steps, chosen) {
    this.#steps = steps;
    this.#chosen = chosen;
    this.#sign = null;
    // The third step is not saved: after a reload, making it again sends the answer.
    rememberInTab({ draft: { key: this.#cards.join(), work: steps.slice(0, 2) } });
    this.#context.showError("");
    this.#render();
  }

  /** @param {string} text */
  async #sendAnswer(text) {
    try {
      await this.#context.act({ type: "answer", text });
    } catch (error) {
      if (!(error instanceof HallError)) throw error;
      if (error.code === "wrong_answer") this.#context.showError(prettify(error.message));
      else if (this.#canAnswer) throw error; // otherwise someone else has just won the round
    }
  }

  #numbersLeft() {
    return this.#tiles.flatMap((tile) => (tile ? formatTile(tile) : [])).join(", ");
  }

  #render() {
    const tiles = this.#tiles;
    const working = this.#canAnswer && this.#steps.length < 3;
    this.#tileButtons.forEach((place, i) => {
      const tile = tiles[i];
      updateChildren(place, tile ? withAltText(tileLabel(tile), renderTile(tile)) : []);
      place.classList.toggle("empty", !tile);
      place.setAttribute("aria-pressed", String(working && i === this.#chosen));
      setEnabled(place, working);
    });
    this.#signButtons.forEach((sign, i) => {
      sign.setAttribute("aria-pressed", String(working && SIGNS[i] === this.#sign));
      setEnabled(sign, working && this.#chosen !== null);
    });
    setEnabled(this.undo, this.#canAnswer && this.#steps.length);
    this.#input.placeholder = t("Type with {numbers}", { numbers: this.#numbersLeft() });
    if (this.#canAnswer) this.#context.setPrompt(this.#promptText());
  }

  #promptText() {
    if (this.#steps.length === 3) return t("That makes {number}", { number: this.#numbersLeft() });
    if (this.#chosen === null) return t("Make 24: tap a card");
    return this.#sign ? t("Tap another card") : t("Tap a sign");
  }
}

/** @param {Tile} tile */
const tileLabel = (tile) =>
  `${formatTile(tile)}, ${tile.card ? cardName(tile.card) : tile.expression}`;

/** @param {Tile} tile */
function renderTile({ numerator, denominator, expression, card }) {
  if (card) return cardFace(card, "number");
  const magnitude = Math.abs(numerator);
  const number =
    denominator === 1
      ? magnitude
      : el("span", "fraction", el("span", "", magnitude), el("span", "", denominator));
  const look = magnitude > 99 && denominator === 1 ? "long" : "";
  return el(
    "span",
    "card merged",
    el("b", look, numerator < 0 && "−", number),
    el("small", "", expression),
  );
}
