"""Tournaments of games with a fixed number of seats, with large tables, or where low wins."""

from collections import Counter

import pytest

from cardhall.server.meets import archive
from support.meets import Meeting, outcomes

ONE_DEAL = {"options": {"deals": 1}}
NAMES = "Ann Bob Cy Di Ed Flo Gus Hal Ivy Jo Kim"


def started(hall, game, entrants, **fields):
    names = " ".join(NAMES.split()[:entrants])
    tournament = Meeting(hall, names, "tournament", game, **fields).steer("start")
    hall.wait(1)
    return tournament


def play_out(tournament):
    """Let the clock finish the games, and wait until the next are dealt."""
    tournament.steer("next")
    tournament.hall.wait(20)


def final_scores(guest):
    state = next(state for state in reversed(guest.all("state")) if state["result"])
    return dict(zip(state["names"], state["result"]["scores"], strict=True))


@pytest.mark.parametrize(
    ("game", "table"), [("quick-match", 2), ("24", 2), ("crazy-eights", 2), ("hearts", 4)]
)
def test_a_table_is_the_games_smallest_unless_the_host_says(hall, game, table):
    assert Meeting(hall, "", "tournament", game).board()["info"]["table"] == table


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"game": "hearts", "table": 2}, "A table of Hearts has 4 seats."),
        ({"game": "gin-rummy", "table": 3}, "A table of Gin Rummy has 2 seats."),
        ({"game": "go-fish", "table": 7}, "A table must have 2 to 6 seats."),
        ({"game": "24", "table": 1}, "A table must have 2 to 4 seats."),
        ({"game": "go-fish", "format": "lesson"}, "A lesson can only be of 24 Points."),
    ],
)
def test_a_meet_that_does_not_suit_its_game_is_refused(hall, fields, told):
    refusal = hall.host().ask("open_meet", **{"format": "tournament"} | fields)
    assert (refusal["code"], refusal["message"]) == ("bad_option", told)


def test_bots_fill_the_tables_of_hearts_and_count_for_nothing(hall):
    tournament = started(hall, "hearts", 5, games=1, **ONE_DEAL)
    tables = {tuple(guest.state["names"]) for guest in tournament.guests}
    assert tables == {("Cy", "Bob", "Ann", "Robo"), ("Ed", "Di", "Robo", "Bolt")}
    play_out(tournament)
    rows = {row["name"]: row for row in tournament.report()["rows"]}
    assert [*rows] == ["Ann", "Bob", "Cy", "Di", "Ed"]
    assert rows["Di"]["games"][0]["opponents"] == ["Ed"]
    for guest in tournament.guests:
        scores, row = final_scores(guest), rows[guest.name]
        own, others = scores[guest.name], [scores[name] for name in row["games"][0]["opponents"]]
        beaten = sum((own < other) + (own == other) / 2 for other in others)
        assert row["points"] == beaten / len(others)
        assert (outcomes(row) == ["won"]) == (own < min(others))
    assert sum(row["points"] for row in rows.values()) == 2.5
    assert {rating["name"] for rating in tournament.host.ok("leaderboard")["ratings"]} == {*rows}


def test_the_break_begins_once_the_last_trick_and_the_score_have_been_shown(hall):
    tournament = started(hall, "hearts", 2, games=2, **ONE_DEAL).steer("next")
    hall.wait(tournament.guests[0].view["pause"] + 9)
    assert (tournament.guests[0].view["pause"], tournament.board()["round"]) == (7.5, 1)
    hall.wait(2)
    assert tournament.board()["round"] == 2


def test_the_bots_of_a_killed_tournament_come_back_and_play_on(hall):
    tournament = started(hall, "hearts", 2, games=1, **ONE_DEAL)
    tournament.guests[0].move()
    ann, bob = tournament.restart()
    tournament.steer("resume")
    assert [seat.get("level") for seat in ann.room["seats"]] == [None, None, "normal", "normal"]
    while not ann.state["result"]:
        for guest in (ann, bob):
            if guest.state["prompt"]:
                guest.move()
        hall.wait(3)
    assert {move["by"] for move in ann.last("proof")["moves"]} == {"person", "bot"}
    assert sum(row["points"] for row in archive.report(hall.folder)["rows"]) == 1


def test_gin_never_seats_three_and_its_byes_go_round(hall):
    tournament = started(hall, "gin-rummy", 3, games=6, **ONE_DEAL)
    for _ in range(6):
        play_out(tournament)
    states = [state for guest in tournament.guests for state in guest.all("state")]
    assert {len(state["names"]) for state in states} == {2}
    assert [outcomes(row).count("bye") for row in tournament.report()["rows"]] == [2, 2, 2]


@pytest.mark.parametrize(("game", "table"), [("crazy-eights", 7), ("go-fish", 6)])
def test_large_tables_share_out_their_points_exactly(hall, game, table):
    tournament = started(hall, game, 11, games=1, table=table)
    assert Counter(len(guest.state["names"]) for guest in tournament.guests) == {6: 6, 5: 5}
    play_out(tournament)
    rows = {row["name"]: row for row in tournament.report()["rows"]}
    for guest in tournament.guests:
        scores = final_scores(guest)
        own = scores.pop(guest.name)
        worse = [
            score > own if game == "crazy-eights" else score < own for score in scores.values()
        ]
        beaten = sum(worse) + [*scores.values()].count(own) / 2
        assert rows[guest.name]["points"] == round(beaten / len(scores), 3)
    assert max(rows.values(), key=lambda row: row["points"])["place"] == 1
