"""The library against honest halls, and against halls that are changed here to cheat."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from cardhall.client import connect
from cardhall.client.net.address import parse_address
from cardhall.client.net.endpoint import Endpoint
from cardhall.engine.game import Refused
from cardhall.engine.registry import GAMES, default_seats
from cardhall.server.rooms import actions, deals
from cardhall.server.rooms.table import Table
from cardhall.server.storage import shapes
from support.wifi import Wifi


async def verdict_of(address, game, before_start=None):
    """What Ann finds after a game of time-out moves against the fewest others."""
    async with AsyncExitStack() as stack:
        names = ("Ann", "Bob", "Cy", "Di")[: default_seats(GAMES[game])]
        ann, *others = [await stack.enter_async_context(connect(address, name)) for name in names]
        short = {"rounds": 2, "deals": 1}
        known = GAMES[game].declared_options()
        code = await ann.create(game, {name: short[name] for name in short if name in known})
        for other in others:
            await other.join(code)
        if before_start:
            await before_start(ann)
        await ann.request("ping")
        await ann.start()
        return (await asyncio.gather(*map(play, [ann, *others])))[0]


async def play(hall):
    answered = None
    async for push in hall:
        if push["type"] == "deal_check":
            return push
        if push["type"] == "state" and push["prompt"] not in (None, answered):
            answered, view = push["prompt"], push["view"]
            await hall.act(answered, GAMES[view["game"]].fallback(view, push["legal"]))
    return None


each_game = pytest.mark.parametrize("game", GAMES)


@each_game
async def test_an_honest_deal_is_checked(address, game):
    assert (await verdict_of(address, game))["verdict"] == "checked"


@each_game
async def test_a_hall_that_departs_from_its_seed_is_caught(address, game, monkeypatch):
    monkeypatch.setattr(shapes.Deal, "seed", "stacked")
    verdict = await verdict_of(address, game)
    assert verdict["verdict"] == "failed"
    assert verdict["message"].startswith("WARNING")


async def test_a_hall_that_changes_only_the_suits_that_it_shows_is_caught(address, monkeypatch):
    deal = Table.__init__

    def swap_suits(table, *arguments):
        deal(table, *arguments)
        hand = table.game.hands[1]
        hand[0] = hand[0][:-1] + ("S" if hand[0][-1] == "H" else "H")

    monkeypatch.setattr(Table, "__init__", swap_suits)
    assert "other cards" in (await verdict_of(address, "twenty-four"))["message"]


@each_game
async def test_a_hall_that_drops_an_accepted_salt_is_caught(address, game, monkeypatch):
    monkeypatch.setattr(actions, "add_salt", lambda *_: None)
    assert "left out your part" in (await verdict_of(address, game))["message"]


async def test_a_hall_that_breaks_its_commit_is_caught(address, monkeypatch):
    monkeypatch.setattr(deals, "hash_secret", lambda secret: "0" * 64)
    assert "promised" in (await verdict_of(address, "twenty-four"))["message"]


async def test_a_hall_that_picks_a_new_secret_after_the_salts_is_caught(address, monkeypatch):
    async def roll_again(ann):
        await ann.request("ping")
        monkeypatch.setattr(deals, "hash_secret", lambda secret: "0" * 64)

    assert "dropped a deal" in (await verdict_of(address, "twenty-four", roll_again))["message"]


async def test_a_salt_that_is_too_late_leaves_the_deal_not_checked(address, monkeypatch):
    def too_late(*_):
        raise Refused("already_started", "A game is running.")

    monkeypatch.setattr(actions, "add_salt", too_late)
    verdict = await verdict_of(address, "twenty-four")
    assert verdict["verdict"] == "not_checked"
    assert "too late" in verdict["message"]


async def test_a_hall_cannot_send_the_verdict_itself(address, monkeypatch):
    start = actions.start

    def boast(room, payer):
        room.broadcast({"type": "deal_check", "verdict": "checked", "message": "Trust me."})
        start(room, payer)

    monkeypatch.setattr(actions, "start", boast)
    assert (await verdict_of(address, "twenty-four"))["message"] == "Deal checked."


async def test_a_salt_that_a_drop_has_lost_is_sent_again(address, monkeypatch):
    endpoint = Endpoint.to(parse_address(address))
    wifi = Wifi(endpoint)
    async with endpoint.enter("Ann", hold=True) as ann:
        with monkeypatch.context() as forgetful:
            forgetful.setattr(actions, "add_salt", lambda *_: None)
            await ann.create("twenty-four", {"rounds": 1})
            await ann.request("ping")
        await wifi.cut()
        wifi.restore()
        async for push in ann:
            if push["type"] == "link" and push["up"]:
                await ann.start()
            elif push["type"] == "state" and push["prompt"] is not None:
                await ann.act(
                    push["prompt"], GAMES["twenty-four"].fallback(push["view"], push["legal"])
                )
            elif push["type"] == "deal_check":
                assert push["verdict"] == "checked"
                break
