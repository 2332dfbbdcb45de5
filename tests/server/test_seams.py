"""What other kinds of door, room and language can count on."""

import pytest

from cardhall.engine import registry
from cardhall.engine.game import Refused
from cardhall.engine.quick_match.rules import QuickMatch
from cardhall.language import Language
from cardhall.protocol.requests import REQUESTS, Vouch
from cardhall.server.handlers.routes import ROUTES
from cardhall.server.rooms.deals import SeededDeals
from cardhall.server.rooms.policy import Policy
from cardhall.server.storage import records
from support.clients import play_out


class Shouting(Language):
    def gettext(self, message):
        return f"!{message}"


def test_each_request_has_a_route():
    assert ROUTES.keys() == {*REQUESTS.values(), Vouch}


def test_each_link_is_spoken_to_in_its_own_language_and_the_log_in_english(hall, caplog):
    caplog.set_level("INFO")
    ann, bob, cy = hall.table("Ann Bob Cy", start=False)
    ann.link.language = cy.link.language = Shouting()
    assert ann.ask("join", room="x")["message"].startswith("!You are in room")
    assert bob.ask("start")["message"].startswith("Only")
    ann.ok("start"), ann.ok("remove", seat=1), ann.ok("remove", seat=2)
    assert [client.last("left")["message"][:4] for client in (bob, cy)] == ["The ", "!The"]
    assert "Quick Match" in caplog.text
    assert "!" not in caplog.text


def test_a_room_follows_the_deals_and_the_policy_that_it_is_handed(hall):
    class AnyoneStarts(Policy):
        def owner(self, seating):
            return None

        def check_entry(self, seating, player, watch):
            if watch:
                raise Refused("room_full", "No watchers.")

        def check_right(self, seating, player, right):
            if right != "start":
                raise Refused("not_owner", "Nobody can.")

    ann, bob = players = hall.table(start=False)
    (room,) = hall.hall.rooms()
    room.deals, room.policy = SeededDeals("lesson"), AnyoneStarts()
    assert hall.player("Eye").refused("join", room=room.code, watch=True) == "room_full"
    assert ann.refused("remove", seat=1) == "not_owner"
    bob.ok("start")
    assert (ann.room["owner"], ann.room["commit"]) == (None, None)
    play_out(players)
    assert ann.last("proof")["secret"] == SeededDeals("lesson").secret


def test_a_stored_game_ends_by_its_own_rules_and_the_rematch_has_the_latest(hall, monkeypatch):
    class Second(QuickMatch):
        rules_version = 2

        def __init__(self, seed, seats, options):
            super().__init__(seed[::-1], seats, options)

    before = hall.table()
    monkeypatch.setitem(registry.GAMES, Second.name, Second)
    monkeypatch.setitem(registry._VERSIONS, (Second.name, 2), Second)
    hall.restart()
    players = [hall.back(player) for player in before]
    assert players[0].view == before[0].view
    play_out(players), players[0].ok("start"), play_out(players)
    assert [proof["rules"] for proof in players[0].all("proof")] == [1, 2]
    assert players[0].ok("replay", record="1", views=True)["steps"][0]["views"][0] == before[0].view


@pytest.mark.parametrize("kind", ["history", "replay"])
def test_a_fault_in_a_look_up_ends_no_room(hall, monkeypatch, kind):
    ann, _ = hall.table()
    monkeypatch.setattr(records, "history", lambda *_: 1 / 0)
    monkeypatch.setattr(records, "record", lambda *_: 1 / 0)
    assert ann.refused(kind, record="1") == "internal"
    assert ann.act("draw")["type"] == "ok"


def test_a_fault_in_a_door_ends_only_its_link(hall, monkeypatch):
    ann, bob = hall.table()
    monkeypatch.setattr(bob.link, "read", lambda: 1 / 0)
    bob.send({"type": "ping"})
    assert (ann.act("draw")["type"], bob.closed) == ("ok", True)
    assert hall.back(bob).view == ann.view | {"seat": 1, "hand": bob.view["hand"]}
