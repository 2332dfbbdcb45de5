// The clock of a turn or a round: a bar that runs down, and the time beside it.
import { el, setText } from "./dom.js";
import { formatDuration } from "./language.js";

const LOW_TIME_SECONDS = 10;

export class Clock extends HTMLElement {
  #fill = el("span");
  #time = el("span", { role: "timer" });
  #ticker = 0;
  /** Called as the last seconds begin. */
  onLowTime = () => {};

  connectedCallback() {
    this.replaceChildren(el("span", "track", this.#fill), this.#time);
  }

  disconnectedCallback() {
    clearInterval(this.#ticker);
  }

  /**
   * @param {number | null} secondsLeft as of the time `readAt` @param {number | null} total
   * @param {number | null} readAt null while the game is paused
   */
  set(secondsLeft, total, readAt) {
    clearInterval(this.#ticker);
    this.classList.toggle("off", secondsLeft === null);
    if (secondsLeft === null || !total) return;
    let previous = secondsLeft;
    const tick = () => {
      const elapsed = readAt === null ? 0 : (Date.now() - readAt) / 1000;
      const remaining = Math.max(0, secondsLeft - elapsed);
      setText(this.#time, formatDuration(remaining));
      this.#fill.style.transform = `scaleX(${remaining / total})`;
      this.classList.toggle("low-time", remaining <= LOW_TIME_SECONDS && total > LOW_TIME_SECONDS);
      if (remaining <= LOW_TIME_SECONDS && previous > LOW_TIME_SECONDS) this.onLowTime();
      previous = remaining;
    };
    tick();
    this.#ticker = setInterval(tick, 250);
  }
}

customElements.define("turn-clock", Clock);
