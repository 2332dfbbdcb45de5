"""Ratings follow the results, and nobody can buy one by removing or making up opponents."""

from contextlib import closing
from itertools import combinations
from random import Random

import pytest

from cardhall.engine.registry import GAMES
from cardhall.server.storage import ratings, records
from cardhall.server.storage.journal import Journal
from cardhall.server.storage.shapes import Deal, EndedGame, Entrant, Removal


class Club:
    def __init__(self, journal):
        self.journal = journal

    def play(self, names, winner=0, removals=()):
        """Gives whether it was rated. Without a winner the game was abandoned."""
        players = [
            Entrant(None, name, True, "easy")
            if name == "Robo"
            else Entrant(name, name, False, None)
            for name in names.split()
        ]
        deal = Deal("quick-match", 1, {}, players, "random", "", [], 0)
        result = None if winner is None else {"winners": [winner], "reason": "match"}
        removed = [Removal(seat, by=0) for seat in removals]
        self.journal.write([], [EndedGame("KQZT", deal, [], [], result, 1, removals=removed)])
        return records.history(self.journal.db, None, None, None, 1)[0]["rated"]

    def finish(self, game, **scores):
        """Store a game of the kit that ended with these scores."""
        players = [Entrant(name, name, False, None) for name in scores]
        deal, points = Deal(game, 1, {}, players, "random", "", [], 0), [*scores.values()]
        best = (min if GAMES[game].card_game.low_wins else max)(points)
        winners = [seat for seat, score in enumerate(points) if score == best]
        result = {"winners": winners, "reason": "score", "scores": points}
        self.journal.write([], [EndedGame("KQZT", deal, [], [], result, 1)])

    def board(self):
        listed = ratings.leaderboard(self.journal.db, None, 1000)
        return {each["name"]: (each["rating"], each["games"], each["wins"]) for each in listed}


@pytest.fixture
def club(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        yield Club(journal)


@pytest.mark.parametrize("winner", [0, 1, 2, None])
def test_to_remove_a_player_is_to_lose_and_costs_the_removed_nothing(club, winner):
    for each in (0, 1, 2):
        club.play("Ann Bob Cy", each)
    before = club.board()
    assert club.play("Ann Bob Cy", winner, removals=[1])
    after = club.board()
    assert after["Bob"] == before["Bob"]
    assert after["Ann"][0] < before["Ann"][0]
    assert after["Ann"][1:] == (4, 1)
    assert after["Cy"][1:] == (3 + (winner is not None), 1 + (winner == 2))


@pytest.mark.parametrize("opponent", ["Bob", "Newcomer"])
def test_removing_costs_at_least_what_losing_would(club, opponent):
    for _ in range(5):
        club.play("Ann Bob"), club.play("Cy Di")
    club.play(f"Ann {opponent}", None, removals=[1])
    club.play(f"Cy {'Di' if opponent == 'Bob' else 'Other'}", 1)
    assert club.board()["Ann"][0] <= club.board()["Cy"][0]


def test_removing_one_of_the_halls_bots_gains_nothing_and_is_no_loss(club):
    club.play("Ann Bob Robo", 0, removals=[2])
    assert club.board()["Ann"] == (0, 1, 0)
    assert not club.play("Ann Bob Robo", None, removals=[2])


@pytest.mark.parametrize("at_a_table", [1, 3])
def test_beating_two_hundred_newcomers_is_worth_one_win(club, at_a_table):
    for _ in range(3):
        club.play("Ann Bob Cy Di")
    for number in range(200):
        club.play(" ".join(["Cheat", *(f"New{number}.{each}" for each in range(at_a_table))]))
        if number == 0:
            first, _, _ = club.board()["Cheat"]
    assert club.board()["Cheat"] == (first, 200, 200)
    assert next(iter(club.board())) == "Ann"


def test_newcomers_at_the_table_add_nothing_to_a_real_win(club):
    for _ in range(4):
        club.play("Ann Bob"), club.play("Cy Di")
    club.play("Ann Bob"), club.play("Cy Di New1 New2")
    assert club.board()["Ann"] == club.board()["Cy"]


def test_a_family_of_newcomers_is_ranked_by_how_it_plays(club):
    for pair in ["Mum Dad", "Mum Kim", "Dad Kim", "Kim Joe", "Mum Joe", "Dad Joe"]:
        club.play(pair)
    assert list(club.board()) == ["Mum", "Dad", "Kim", "Joe"]


def test_an_established_player_is_a_measure_of_anyone(club):
    for _ in range(30):
        club.play("Ann Bob")
    for _ in range(ratings.ESTABLISHED_GAMES):
        club.play("Cy Di")
    before, _, _ = club.board()["Ann"]
    club.play("Cy Ann")
    assert club.board()["Ann"][0] < before


def test_where_low_wins_the_lowest_score_is_rated_best(club):
    club.finish("hearts", Ann=52, Bob=0, Cy=31, Di=21)
    assert [(name, wins) for name, (_, _, wins) in club.board().items()] == [
        ("Bob", 1),
        ("Di", 0),
        ("Cy", 0),
        ("Ann", 0),
    ]


def test_those_who_share_a_win_both_have_it_and_gain_the_same(club):
    club.finish("hearts", Ann=12, Bob=52, Cy=12, Di=28)
    board = club.board()
    assert board["Ann"] == board["Cy"] == (board["Cy"][0], 1, 1)
    assert board["Cy"][0] > board["Di"][0] > board["Bob"][0]


def test_a_draw_is_a_game_and_nobodys_win(club):
    club.finish("gin-rummy", Ann=0, Bob=0)
    assert club.board()["Ann"] == club.board()["Bob"] == (club.board()["Ann"][0], 1, 0)


@pytest.mark.parametrize(("game", "better"), [("crazy-eights", -1), ("go-fish", 1)])
def test_up_to_eight_newcomers_are_rated_in_the_order_of_their_scores(club, game, better):
    chance = Random(game)
    for number in range(40):
        seats = range(chance.randint(2, 8))
        scores = {f"{number}.{seat}": chance.choice(seats) for seat in seats}
        club.finish(game, **scores)
        board = club.board()
        for one, other in combinations(scores, 2):
            lead, gain = better * (scores[one] - scores[other]), board[one][0] - board[other][0]
            assert lead * gain > 0 if lead else gain == 0, scores
