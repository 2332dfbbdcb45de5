"""Fit the weights of Quick Match's expert, and write them to engine/quick_match/weights/.

    pip install -e . numba
    python scripts/fit_expert.py SEATS

Each pass plays the expert against `normal`, and improves both of its tables:

- The clue weights, by logistic regression on what the next player really held.
- The hand weights, by playing both sides of close decisions out on the same cards, and moving
  towards the side that won more often (a natural policy gradient).

The expert is the engine's own code, compiled. The game is a copy of the rules on suits alone,
shuffled by numba's random numbers, so no deal of the arena is ever seen here.
"""

import argparse
import inspect
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit
from numba.extending import register_jitable

from cardhall.engine.quick_match import odds
from cardhall.engine.quick_match.odds import NO_SUIT, Position
from cardhall.engine.quick_match.rules import HAND_SIZE, MAX_TURNS

for _, function in inspect.getmembers(odds, inspect.isfunction):
    if function.__module__ == odds.__name__:
        register_jitable(function)

FOLDER = Path(__file__).parent.parent / "engine" / "quick_match" / "weights"
CLUE_VALUES = (4, 4, 14, 10, 2 << odds.RECENT_DISCARDS)
HAND_TABLE = (7, HAND_SIZE, 2, 5)
STEP = 15  # how far the hand weights move for each unit of winning chance
RIDGE = 30  # damps the weights that few decisions depend on
DRAW, TAKE = 4, 5  # any other move is the suit to discard
SHOWN = 4  # added to a card in a hand that was taken face up


class Table(NamedTuple):
    """A game on suits alone. The expert is seat 0, and each seat has six places in `hands`."""

    hands: list[int]
    pile: list[int]
    discards: list[int]
    turns: list[int]  # one number, in a list so that it can change
    first: int
    seats: int


@njit
def shuffle(cards: list[int]) -> None:
    for place in range(len(cards) - 1, 0, -1):
        other = np.random.randint(place + 1)
        cards[place], cards[other] = cards[other], cards[place]


@njit
def deal(seats: int, first: int) -> Table:
    pile = [card % 4 for card in range(52)]
    shuffle(pile)
    hands = [pile.pop() if place % 6 < HAND_SIZE else NO_SUIT for place in range(6 * seats)]
    return Table(hands, pile, pile[:0], [0], first, seats)


@njit
def held_by(table: Table, seat: int) -> list[int]:
    held = [0] * 4
    for place in range(6 * seat, 6 * seat + 6):
        if table.hands[place] != NO_SUIT:
            held[table.hands[place] % 4] += 1
    return held


@njit
def make_move(table: Table, seat: int, move: int) -> bool:
    """Make the move, and return whether it wins."""
    hands, last = table.hands, 6 * seat + HAND_SIZE
    if move >= DRAW:
        hands[last] = table.pile.pop() if move == DRAW else table.discards.pop() + SHOWN
        return False
    place = 6 * seat
    while hands[place] % 4 != move:
        place += 1
    for later in range(place, last):
        hands[later] = hands[later + 1]
    hands[last] = NO_SUIT
    if not table.pile:
        while table.discards:
            table.pile.append(table.discards.pop())
        shuffle(table.pile)
    table.discards.append(move)
    table.turns[0] += 1
    return max(held_by(table, seat)) == HAND_SIZE


@njit
def play_other_seats(table: Table) -> bool:
    """Play `normal` until it is the expert's move, and return whether the game goes on."""
    while table.turns[0] < MAX_TURNS:
        seat = (table.first + table.turns[0]) % table.seats
        if seat == 0:
            return True
        held = held_by(table, seat)
        wanted = len(table.discards) > 0 and held[table.discards[-1]] == max(held)
        make_move(table, seat, TAKE if wanted else DRAW)
        held[table.hands[6 * seat + HAND_SIZE] % 4] += 1
        fewest = table.hands[6 * seat] % 4
        for place in range(6 * seat, 6 * seat + 6):
            if held[table.hands[place] % 4] < held[fewest]:
                fewest = table.hands[place] % 4
        if make_move(table, seat, fewest):
            break
    return False


@njit
def read_position(table: Table) -> Position:
    held = held_by(table, 0)
    unseen = [13 - cards for cards in held]
    for card in table.discards:
        unseen[card] -= 1
    for place in range(6, len(table.hands)):
        if table.hands[place] >= SHOWN:
            unseen[table.hands[place] % 4] -= 1
    discards, taken_suit = table.discards[::-1], NO_SUIT
    if table.hands[HAND_SIZE] >= SHOWN:
        taken_suit = table.hands[HAND_SIZE] % 4
        discards.insert(0, taken_suit)
    shown = [table.hands[place] % 4 for place in range(6, 12) if table.hands[place] >= SHOWN]
    return Position(held, unseen, discards, shown, taken_suit, table.turns[0], table.seats)


@njit
def best_move(weights: np.ndarray, estimates: list[odds.SuitEstimate], position: Position) -> int:
    if sum(position.held) > HAND_SIZE:
        return odds.best_discard(weights, estimates, position.held, position.taken_suit)[1]
    takes = len(position.discards) > 0 and odds.gain_of_taking(weights, estimates, position) > 0
    return TAKE if takes else DRAW


@njit
def wins_after(clue_weights: np.ndarray, weights: np.ndarray, start: Table, move: int) -> int:
    """Play a copy of the game to its end, starting with `move`. Return 1 if the expert wins."""
    hands, pile, discards, turns, first, seats = start
    table = Table(hands.copy(), pile.copy(), discards.copy(), turns.copy(), first, seats)
    while not make_move(table, 0, move):
        if not play_other_seats(table):
            return 0
        position = read_position(table)
        move = best_move(weights, odds.estimate_suits(clue_weights, position), position)
    return 1


