"""What every game must do, under random play.

A game of the kit is covered as soon as it is registered. Any other needs an entry in `INTERNALS`.
"""

import json
import pickle
from hashlib import sha256
from itertools import count
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardhall.engine.cards import DECK, VALUES, card_values
from cardhall.engine.game import LEVELS, Refused
from cardhall.engine.kit import Phrase, bots, journal, table
from cardhall.engine.kit.zones import all_zones
from cardhall.engine.registry import GAMES, find_game
from cardhall.engine.replay import replay_moves
from cardhall.engine.shuffle import shuffle
from cardhall.engine.twenty_four.solver import solve
from support.kit import KIT_GAMES, Players
from support.secrecy import check_secrecy

# The default alphabet of `st.text`, without the seconds that Hypothesis takes to work it out.
CHARACTERS = st.characters(exclude_categories=["Cs"])


class QuickMatchInternals:
    options = st.fixed_dictionaries({"seconds": st.sampled_from([0, 60])})

    def cards(self, game):
        return [*game.pile, *game.discards, *(card for hand in game.hands for card in hand)]

    def check_scores(self, game):
        assert sum(map(len, game.hands)) - 5 * len(game.hands) in (0, 1)

    def swap_hidden_cards(self, game, seat, rng):
        """Shuffle the cards that `seat` cannot see, and change the seed, which reveals them."""
        places = [(game.pile, index) for index in range(len(game.pile))]
        for other, hand in enumerate(game.hands):
            unseen = [] if other == seat else set(hand) - set(game.known[other])
            places += [(hand, index) for index, card in enumerate(hand) if card in unseen]
        cards = [pile[index] for pile, index in places]
        rng.shuffle(cards)
        for (pile, index), card in zip(places, cards, strict=True):
            pile[index] = card
        game.seed += "other"


class TwentyFourInternals:
    options = st.fixed_dictionaries(
        {
            "mode": st.sampled_from(["race", "turns"]),
            "deal": st.sampled_from(["solvable", "any"]),
            "difficulty": st.sampled_from(["easy", "hard"]),
        }
    )

    def cards(self, game):
        return [card for hand in game.hands for card in hand]

    def check_scores(self, game):
        finished = game.hands[: game.round - bool(game.cards)]
        total = sum(game.scores) + game.house
        assert total == sum(VALUES[card] for hand in finished for card in hand)
        assert total == 364 or not game.result

    def swap_hidden_cards(self, game, seat, rng):
        cards = [card for hand in game.hands[game.round :] for card in hand]
        rng.shuffle(cards)
        game.hands[game.round :] = [cards[i : i + 4] for i in range(0, len(cards), 4)]


INTERNALS = {"quick-match": QuickMatchInternals(), "twenty-four": TwentyFourInternals()}
each_game = pytest.mark.parametrize("name", [name for name in GAMES if name not in KIT_GAMES])
DUBIOUS_ACTIONS = [
    {},
    {"type": ["draw"]},
    {"type": "answer", "text": "1+1"},
    {"type": "answer", "text": 24},
    {"type": "discard"},
    *({"type": kind} for kind in ("draw", "take", "pass", "impossible", "fold")),
    *({"type": "discard", "card": card} for card in ("AS", "7H", "10D", "ZZ", 7)),
]


def set_up(name, data):
    rules = GAMES[name]
    seed, seats = (
        data.draw(st.text(CHARACTERS, max_size=8)),
        data.draw(st.sampled_from(rules.seat_counts)),
    )
    options = rules.fill_options(data.draw(INTERNALS[name].options))
    return (lambda: rules(seed, seats, options)), Random(data.draw(st.integers()))


def any_move(game, rng):
    seat = rng.choice(sorted(game.decisions()))
    view, legal = game.view(seat), game.legal(seat)
    action = rng.choice([*legal, game.fallback(view, legal)])
    if action["type"] == "answer":
        text = solve(card_values(view["cards"]))
        action = {"type": "answer", "text": text} if text else {"type": "pass"}
    return seat, action


def deep_copy(value):
    """Several times as fast as `copy.deepcopy`."""
    return pickle.loads(pickle.dumps(value))


def viewers(game):
    """Return a watcher (None) and every seat."""
    view = game.view(None)
    return [None, *range(len(view.get("sizes") or view["scores"]))]


@each_game
@settings(max_examples=25)
@given(data=st.data())
def test_a_game_ends_with_every_card_and_point_accounted_for(name, data):
    deal, rng = set_up(name, data)
    game = deal()
    for _ in range(400):
        game.play(*any_move(game, rng))
        assert sorted(INTERNALS[name].cards(game)) == sorted(DECK)
        INTERNALS[name].check_scores(game)
        assert game.views(viewers(game)) == [*map(game.view, viewers(game))]
        assert bool(game.decisions()) != bool(game.result)
        if game.result:
            assert game.timer() is None
            return
    pytest.fail("the game did not end")


