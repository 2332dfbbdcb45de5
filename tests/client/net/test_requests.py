"""The library's methods for hints, reviews, steps and an owner's tools."""

import pytest

from cardhall.client import HallError, connect
from cardhall.engine.registry import GAMES
from cardhall.protocol import limits


async def prompt_of(hall):
    async for push in hall:
        if push["type"] == "state" and push["prompt"]:
            return push["prompt"]
    return None


async def test_a_game_with_a_hint_is_reviewed_and_stepped_through(address, monkeypatch):
    monkeypatch.setattr(limits, "MAX_REPLAY_STEPS", 2)
    async with connect(address, "Ann") as ann:
        assert [each["game"] for each in await ann.games()] == [*GAMES]
        await ann.create("24", {"rounds": 2})
        await ann.start()
        for _ in range(2):
            await ann.act(await prompt_of(ann), {"type": "draw"})
            prompt = await prompt_of(ann)
            assert [(await ann.hint(prompt))["stage"] for _ in range(2)] == [1, 2]
            await ann.act(prompt, {"type": "pass"})
        (game,) = await ann.history()
        assert len(rounds := await ann.review()) == 2
        assert await ann.review(game["id"]) == rounds
        steps = await ann.steps(game["id"])
        assert [step["seat"] for step in steps] == [None, 0, 0, 0, 0]
        assert len(steps[1]["views"][0]["cards"]) == 4


async def test_a_watcher_is_removed_and_allowed_back(address):
    async with connect(address, "Ann") as ann, connect(address, "Bob") as bob:
        code = await ann.create("24")
        await bob.join(code, watch=True)
        await ann.remove_watcher("Bob")
        with pytest.raises(HallError) as refusal:
            await bob.join(code)
        assert refusal.value.code == "removed"
        await ann.allow("Bob")
        await bob.join(code)


async def test_only_an_ordinary_sit_passes_an_odd_table_by(address):
    async with connect(address, "Ann") as ann, connect(address, "Bob") as bob:
        odd = await ann.create("quick-match", {"seconds": 0.001})
        assert await bob.sit("quick-match", ordinary=True) != odd
        await bob.leave()
        assert await bob.sit("quick-match") == odd


@pytest.mark.parametrize("how", [{}, {"hold": True}])
async def test_a_seat_is_held_between_games_only_if_that_was_asked_for(address, how):
    async with connect(address, "Bob") as bob:
        code = await bob.create("24")
        async with connect(address, "Ann", **how) as ann:
            await ann.join(code)
        async with connect(address, "Ann", token=ann.token) as back:
            assert back.room == (code if how else None)
