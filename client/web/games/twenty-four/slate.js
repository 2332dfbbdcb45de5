// Where a hand is solved: tap a card, a sign and a card and they merge, or type.
import { HallError } from "../../net/connection.js";
import { memory, remember } from "../../net/tab.js";
import { face, fly, nameOf, tidy } from "../../ui/cards.js";
import { button, described, el, enable, refill } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { speak } from "../../ui/notices.js";
import { field } from "../../ui/sheet.js";
import { SIGNS, tilesAfter, typedStep, written } from "./steps.js";

/** @import {Sign, Step, Tile} from "./steps.js" */

export class Slate {
  /** @type {string[]} */
  #cards = [];
  /** @type {Step[]} */
  #steps = [];
  /** @type {number | null} */
  #chosen = null;
  /** @type {Sign | null} */
  #sign = null;
  #open = false;
  #lastTyped = "";
  #tools;
  #places = [0, 1, 2, 3].map((i) => button("", () => this.#tap(i), { look: "tile" }));
  #signs = SIGNS.map((sign) => button(sign, () => this.#pick(sign), { look: "sign" }));
  #box = field("", { maxlength: 200, enterkeyhint: "go", autocapitalize: "off" }).input;

  tiles = el("div", { class: "tiles", role: "group", "aria-label": t("Cards") }, ...this.#places);
  signs = el("div", { class: "signs", role: "group", "aria-label": t("Signs") }, ...this.#signs);
  typing = el("form", "typing", this.#box, el("button", "plain", t("Enter")));
  undo = button(t("Undo"), () => this.#undo(), { look: "tool", icon: "undo", keys: "Control+Z" });

  /** @param {import("../types.js").Tools} tools */
  constructor(tools) {
    this.#tools = tools;
    this.#box.setAttribute("aria-label", t("A step or a whole answer"));
    this.#box.onkeydown = (event) => {
      if (event.key !== "ArrowUp") return;
      event.preventDefault();
      this.#box.value = this.#lastTyped;
    };
    this.typing.onsubmit = (event) => {
      event.preventDefault();
      if (this.#open && this.#box.value.trim()) this.#enter(this.#box.value);
    };
  }

  /** @param {string[]} cards @param {boolean} open whether the player may answer
   * @param {boolean} seated */
  show(cards, open, seated) {
    const key = cards.join();
    if (key !== this.#cards.join()) {
      const draft = seated && memory.draft?.key === key ? memory.draft.work : [];
      this.#steps = /** @type {Step[]} */ (draft);
      this.#cards = cards;
      this.#chosen = this.#sign = null;
      this.#box.value = "";
      if (!key && memory.draft) remember({ draft: undefined });
    }
    this.#open = open;
    this.#draw();
  }

  /** @param {boolean} typing */
  focus(typing) {
    if (this.#open) (typing ? this.#box : this.#places[0])?.focus();
  }

  get #tiles() {
    return tilesAfter(this.#cards, this.#steps);
  }

  /** @param {number} place */
  #tap(place) {
    if (this.#chosen !== null && this.#sign && place !== this.#chosen) {
      this.#merge([this.#chosen, this.#sign, place]);
    } else {
      this.#chosen = place === this.#chosen ? null : place;
      this.#sign = null;
      this.#draw();
    }
  }

  /** @param {Sign} sign */
  #pick(sign) {
    this.#sign = sign === this.#sign ? null : sign;
    this.#draw();
  }

  /** @param {string} text */
  async #enter(text) {
    this.#lastTyped = text;
    const step = typedStep(text, this.#tiles);
    if (!step) return this.#answer(text);
    this.#box.value = "";
    this.#merge(step);
  }

  /** @param {Step} step */
  #merge(step) {
    const [from, sign, onto] = step;
    if (sign === "÷" && this.#tiles[onto]?.top === 0) {
      return this.#tools.complain(t("Nothing can be divided by 0."));
    }
    this.#setSteps([...this.#steps, step], onto);
    const [left, made] = [this.#places[from], this.#places[onto]];
    if (left && made) fly(made, left.getBoundingClientRect());
    const tile = this.#tiles[onto];
    if (tile) speak(`${tile.sum} = ${written(tile)}`);
    if (tile && this.#steps.length === 3) this.#answer(tile.sum);
  }

  #undo() {
    const [from = 0, , onto = 0] = this.#steps.at(-1) ?? [];
    this.#setSteps(this.#steps.slice(0, -1), null);
    const [freed, source] = [this.#places[from], this.#places[onto]];
    if (freed && source) fly(freed, source.getBoundingClientRect());
    speak(t("Left: {numbers}", { numbers: this.#numbers() }));
  }

  /** @param {Step[]} steps @param {number | null} chosen */
  #setSteps(steps, chosen) {
    this.#steps = steps;
    this.#chosen = chosen;
    this.#sign = null;
    // A last step is not kept: after a reload, making it again is what sends the answer.
    remember({ draft: { key: this.#cards.join(), work: steps.slice(0, 2) } });
    this.#tools.complain("");
    this.#draw();
  }

  /** @param {string} text */
  async #answer(text) {
    try {
      await this.#tools.act({ type: "answer", text });
    } catch (refusal) {
      if (!(refusal instanceof HallError)) throw refusal;
      if (refusal.code === "wrong_answer") this.#tools.complain(tidy(refusal.message));
      else if (this.#open) throw refusal; // else someone was a moment faster, and the table says so
    }
  }

  #numbers() {
    return this.#tiles.flatMap((tile) => (tile ? written(tile) : [])).join(", ");
  }

  #draw() {
    const tiles = this.#tiles;
    const working = this.#open && this.#steps.length < 3;
    this.#places.forEach((place, i) => {
      const tile = tiles[i];
      refill(place, tile ? described(label(tile), drawn(tile)) : []);
      place.classList.toggle("empty", !tile);

      place.setAttribute("aria-pressed", String(working && i === this.#chosen));
      enable(place, working);
    });
    this.#signs.forEach((sign, i) => {
      sign.setAttribute("aria-pressed", String(working && SIGNS[i] === this.#sign));
      enable(sign, working && this.#chosen !== null);
    });
    enable(this.undo, this.#open && this.#steps.length);
    this.#box.placeholder = t("Type with {numbers}", { numbers: this.#numbers() });
    if (this.#open) this.#tools.prompt(this.#advice());
  }

  #advice() {
    if (this.#steps.length === 3) return t("That makes {number}", { number: this.#numbers() });
    if (this.#chosen === null) return t("Make 24: tap a card");
    return this.#sign ? t("Tap another card") : t("Tap a sign");
  }
}

/** @param {Tile} tile */
const label = (tile) => `${written(tile)}, ${tile.card ? nameOf(tile.card) : tile.sum}`;

/** @param {Tile} tile */
function drawn({ top, bottom, sum, card }) {
  if (card) return face(card, "number");
  const size = Math.abs(top);
  const number =
    bottom === 1 ? size : el("span", "fraction", el("span", "", size), el("span", "", bottom));
  const look = size > 99 && bottom === 1 ? "long" : "";
  return el("span", "card made", el("b", look, top < 0 && "−", number), el("small", "", sum));
}