@njit
def add_slope(
    slope: np.ndarray,
    share: float,
    weights: np.ndarray,
    estimates: list[odds.SuitEstimate],
    position: Position,
    move: int,
) -> float:
    """Return the move's worth, and add `share` times its gradient by the weights to `slope`."""
    total = 0.0
    for card in range(4):
        held, discard, chance = position.held, move, 0.25
        if move >= DRAW:
            taken_suit = position.discards[0] if move == TAKE else NO_SUIT
            chance = (
                card == taken_suit if move == TAKE else position.unseen[card] / sum(position.unseen)
            )
            held = odds.with_one_more(held, card)
            discard = odds.best_discard(weights, estimates, held, taken_suit)[1]
        total += chance * odds.discard_worth(weights, estimates, held, discard)
        shape = odds.pairs_after_discard(held, discard)
        if share and shape < len(slope):
            for suit, (supply, two, three, four) in enumerate(estimates):
                is_discarded = int(suit == discard)
                for index, feature in enumerate((1.0, supply, two, three, four)):
                    slope[shape, held[suit] - is_discarded, is_discarded, index] += (
                        share * chance * feature
                    )
    return total


@njit
def learn_clues(
    weights: np.ndarray,
    squares: np.ndarray,
    estimates: list[odds.SuitEstimate],
    position: Position,
    real: list[int],
) -> None:
    """Take one Adagrad step towards the next player's `real` longest suit."""
    most = max(real)
    for suit, (_, two, three, four) in enumerate(estimates):
        for index, chance in enumerate((two, three, four)):
            error = (real[suit] == most == index + 2) / real.count(most) - chance
            for clue, value in enumerate(odds.clues(position, suit)):
                place = clue, odds.last_take_case(position, suit), value, index
                squares[place] += error**2
                weights[place] += 0.3 * error / np.sqrt(squares[place] + 1)


@njit
def play(
    seats: int, games: int, clue_weights: np.ndarray, squares: np.ndarray, weights: np.ndarray
) -> tuple[float, np.ndarray, np.ndarray]:
    """Return the share of games won, and the normal equations for a step of the hand weights."""
    won, slope = 0, np.zeros(HAND_TABLE)
    products, gains = np.zeros((slope.size, slope.size)), np.zeros(slope.size)
    for game in range(games):
        table = deal(seats, game % seats)
        while play_other_seats(table):
            position = read_position(table)
            estimates = odds.estimate_suits(clue_weights, position)
            learn_clues(clue_weights, squares, estimates, position, held_by(table, 1))
            best = best_move(weights, estimates, position)
            if best < DRAW:
                moves = [
                    s for s in range(4) if odds.may_discard(position.held, s, position.taken_suit)
                ]
            else:
                moves = [DRAW, TAKE] if position.discards else [DRAW]
            moves.remove(best)
            for other in moves:
                lead = add_slope(slope, 0.0, weights, estimates, position, best)
                lead -= add_slope(slope, 0.0, weights, estimates, position, other)
                if np.random.random() < 1 - np.tanh(lead / 2):
                    slope[:] = 0
                    add_slope(slope, 1.0, weights, estimates, position, best)
                    add_slope(slope, -1.0, weights, estimates, position, other)
                    gain = wins_after(clue_weights, weights, table, best)
                    gain -= wins_after(clue_weights, weights, table, other)
                    row = slope.ravel()
                    used = np.flatnonzero(row)
                    for one in used:
                        gains[one] += row[one] * gain
                        for two in used:
                            products[one, two] += row[one] * row[two]
            if make_move(table, 0, best):
                won += 1
                break
    return won / games, products, gains


@njit
def seed(number: int) -> None:
    np.random.seed(number)


def initial_weights() -> np.ndarray:
    """Long suits are good, the more so if plentiful, and helping the next player is bad."""
    weights = np.zeros(HAND_TABLE)
    for shape, cards, is_discarded in np.ndindex(HAND_TABLE[:3]):
        weights[shape, cards, is_discarded] = (
            0.4 * shape,
            0.5 * cards * (cards > 1),
            0,
            -3 * is_discarded,
            -8 * is_discarded,
        )
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the weights of Quick Match's expert.")
    parser.add_argument("seats", type=int, choices=(2, 3, 4))
    parser.add_argument("--passes", type=int, default=16)
    parser.add_argument("--games", type=int, default=150_000, help="in each pass")
    args = parser.parse_args()
    seed(args.seats)
    clue_weights = np.zeros((len(CLUE_VALUES), 3, max(CLUE_VALUES), 3))
    squares, weights = np.zeros_like(clue_weights), initial_weights()
    for number in range(1, args.passes + 1):
        won, products, gains = play(args.seats, args.games, clue_weights, squares, weights)
        step = np.linalg.solve(products + RIDGE * np.eye(len(gains)), gains)
        weights += STEP * step.reshape(HAND_TABLE)
        print(f"pass {number}: wins {won:.1%}", flush=True)
    clues = [table[:, :values] for table, values in zip(clue_weights, CLUE_VALUES, strict=True)]
    stored = {"clues": [t.round(2).tolist() for t in clues], "hand": weights.round(2).tolist()}
    (FOLDER / f"{args.seats}.json").write_text(json.dumps(stored, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
