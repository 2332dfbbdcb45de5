"""A typed program for what 4f8ad4e added: `python library_teacher.py HOST KEY_FILE`."""

import asyncio
import sys
from pathlib import Path
from typing import cast

from cardhall.client import Connection, HallError, connect
from cardhall.engine import quick_match, twenty_four

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def answer(view: twenty_four.View) -> twenty_four.Action:
    values = [RANKS.index(card[:-1]) + 1 for card in view["cards"] or []]
    return {"type": "answer", "text": twenty_four.solutions(values)[0]}


async def solve_with_a_hint(pupil: Connection) -> None:
    answered: int | None = None
    async for push in pupil:
        if push["type"] != "state":
            continue
        if push["result"]:
            result = cast(twenty_four.Result, push["result"])
            assert result["scores"][0] > 0
            return
        if push["prompt"] in (None, answered):
            continue
        answered = push["prompt"]
        if push["view"]["cards"]:
            hint = await pupil.hint(push["prompt"], symbols=True)
            assert hint["hint"] and hint["stage"] == 1 < hint["stages"]
            await pupil.act(push["prompt"], dict(answer(cast(twenty_four.View, push["view"]))))
        else:
            await pupil.act(push["prompt"], {"type": "draw"})


async def remove_and_allow_a_watcher(owner: Connection, watcher: Connection) -> None:
    options: quick_match.Options = {"seconds": 30}
    code = await owner.sit("quick-match", dict(options), ordinary=True)
    await watcher.join(code, watch=True)
    await owner.remove_watcher(watcher.name)
    try:
        await watcher.join(code, watch=True)
    except HallError:
        await owner.allow(watcher.name)
    else:
        raise AssertionError("a removed watcher came back unasked")
    await watcher.join(code, watch=True)
    await watcher.leave()
    await owner.leave()


async def main(address: str, key: str) -> None:
    async with (
        connect(address, "Teacher", bot=False, host_key=key, language="en") as teacher,
        connect(address, "Pia", hold=True, can=["hint"]) as pupil,
    ):
        assert (teacher.is_host, pupil.is_host, pupil.waiting) == (True, False, False)
        assert len(await pupil.games()) >= 2
        await remove_and_allow_a_watcher(teacher, pupil)
        opened = await teacher.request(
            "open_meet", format="lesson", game="24", options={"rounds": 1}, hints=True
        )
        await pupil.join(opened["meet"])
        await teacher.request("steer", meet=opened["meet"], do="start")
        await solve_with_a_hint(pupil)
        assert await pupil.review(symbols=False)
        (game,) = await pupil.history(player=pupil.player)
        assert len(await pupil.steps(game["id"])) == 3  # the deal, the draw and the answer
        await teacher.request("steer", meet=opened["meet"], do="end")
        (row,) = (await teacher.request("report"))["report"]["rows"]
        print(f"{row['name']} solved {row['solved']} with {row['hints']} hint.")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], Path(sys.argv[2]).read_text().strip()))
