// The cards that the player has picked, and the moves that go with them.

/** @param {Wire.TableMove} move @param {string[]} cards */
const hasAll = (move, cards) => cards.every((card) => move.cards.includes(card));

export class Pick {
  /** @type {Wire.TableMove[]} */
  moves = [];
  /** The cards that were tapped, the latest last. @type {string[]} */
  taps = [];
  lastTapped = "";

  /** @param {string[]} cards */
  #movesWith = (cards) => this.moves.filter((move) => hasAll(move, cards));

  /** @param {string} card */
  allows = (card) => this.moves.some(({ cards }) => cards.includes(card));

  /** The tapped cards, and the rest of their move if they leave no choice, as for a rank. */
  get cards() {
    const [first, ...others] = this.taps.length ? this.#movesWith(this.taps) : [];
    if (!first) return [];
    const isOnlyChoice = others.every(
      (move) => move.cards.length === first.cards.length && hasAll(move, first.cards),
    );
    return isOnlyChoice ? first.cards : this.taps;
  }

  /** The moves of exactly these cards, and then those that need no card. */
  get offered() {
    const { cards } = this;
    const exact = this.#movesWith(cards).filter((move) => move.cards.length === cards.length);
    return cards.length ? [...exact, ...this.moves.filter((move) => !move.cards.length)] : exact;
  }

  /** The move that one more tap makes, if the one tapped card has no other. */
  get onlyMove() {
    const moves = this.taps.length === 1 ? this.#movesWith(this.taps) : [];
    return moves.length === 1 ? moves[0] : undefined;
  }

  clear() {
    this.taps = [];
    this.lastTapped = "";
  }

  /** Put a picked card back, or pick it in place of the oldest that do not go with it.
   * @param {string} card one that it `allows` */
  toggle(card) {
    this.lastTapped = card;
    if (this.cards.includes(card)) {
      this.taps = this.taps.includes(card) ? this.taps.filter((each) => each !== card) : [];
      return;
    }
    this.taps.push(card);
    while (!this.#movesWith(this.taps).length) this.taps.shift();
  }
}
