"""What a client without rules of its own asks of the hall: games, hints, reviews and replays."""

import pytest

from cardhall.engine.registry import GAMES
from cardhall.protocol import limits
from support.clients import check_message, play_out


def hint(client, **fields):
    return client.ask("hint", prompt=client.state["prompt"], **fields)


def last_record(client):
    return client.ok("history", limit=1)["games"][0]["id"]


def test_every_choice_that_games_offers_opens_a_room(hall):
    ann = hall.player("Ann")
    reply = ann.ok("games")
    check_message(reply)
    assert [game["game"] for game in reply["games"]] == list(GAMES)
    for game in reply["games"]:
        for option in game["options"]:
            for choice in option["choices"]:
                ann.ok("create", game=game["game"], options={option["name"]: choice["value"]})
                value = {"on": True, "off": False}.get(choice["value"], choice["value"])
                assert ann.room["options"].get(option["name"], option["default"]) == value
                ann.ok("leave")


def test_hints_come_in_stages_and_stay_on_record_through_a_restart(hall):
    (ann,) = hall.table("Ann", "24", rounds=2)
    ann.act("draw")
    replies = [hint(ann) for _ in range(4)]
    check_message(replies[0])
    assert [(each["stage"], each["stages"]) for each in replies] == [(1, 3), (2, 3), (3, 3), (3, 3)]
    assert ann.solution()["text"] in replies[2]["hint"]
    assert "*" not in hint(ann, symbols=True)["hint"]
    hall.restart()
    ann = hall.back(ann)
    ann.answer(), ann.act("draw"), ann.answer()
    assert ann.ok("replay", record=last_record(ann))["record"]["hints"] == [{"move": 1, "seat": 0}]
    assert [each["efforts"][0]["hints"] for each in ann.ok("review")["rounds"]] == [1, 0]


def test_hints_are_only_for_games_against_the_halls_bots(hall):
    (ann, _), (cy,) = hall.table(), hall.table("Cy", start=False)
    assert hint(ann)["code"] == "no_hints"
    assert cy.refused("hint", prompt=1) == "not_your_turn"
    cy.ok("add_bot", level="easy"), cy.ok("start")
    assert cy.refused("hint", prompt=99) == "stale"
    assert hint(cy)["stage"] == 1
    eye = hall.player("Eye")
    assert eye.refused("hint", prompt=1) == "not_in_room"
    eye.ok("join", room=cy.room["room"], watch=True)
    assert eye.refused("hint", prompt=cy.state["prompt"]) == "no_hints"


def test_a_review_is_of_the_rooms_last_game_or_of_a_record(hall):
    ann, bob = hall.table(game="24", rounds=1)
    assert ann.refused("review") == "no_such_record"
    ann.act("draw"), bob.act("draw"), bob.answer()
    record = last_record(ann)
    play_out(hall.table("Cy Di"))
    ann.ok("start")
    reply = ann.ok("review")
    check_message(reply)
    (played,) = reply["rounds"]
    assert [(e["name"], e["outcome"]) for e in played["efforts"]] == [
        ("Ann", "beaten"),
        ("Bob", "solved"),
    ]
    eye = hall.player("Eye")
    assert eye.refused("review") == "not_in_room"
    assert eye.ok("review", record=record)["rounds"] == [played]


@pytest.mark.parametrize(("game", "options"), [("quick-match", {}), ("24", {"rounds": 13})])
def test_a_replays_pages_hold_every_view_that_the_players_were_sent(hall, game, options):
    players = hall.table("Ann Bob Cy", game, **options)
    play_out(players)
    record, steps, offset = last_record(players[0]), [], 0
    while offset is not None:
        page = players[0].ok("replay", record=record, views=True, offset=offset)
        assert 0 < len(page["steps"]) <= limits.MAX_REPLAY_STEPS
        steps, offset = steps + page["steps"], page["next"]
    check_message(page)
    assert [step["seat"] for step in steps] == [None] + [m["seat"] for m in page["record"]["moves"]]
    for seat, player in enumerate(players):
        assert [step["views"][seat] for step in steps] == [s["view"] for s in player.all("state")]
    beyond = players[0].ok("replay", record=record, views=True, offset=2**53 - 1)
    assert (beyond["steps"], beyond["next"]) == ([], None)
