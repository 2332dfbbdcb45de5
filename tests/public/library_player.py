"""A typed program written against 967758c's library: `python library_player.py HOST GAME`."""

import asyncio
import sys
from collections import Counter

from cardhall.client import Connection, HallError, connect
from cardhall.engine import Action, View
from cardhall.engine.twenty_four import Verdict, hardness, judge, solutions

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def choose(view: View, legal: list[Action]) -> Action:
    """One strategy for both games, which uses its arguments as the plain dicts that they were."""
    view["note"] = view.pop("game")
    if {"type": "draw"} in legal:
        return dict(type="draw")  # noqa: C408
    if "hand" in view:
        held = Counter[str](card[-1] for card in view["hand"])
        return min(legal, key=lambda action: held[action["card"][-1]])
    values = [RANKS.index(card[:-1]) + 1 for card in view["cards"]]
    verdict: Verdict = judge(text=solutions(values=values)[0], values=values)
    reason, _, expression = verdict
    assert reason == "correct" and hardness(values) < 1
    action: Action = {"type": "answer"}
    action["text"] = expression
    return action


async def play(hall: Connection) -> None:
    answered: int | None = None
    async for push in hall:
        if push["type"] == "state" and push["prompt"] not in (None, answered):
            answered = push["prompt"]
            await hall.act(push["prompt"], choose(push["view"], push["legal"]))
        elif push["type"] == "deal_check":
            print(push["message"])
            return


async def main(address: str, game: str) -> None:
    async with connect(address, "Ada") as ada, connect(address, "Bea", bot=False) as bea:
        assert set(ada.hall) >= {"id", "title", "locked", "chat"}
        code = await ada.create(game, {"seconds": 30}, password="psst")
        await ada.set_options({"rounds": 2, "mode": "turns"} if game == "twenty-four" else {})
        await ada.add_bot("easy")
        await ada.remove(1)
        assert code in [room["room"] for room in await bea.rooms()]
        try:
            await bea.join(code)
        except HallError as error:
            assert (error.code, error.reason) == ("wrong_password", None), error.message
            await bea.join(code, password="psst")
        await bea.chat("Good luck!")
        await ada.start()
        await asyncio.gather(play(ada), play(bea))
        await ada.leave()
        (summary,) = await ada.history(player=ada.player, limit=1)
        record = await ada.replay(summary["id"])
        assert record["moves"][0]["action"]["type"] == "draw"
        assert record["result"] and isinstance(record["result"]["winners"], list)
        assert {rating["name"] for rating in await ada.leaderboard(game)} == {"Ada", "Bea"}
        assert await ada.sit(game, seats=2) == ada.room
        player, token = ada.player, ada.token
    async with connect(address, "Ada", token=token) as again:
        assert (again.player, again.name) == (player, "Ada")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
