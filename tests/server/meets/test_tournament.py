"""Tournaments of both games: moving from table to table, points, and those who go."""

import pytest

from cardhall.server.meets import archive
from support.clients import check_message
from support.meets import Meeting, outcomes

SHORT = {"format": "tournament", "options": {"rounds": 1}}


def win(tournament, *winners):
    """Play one game of 24 Points at every table. At the other tables all pass."""
    playing = [
        each for each in tournament.guests if not each.closed and each.room["status"] == "playing"
    ]
    for each in playing:
        each.act("draw")
    for each in winners:
        assert each.answer()["type"] == "ok"
    for each in playing:
        each.act("pass")
    tournament.hall.wait(1)


def started(hall, names, **fields):
    tournament = Meeting(hall, names, **SHORT | fields).steer("start")
    hall.wait(1)
    return tournament


def test_a_tournament_seats_by_standing_and_ends_on_a_podium(hall):
    tournament = started(hall, "Ann Bob Cy Di", games=2)
    ann, bob, cy, di = tournament.guests
    assert [ann.state["names"], cy.state["names"]] == [["Bob", "Ann"], ["Di", "Cy"]]
    win(tournament, ann, cy), hall.wait(11)
    assert ann.view["total"] == bob.view["total"]
    assert {*ann.state["names"]} == {"Ann", "Cy"}
    assert [left["code"] for left in ann.all("left")] == ["moved", "moved"]
    win(tournament, ann, di)
    podium = [(row["name"], row["place"], row["points"]) for row in bob.last("board")["rows"]]
    assert podium == [("Ann", 1, 2), ("Cy", 2, 1), ("Di", 3, 1), ("Bob", 4, 0)]
    assert bob.last("left")["message"] == "The tournament is over. Your place: 4 of 4."
    rows = tournament.report()["rows"]
    assert [row["opposition"] for row in rows] == [0.5, 1.5, 1.5, 0.5]
    assert [game["opponents"] for game in rows[0]["games"]] == [["Bob"], ["Cy"]]
    assert (len(bob.ok("history")["games"]), hall.hall.lobby.rooms) == (4, {})
    for message in bob.heard + tournament.host.heard:
        check_message(message)


def test_points_are_scaled_to_the_table(hall):
    tournament = started(hall, "Ann Bob Cy Di Ed Flo Gus", games=1, table=4)
    win(tournament, tournament.guests[0])
    rows = tournament.report()["rows"]
    assert [row["points"] for row in rows] == [1, 0.333, 0.333, 0.333, 0.5, 0.5, 0.5]
    assert [outcomes(row)[0] for row in rows] == ["won", *["lost"] * 3, *["tied"] * 3]


def test_an_odd_one_has_a_bye_and_a_latecomer_enters_at_the_next_game(hall):
    tournament = started(hall, "Ann Bob Cy", games=2)
    late = hall.player("Late")
    late.ok("join", room=tournament.code), tournament.guests.append(late)
    assert (late.room["status"], tournament.guests[2].state) == ("waiting", None)
    win(tournament, tournament.guests[0]), hall.wait(11)
    assert (late.last("left")["code"], late.room["status"]) == ("away", "playing")
    win(tournament, late)
    rows = tournament.report()["rows"]
    assert [outcomes(row) for row in rows[2:]] == [["bye", "tied"], ["away", "won"]]


def test_nobody_waits_for_those_who_have_gone(hall):
    tournament = started(hall, "Ann Bob Cy Di Ed Flo", games=2)
    ann, bob, cy, di, ed, flo = tournament.guests
    cy.drop(), di.drop(), flo.ok("leave"), ed.act("draw"), hall.wait(1), ed.answer()
    ann.act("draw"), bob.act("draw"), ann.answer(), hall.wait(31 + 11 + 1)
    assert [outcomes(row) for row in tournament.report()["rows"]][2:] == [
        ["away", "away"],
        ["away", "away"],
        ["won", "unfinished"],
        ["lost", "away"],
    ]
    assert hall.back(cy).room["status"] == "waiting"


def test_leaving_and_joining_again_leads_to_the_same_seat(hall):
    tournament = Meeting(hall, "Ann Bob", **SHORT).steer("start")
    ann, bob = tournament.guests
    table = ann.room["room"]
    ann.ok("leave"), hall.wait(1)
    assert ann.ok("join", room=tournament.code)["room"] == table
    win(tournament, ann)
    assert [who["player"] for who in ann.ok("history")["games"][0]["players"]] == [bob.id, ann.id]


def test_quick_match_has_a_checked_deal_at_each_table_and_next_plays_it_out(hall):
    tournament = Meeting(hall, "Ann Bob Cy Di", "tournament", "quick-match", games=1).steer("start")
    ann, _, cy, _ = tournament.guests
    assert None is not ann.room["commit"] != cy.room["commit"]
    ann.ok("salt", commit=ann.room["commit"], salt="pepper"), hall.wait(1)
    eye = hall.player("Eye")
    assert eye.refused("join", room=ann.room["room"]) == "room_full"
    eye.ok("join", room=ann.room["room"], watch=True), tournament.steer("next")
    assert (ann.last("proof")["salts"], eye.last("left")["code"]) == (["", "pepper"], "closed")
    assert sum(row["points"] for row in tournament.report()["rows"]) == 2


def test_it_needs_two(hall):
    tournament = Meeting(hall, "Ann", **SHORT)
    assert tournament.host.refused("steer", meet=tournament.code, do="start") == "too_few_players"


@pytest.mark.parametrize("when", ["seated", "playing", "half done", "in the break"])
def test_a_killed_tournament_goes_on_to_the_same_end(hall, when):
    tournament = Meeting(hall, "Ann Bob Cy Di", games=2, **SHORT).steer("start")

    def kill_if(now):
        if now == when:
            before = tournament.report()["rows"]
            assert archive.report(hall.folder)["rows"] == before
            tournament.restart()
            assert tournament.report()["rows"] == before
            tournament.steer("resume")
        return tournament.guests

    kill_if("seated"), hall.wait(1)
    ann, bob, cy, _ = kill_if("playing")
    ann.act("draw"), bob.act("draw"), ann.answer()
    win(tournament, kill_if("half done")[2])
    ann, bob, cy, _ = kill_if("in the break")
    hall.wait(11), win(tournament, cy, bob)
    assert [row["points"] for row in tournament.report()["rows"]] == [1, 1, 2, 0]
