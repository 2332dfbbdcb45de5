"""The arena without processes: seating, simulated time and intervals."""

from collections import Counter
from random import Random

import pytest

from cardhall.client.bots.arena.schedule import Entry, Schedule
from cardhall.client.bots.arena.simulation import simulate_game
from cardhall.client.bots.arena.standings import Standing
from cardhall.engine.cards import card_values
from cardhall.engine.game import Plan
from cardhall.engine.quick_match.rules import QuickMatch
from cardhall.engine.twenty_four import solutions
from cardhall.engine.twenty_four.rules import TwentyFour


def schedule(players, seats, games=1000):
    return Schedule(QuickMatch, {}, (Entry("normal"),) * players, seats, games, "test", 1)


@pytest.mark.parametrize(("players", "seats", "groups"), [(2, 2, 1), (4, 4, 1), (5, 3, 10)])
def test_every_group_plays_every_deal_from_every_seat(players, seats, groups):
    games = schedule(players, seats)
    numbers = range(3 * groups * seats)
    places = Counter(
        (games.deal_seed(number), frozenset(games.seating(number)), *place)
        for number in numbers
        for place in enumerate(games.seating(number))
    )
    assert len({games.deal_seed(number) for number in numbers}) == 3
    assert list(places.values()) == [1] * (3 * groups * seats * seats)


def test_neighbours_change_from_deal_to_deal():
    assert len({schedule(4, 4).seating(number) for number in range(24)}) == 24


@pytest.mark.parametrize("games", [1, 2, 99, 1000])
def test_the_batches_hold_each_game_once(games):
    numbers = [number for batch in schedule(2, 2, games).batches() for number in batch]
    assert numbers == list(range(games))


def scores(*seconds, **options):
    """The scores of players at 24 Points who always need so many seconds."""

    def solver(needed):
        def bot(view, legal, rng):
            if not view["cards"]:
                return Plan({"type": "draw"}, 0)
            return Plan(
                {"type": "answer", "text": solutions(card_values(view["cards"]))[0]}, needed
            )

        return bot

    game = TwentyFour("test", len(seconds), TwentyFour.fill_options(options))
    simulate_game(game, [solver(needed) for needed in seconds], Random(1), [])
    return game.result["scores"]


def test_the_faster_player_takes_a_race_and_nobody_waits_for_it():
    assert scores(3001, 3000) == [0, 364]


def test_nobody_wins_if_all_pass_every_hand():
    def passer(view, legal, rng):
        return Plan(TwentyFour.fallback(view, legal), 0)

    game = TwentyFour("seed", 2, TwentyFour.fill_options({"rounds": 2}))
    assert simulate_game(game, [passer, passer], Random(1), []) == []


def test_equal_times_are_settled_by_lot():
    assert min(scores(0, 0)) > 0


def test_the_games_clock_runs_in_simulated_time():
    assert scores(89, difficulty="hard") == [364]
    assert scores(91, difficulty="hard") == [0]


def test_in_turns_each_seat_has_a_clock_of_its_own():
    assert scores(100, 80, mode="turns", difficulty="hard") == [0, 364]


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))],
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert Standing("bot", games, wins).interval == pytest.approx(interval, abs=1e-4)
