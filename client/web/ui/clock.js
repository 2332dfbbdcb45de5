// The clock of a turn or a round: a bar that runs down, and the time beside it.
import { el, write } from "./dom.js";
import { minutes } from "./language.js";

const WARN_SECONDS = 10;

export class Clock extends HTMLElement {
  #fill = el("span");
  #time = el("span", { role: "timer" });
  #ticker = 0;
  /** Called as the last seconds begin. */
  onhurry = () => {};

  connectedCallback() {
    this.replaceChildren(el("span", "track", this.#fill), this.#time);
  }

  disconnectedCallback() {
    clearInterval(this.#ticker);
  }

  /**
   * @param {number | null} left the seconds at the time `since` @param {number | null} total
   * @param {number | null} since null while the game stands still
   */
  set(left, total, since) {
    clearInterval(this.#ticker);
    this.classList.toggle("off", left === null);
    if (left === null || !total) return;
    let before = left;
    const tick = () => {
      const now = Math.max(0, since === null ? left : left - (Date.now() - since) / 1000);
      write(this.#time, minutes(now));
      this.#fill.style.transform = `scaleX(${now / total})`;
      this.classList.toggle("hurry", now <= WARN_SECONDS && total > WARN_SECONDS);
      if (now <= WARN_SECONDS && before > WARN_SECONDS) this.onhurry();
      before = now;
    };
    tick();
    this.#ticker = setInterval(tick, 250);
  }
}

customElements.define("turn-clock", Clock);