@each_game
@settings(max_examples=15)
@given(data=st.data())
def test_a_refused_move_changes_nothing(name, data):
    deal, rng = set_up(name, data)
    game, refusals = deal(), 0
    while not game.result:
        before, action = deep_copy(vars(game)), rng.choice(DUBIOUS_ACTIONS)
        try:
            game.play(rng.choice(viewers(game)[1:]), game.parse_action(action))
        except Refused:
            refusals += 1
            assert vars(game) == before
            game.play(*any_move(game, rng))
    assert refusals


@each_game
@settings(max_examples=15)
@given(data=st.data())
def test_seed_and_moves_replay_the_game(name, data):
    deal, rng = set_up(name, data)
    game, moves, events = deal(), [], []
    while not game.result:
        seat, action = any_move(game, rng)
        by = rng.choice(["person", "bot", "clock", "stand_in"])
        events.append(game.play(seat, action, by))
        moves.append({"seat": seat, "action": action, "by": by, "at": 0})
    again = deal()
    assert [step.events for step in replay_moves(again, json.loads(json.dumps(moves)))] == events
    assert vars(again) == vars(game)


@each_game
@settings(max_examples=15)
@given(data=st.data())
def test_cards_hidden_from_a_seat_make_no_difference_to_what_it_is_told(name, data):
    deal, rng = set_up(name, data)
    game, compared = deal(), 0
    me = rng.choice(viewers(game))

    def told(table, events):
        legal = [] if me is None else table.legal(me)
        return table.view(me), table.events_for(me, events), legal, table.decisions(), table.timer()

    while not game.result:
        twin = deep_copy(game)
        INTERNALS[name].swap_hidden_cards(twin, me, rng)
        assert told(twin, []) == told(game, [])
        seat, action = any_move(game, rng)
        possible = action["type"] == "answer" or action in twin.legal(seat)
        events = game.play(seat, action)
        # A card that the move shows to this seat is no longer hidden from it.
        shows = (action["type"], seat) == ("draw", me) or (events[:1] and "cards" in events[0])
        if possible and not (shows and action["type"] == "draw"):
            twins = twin.play(seat, action)
            if not (game.result or twin.result):
                assert told(twin, twins) == told(game, events)
                compared += 1
    assert compared


@each_game
@pytest.mark.parametrize("level", LEVELS)
def test_bots_make_only_legal_moves_and_leave_their_view_alone(name, level):
    rules, rng = GAMES[name], Random(1)
    for seats in rules.seat_counts:
        game = rules(f"bots {seats}", seats, rules.fill_options({}))
        while not game.result:
            seat = next(iter(game.decisions()))
            view = game.view(seat)
            plan = rules.plan(level, view, game.legal(seat), rng)
            assert view == game.view(seat)
            assert rules.hints(view, game.legal(seat))
            game.play(seat, plan.action, "bot")


# Games of the kit.


def each_kit_game(quick, long):
    """Play each with so many seeds. Hypothesis would only shrink them, which tells nothing."""
    cases = [(name, f"seed {number}") for number in range(long) for name in KIT_GAMES]
    mark = pytest.mark.long(but=range(quick * len(KIT_GAMES)))
    return lambda test: mark(pytest.mark.parametrize(("name", "seed"), cases)(test))


@pytest.fixture
def shallow_search(monkeypatch):
    for budget in ("EXPERT_BUDGET", "SHORT_BUDGET", "RATING_BUDGET"):
        monkeypatch.setattr(bots, budget, 300)


def sit_down(name, seed):
    """Return a function that deals the same short game each time, with any seats and options."""
    rules, rng = KIT_GAMES[name], Random(seed)
    options = {name: rng.choice([*option.choices]) for name, option in rules.own_options.items()}
    seats, deals = rng.choice(rules.seat_counts), {"deals": 2} if rules.targets else {}
    return lambda: Players(rules, seats, seed, **options, **deals)


def all_told(game):
    seats = viewers(game)
    return game.views(seats), [*map(game.legal, seats[1:])], game.decisions(), game.timer()


