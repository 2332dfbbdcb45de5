"""Plays a game from `legal` with 967758c's library: `python library_any_game.py HOST ROOM`."""

import asyncio
import sys
from random import Random

from cardhall.client import connect


async def main(address: str, code: str) -> None:
    async with connect(address, "Ada") as hall:
        await hall.join(code)
        print("Sat down.", flush=True)
        answered, chance = None, Random(1)
        async for push in hall:
            if push["type"] == "state" and push["prompt"] not in (None, answered):
                answered = push["prompt"]
                await hall.act(push["prompt"], chance.choice(push["legal"]))
            elif push["type"] == "deal_check":
                print(push["verdict"])
                break
        (summary,) = await hall.history(player=hall.player)
        record = await hall.replay(summary["id"])
        print(record["game"], len(record["moves"]), len(await hall.leaderboard(record["game"])))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
