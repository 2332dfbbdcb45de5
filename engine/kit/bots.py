"""The three bots of every game of the kit. Each is given only its seat's view."""

from collections.abc import Callable
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, pstdev

from .card_game import CardGame, has_several_hands
from .guessing import Guesser, Playout
from .types import Move, View

# The share of its moves in which `easy` makes the worst. The others are at random.
EASY_WORST_SHARE = 0.25
# A search's budget is counted in moves considered, so that it is the same on every machine.
EXPERT_BUDGET = 80_000
# For `normal`, in a game without a rule of thumb.
SHORT_BUDGET = 4_000
# What setting up a deal, and making a move, cost beside considering one.
DEAL_COST, MOVE_COST = 40, 3
# The rule of thumb may look at guessed cards, so the search averages it over several guesses.
RATING_BUDGET = 2_000
MOVES_PLAYED_OUT = 8
STAGES = 3
# By how many standard errors another move must beat the rule of thumb's.
CAUTION = 1.5


def has_rule_of_thumb(rules: type[CardGame]) -> bool:
    return rules.rate is not CardGame.rate


def searches(rules: type[CardGame], level: str) -> bool:
    """Return whether this bot plays deals out, which takes too long for the hall's loop."""
    return level == "expert" or (level == "normal" and not has_rule_of_thumb(rules))


def choose(
    rules: type[CardGame],
    level: str,
    view: View,
    legal: list[Move],
    rng: Random,
    share: float,
    must_stop: Callable[[], bool],
) -> Move:
    """Return a bot's move. A search uses only `share` of its budget, or ends if it `must_stop`."""
    if len(legal) == 1:
        return legal[0]
    if searches(rules, level):
        budget = EXPERT_BUDGET if level == "expert" else SHORT_BUDGET
        return Search(rules, view, rng).best(legal, budget * share, must_stop)
    if level == "easy" and rng.random() >= EASY_WORST_SHARE:
        return rng.choice(legal)
    return by_rule_of_thumb(rules, view, legal, rng, worst=level == "easy")


def by_rule_of_thumb(
    rules: type[CardGame], view: View, legal: list[Move], rng: Random, worst: bool = False
) -> Move:
    guesser = Guesser(rules, view)
    game = guesser.game(guesser.guess(rng), Playout(rng))
    shuffled = rng.sample(legal, len(legal))
    return (min if worst else max)(shuffled, key=partial(game.rate, view["seat"] or 0))


class Search:
    """Guesses the hidden cards many times, and plays each likely move out on every guess.

    Each move is compared with the rule of thumb's favourite on the same cards, which cancels most
    of the luck. After each stage, the worse half of the moves are dropped, and the search ends
    if none is ahead.
    """

    def __init__(self, rules: type[CardGame], view: View, rng: Random) -> None:
        self._guesser = Guesser(rules, view)
        self._seat = view["seat"] or 0
        self._rng = rng
        self._has_rule_of_thumb = has_rule_of_thumb(rules)
        self._spent = 0

    def best(self, legal: list[Move], budget: float, must_stop: Callable[[], bool]) -> Move:
        favourite, *others = self._likely_moves(legal)
        # Each with what it gained over the favourite, on each guess.
        rivals = [(move, list[float]()) for move in others]
        for stage in range(1, STAGES + 1):
            while not rivals[0][1] or (self._spent < budget * stage / STAGES and not must_stop()):
                guess, seed = self._guesser.guess(self._rng), self._rng.getrandbits(32)
                usual = self._play_out(guess, seed, favourite)
                for move, gains in rivals:
                    gains.append(self._play_out(guess, seed, move) - usual)
            rivals.sort(key=lambda rival: -fmean(rival[1]))
            rivals = rivals[: (len(rivals) + 1) // 2]
            if self._has_rule_of_thumb and fmean(rivals[0][1]) <= 0:
                return favourite
        move, gains = rivals[0]
        margin = CAUTION * pstdev(gains) / sqrt(len(gains)) if self._has_rule_of_thumb else 0
        return move if fmean(gains) > margin else favourite

    def _likely_moves(self, legal: list[Move]) -> list[Move]:
        """Return the moves to play out, the best rated first."""
        moves = self._rng.sample(legal, len(legal))
        if not self._has_rule_of_thumb:
            return moves[: 3 * MOVES_PLAYED_OUT]
        totals = [0.0] * len(moves)
        while self._spent < RATING_BUDGET:
            self._spent += DEAL_COST + len(moves)
            game = self._guesser.game(self._guesser.guess(self._rng), Playout(self._rng))
            for index, move in enumerate(moves):
                totals[index] += game.rate(self._seat, move)
        order = sorted(range(len(moves)), key=totals.__getitem__, reverse=True)
        return [moves[index] for index in order[:MOVES_PLAYED_OUT]]

    def _play_out(self, guess: list[str], seed: int, first: Move) -> float:
        """Make a move, let the rule of thumb finish the hand for all, and return how we did."""
        rng = Random(seed)
        playout = Playout(rng)
        game = self._guesser.game(guess, playout)
        game.play(self._seat, first)
        cost = DEAL_COST
        while not playout.hand_is_over and cost < EXPERT_BUDGET / 10:
            seat = next(iter(game.to_move()))
            moves = game.moves(seat)
            cost += MOVE_COST + len(moves)
            if len(moves) > 1 and self._has_rule_of_thumb:
                game.play(seat, max(moves, key=partial(game.rate, seat)))
            else:
                game.play(seat, rng.choice(moves))
        self._spent += cost
        return _success(game, self._seat)


def _success(game: CardGame, seat: int) -> float:
    """Return a seat's lead in points where more hands follow, or else how many seats it beat."""
    sign = -1 if game.low_wins else 1
    leads = [sign * (game.scores[seat] - score) for score in game.scores]
    if game.seats == 1:
        return sign * game.scores[seat]
    if has_several_hands(game):
        return sum(leads)
    return sum((lead > 0) - (lead < 0) for lead in leads)
