// The player's hand. A discard takes two taps, a drag or a key, so that a slip costs nothing.
import { face } from "../../ui/cards.js";
import { el, enable, refill } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { bySuit } from "./words.js";

const SLIP_PX = 10;
const THROW_PX = 70;

export class Hand {
  node = el("div", { class: "hand", role: "group" });
  /** The card that has had its first tap. */
  raised = "";
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  #open = false;
  #discard;
  #changed;

  /** @param {(card: string) => void} discard @param {() => void} changed */
  constructor(discard, changed) {
    this.#discard = discard;
    this.#changed = changed;
  }

  /** @param {string[]} cards the newest last @param {boolean} open whether one must go */
  show(cards, open) {
    this.#open = open;
    this.node.setAttribute("aria-label", open ? t("Your hand: discard one") : t("Your hand"));
    const buttons = bySuit(cards).map((card, i) => {
      const button = this.#buttons.get(card) ?? this.#make(card);

      button.setAttribute("aria-keyshortcuts", String(i + 1));
      button.classList.toggle("fresh", open && card === cards.at(-1));
      button.style.setProperty("--place", String(i - (cards.length - 1) / 2));
      button.style.translate = "";
      enable(button, open);
      return button;
    });
    refill(this.node, buttons);
    this.#raise(open ? this.raised : "");
  }

  /** Move the focus along the hand. @param {number} step */
  walk(step) {
    const buttons = [...this.node.querySelectorAll("button")];
    const now = buttons.findIndex((button) => button.matches(":focus"));
    buttons.at(now < 0 ? Math.min(step, 0) : (now + step) % buttons.length)?.focus();
  }

  /** @param {string} card */
  #raise(card) {
    this.raised = card;
    for (const [each, button] of this.#buttons) button.classList.toggle("raised", each === card);
  }

  /** @param {string} card */
  #make(card) {
    const button = el("button", { "data-place": card }, face(card));
    this.#buttons.set(card, button);
    let dragged = false;
    button.onclick = (event) => {
      const byKey = event.detail === 0;
      if (!this.#open || (dragged && !byKey)) return;
      if (byKey || this.raised === card) return this.#discard(card);
      this.#raise(card);
      this.#changed();
    };
    button.onpointerdown = (down) => {
      dragged = false;
      if (!this.#open) return;
      button.setPointerCapture(down.pointerId);
      button.onpointermove = ({ clientX, clientY }) => {
        const [x, y] = [clientX - down.clientX, clientY - down.clientY];
        dragged ||= Math.hypot(x, y) > SLIP_PX;
        if (dragged) button.style.translate = `${x}px ${y}px`;
      };
      button.onpointerup = button.onpointercancel = ({ type, clientY }) => {
        button.onpointermove = button.onpointerup = button.onpointercancel = null;
        const thrown = type === "pointerup" && down.clientY - clientY > THROW_PX;
        if (thrown && this.#open) this.#discard(card);
        else button.style.translate = "";
      };
    };
    return button;
  }
}
