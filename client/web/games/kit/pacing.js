// Shows each still for its time, and catches up with the states that arrive meanwhile.

/** A still, or a state's own table. `said` has the lines of its move so far.
 * @typedef {{still: Wire.Still, table: Wire.Table, said: Wire.Words[]}} Frame */

// For a table that has had to wait, and has a later one behind it.
const CATCH_UP_SECONDS = 0.45;
const MAX_FRAMES_BEHIND = 12;

export class Pacing {
  /** @type {Frame[]} */
  #queue = [];
  #shownAt = 0;
  #seconds = 0;
  #deadline = Infinity;
  #timer = 0;
  #onCaughtUp = () => {};
  #draw;

  /** @param {(frame: Frame) => void} draw */
  constructor(draw) {
    this.#draw = draw;
  }

  /** Resolves when this table is shown, unless a later one has come by then.
   * @param {Wire.Table} table @param {number} within how many seconds it may be held back */
  add(table, within) {
    const stills = [...table.stills, table];
    for (const [i, still] of stills.entries()) {
      this.#queue.push({
        still,
        table,
        said: stills.slice(0, i + 1).flatMap(({ lines }) => lines),
      });
    }
    this.#queue = this.#queue.slice(-Math.max(MAX_FRAMES_BEHIND, stills.length));
    this.#deadline = Math.min(this.#deadline, performance.now() + within * 1000);
    return new Promise((resolve) => {
      this.#onCaughtUp = () => resolve(null);
      this.#schedule();
    });
  }

  /** Go on to the next frame now. */
  next() {
    const frame = this.#queue.shift();
    if (!frame) return;
    const isLast = !this.#queue.length;
    this.#shownAt = performance.now();
    this.#seconds = isLast ? 0 : (frame.still.seconds ?? CATCH_UP_SECONDS);
    if (isLast) this.#deadline = Infinity;
    this.#draw(frame);
    this.#schedule();
  }

  /** Go on to the present, or to a score sheet on the way there. */
  skip() {
    while (this.#queue.length) {
      const isSheet = this.#queue[0]?.still.points;
      this.next();
      if (isSheet) return;
    }
  }

  #schedule() {
    clearTimeout(this.#timer);
    if (!this.#queue.length) return this.#onCaughtUp();
    const waiting = this.#queue.slice(0, -1).map(({ still }) => still.seconds ?? CATCH_UP_SECONDS);
    const seconds = waiting.reduce((sum, each) => sum + each, this.#seconds);
    const laterPauses = this.#queue.filter(({ still, table }) => still === table.stills[0]).length;
    // All frames give up the same share of their time, to meet the deadline or to catch up.
    const share = Math.min(
      1 / (1 + laterPauses),
      (this.#deadline - this.#shownAt) / 1000 / seconds,
    );
    const wait = this.#shownAt + this.#seconds * share * 1000 - performance.now();
    if (wait > 0) this.#timer = setTimeout(() => this.next(), wait);
    else this.next();
  }
}
