"""OpenSpiel referees our Hearts, and counts the points of our Gin Rummy."""

from collections import Counter
from random import Random

import pytest

from cardhall.engine.classics import GinRummy, Hearts
from cardhall.engine.kit import DECK, RANKS, SUITS, VALUES
from support.kit import Players, laid_out
from support.open_spiel import import_pyspiel

pytestmark = pytest.mark.long

# OpenSpiel's numbers for cards.
IN_HEARTS = [rank + suit for rank in (*RANKS[1:], "A") for suit in SUITS]
IN_GIN = [rank + suit for suit in "SCDH" for rank in RANKS]
# Its ways to pass, in the order of our hands: left, right, across, none.
DIRECTIONS = (1, 3, 2, 0)


@pytest.fixture(scope="module")
def pyspiel():
    try:
        return import_pyspiel()
    except ImportError as error:
        pytest.skip(f"OpenSpiel is missing: {error}")


def referee_a_hand(state, game, direction, choose):
    """Play one hand on both, and return the points that each seat got."""
    before, hands = game.scores, [sorted(game.hand(seat)) for seat in range(4)]
    state.apply_action(direction)
    for index in range(52):
        state.apply_action(IN_HEARTS.index(hands[index % 4][index // 4]))

    def allowed():
        return sorted(IN_HEARTS[action] for action in state.legal_actions())

    for seat in range(4) if direction else ():
        assert (state.current_player(), allowed()) == (seat, hands[seat])
        assert {card for move in game.game.legal(seat) for card in move["cards"]} == {*allowed()}
        passed = []
        for _ in range(3):
            passed.append(choose(seat, allowed(), True))
            state.apply_action(IN_HEARTS.index(passed[-1]))
        game.play("pass " + " ".join(passed), seat)
    while not state.is_terminal():
        assert game.turn == state.current_player()
        assert game.legal() == {f"play {card}" for card in allowed()}
        card = choose(game.turn, allowed(), False)
        state.apply_action(IN_HEARTS.index(card))
        game.play(f"play {card}")
    points = [now - earlier for now, earlier in zip(game.scores, before, strict=True)]
    assert points == [26 - reward for reward in state.returns()]
    return points


def test_open_spiel_referees_a_thousand_hands_of_hearts(pyspiel):
    rng, rules, moons = Random(21), pyspiel.load_game("hearts"), Counter()

    def at_random(seat, cards, is_passing):
        return rng.choice(cards)

    def for_the_moon(seat, cards, is_passing):
        """Seat 0 keeps and plays high cards. The others throw theirs away when they can."""
        is_free = is_passing or (game.zone("trick")["cards"] or cards)[0][-1] != cards[0][-1]
        return (max if is_free == bool(seat) else min)(cards, key=IN_HEARTS.index)

    for number in range(250):
        game = Players(Hearts, 4, f"hearts {number}", target=500, deals=4)
        for direction in DIRECTIONS:
            choose = at_random if number % 2 else for_the_moon
            points = referee_a_hand(rules.new_initial_state(), game, direction, choose)
            moons[direction] += sum(points) == 78
        assert game.result["reason"] == "deals"
    assert min(moons[direction] for direction in DIRECTIONS) >= 3, moons


def test_open_spiel_referees_hands_of_little_but_points(pyspiel):
    """An honest deal almost never leaves a seat with only hearts and the queen."""
    rng, rules = Random(21), pyspiel.load_game("hearts")
    points = [card for card in DECK if card[-1] == "H" or card == "QS"]
    for _ in range(200):
        own = rng.sample(points, rng.randint(11, 13))
        order = own + rng.sample([card for card in DECK if card not in own], 52 - len(own))
        hands = rng.sample([" ".join(order[at : at + 13]) for at in range(0, 52, 13)], 4)
        game = laid_out(Hearts, *hands, passing=False)
        referee_a_hand(rules.new_initial_state(), game, 0, lambda _, cards, __: rng.choice(cards))


def test_open_spiel_counts_the_same_points_in_gin_rummy(pyspiel):
    rng, counter = Random(21), pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)

    def deadwood(cards):
        return counter.min_deadwood([*map(IN_GIN.index, cards)])

    for _ in range(3000):
        lowest, ranks = rng.randint(1, 8), rng.choice([6, 8, 13])
        few = [card for card in DECK if (VALUES[card] - lowest) % 13 < ranks]
        up, *dealt = rng.sample(few, 21)
        anns = dealt[:10]
        game = laid_out(GinRummy, " ".join(anns), " ".join(dealt[10:]), up=up)
        (hand,) = (zone for zone in game.table(0)["zones"] if zone["id"] == "hand:0")
        assert hand["caption"] == f"Points outside melds: {deadwood(anns)}", anns
        knocks = {f"knock {card}" for card in anns if deadwood({up, *anns} - {card}) <= 10}
        assert {move for move in game.play("take").legal() if "knock" in move} == knocks, anns