@each_kit_game(quick=1, long=30)
def test_a_kit_game_keeps_its_cards_refuses_nonsense_ends_and_replays(name, seed):
    deal, rng = sit_down(name, seed), Random(seed)
    players, moves, events = deal(), [], []
    game = players.game
    while not game.result:
        assert len(moves) < 2000, "the game does not end"
        assert all(map(game.legal, game.decisions())) and game.decisions()
        seat, action = rng.choice(viewers(game)[1:]), rng.choice(DUBIOUS_ACTIONS)
        if len(moves) % 5 == 0 and action not in game.legal(seat):
            before = all_told(game)
            with pytest.raises(Refused):
                game.play(seat, game.parse_action(action))
            assert all_told(game) == before
        seat, action = players.play_any(rng)
        moves.append({"seat": seat, "action": action, "by": "person", "at": 0})
        events.append(players.events)
        zones = all_zones(game._game)
        assert sorted(card for cards in zones for card in cards) == sorted(game.card_game.deck)
    assert (game.decisions(), game.timer()) == ({}, None)
    best = max(scores := game.final_scores(game.result))
    assert game.result["winners"] == [seat for seat, score in enumerate(scores) if score == best]
    again = deal().game
    assert [step.events for step in replay_moves(again, json.loads(json.dumps(moves)))] == events
    assert (all_told(again), again.result) == (all_told(game), game.result)


@each_kit_game(quick=1, long=10)
def test_a_kit_games_bots_make_only_legal_moves_and_leave_their_view_alone(
    name, seed, shallow_search
):
    game, rng = sit_down(name, seed)().game, Random(seed)
    while not game.result:
        seat = next(iter(game.decisions()))
        view, legal = game.view(seat), game.legal(seat)
        level = rng.choice([*LEVELS, None])
        action = game.plan(level, view, legal, rng).action if level else game.fallback(view, legal)
        assert (view, legal) == (game.view(seat), game.legal(seat))
        game.play(seat, action, "bot")


@pytest.mark.long(but=range(len(KIT_GAMES)))
@pytest.mark.parametrize(
    ("name", "games", "most_moves"),
    [(name, *size) for size in [(2, 40), (40, 30), (20, 400)] for name in KIT_GAMES],
)
def test_a_kit_game_tells_nobody_anything_of_cards_that_they_have_not_seen(
    name, games, most_moves, shallow_search
):
    seeds = (f"{most_moves} {number}" for number in range(games))
    assert sum(check_secrecy(KIT_GAMES[name], seed, most_moves) for seed in seeds) > 5 * games


def with_peek(rules, where, peek):
    """Return the game with a fact, or an event, that peeks at the pile after each move."""

    class Peeking(rules):
        sentences = rules.sentences | {"peek": Phrase("{what}")}

        def play(self, seat, move):
            super().play(seat, move)
            if where == "event":
                self.say("peek", what=peek(self))
            else:
                self.peeked = peek(self)

    return Peeking


@pytest.mark.parametrize("where", ["fact", "event"])
@pytest.mark.parametrize(
    ("peek", "found"),
    [
        (lambda game: f"Next: {game.pile[-1]}", "are named"),
        (lambda game: VALUES[game.pile[-1]], "make a difference"),
    ],
)
def test_a_games_leak_is_found(where, peek, found, shallow_search):
    with pytest.raises(AssertionError, match=found):
        for seed in range(10):
            check_secrecy(with_peek(KIT_GAMES["crazy-eights"], where, peek), str(seed), 8)


def leak_in_stills(monkeypatch):
    still = table.Describer.still

    def with_points_of_hands(self, moment, with_news):
        points = [sum(map(VALUES.get, hand)) for hand in moment.game.hand if moment.seconds]
        return {**still(self, moment, with_news), "points": points}

    monkeypatch.setattr(table.Describer, "still", with_points_of_hands)


KIT_LEAKS = {
    "known": lambda patch: patch.setattr(journal.Moment, "_knows", lambda *_: True),
    "moved": lambda patch: patch.setattr(
        journal.Moment, "travels_for", lambda self, _: [travel for travel, _ in self.travels]
    ),
    "lines": lambda patch: patch.setattr(table, "event_for", lambda _, event: event),
    "stills": leak_in_stills,
}


@pytest.mark.parametrize("leak", KIT_LEAKS)
def test_a_leak_in_the_kit_is_found(leak, monkeypatch, shallow_search):
    KIT_LEAKS[leak](monkeypatch)
    with pytest.raises(AssertionError, match="unseen cards"):
        for seed in range(10):
            check_secrecy(KIT_GAMES["go-fish"], str(seed), 8)


def test_the_shuffle_is_the_documented_one():
    stream = (byte for block in count() for byte in sha256(f"seed:3:{block}".encode()).digest())
    cards = list(DECK)
    for size in range(52, 1, -1):
        other = next(byte for byte in stream if byte < 256 // size * size) % size
        cards[size - 1], cards[other] = cards[other], cards[size - 1]
    assert shuffle(DECK, "seed", 3) == cards


@pytest.mark.parametrize("typed", ["24", "Twenty Four", "twenty_four", " 24 points", "TWENTY-FOUR"])
def test_a_game_is_found_however_its_name_is_typed(typed):
    assert find_game(typed).name == "twenty-four"
