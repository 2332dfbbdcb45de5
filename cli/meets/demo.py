"""`cardhall demo --lesson`: a short lesson with bots as the class, as its teacher sees it."""

import asyncio
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from ...client.app.flows.host.running import open_meet, run_meet
from ...client.app.frontend import Frontend
from ...client.app.session import Session
from ...client.errors import HallError, Quit
from ...client.net.connection import Connection
from ...client.net.endpoint import Endpoint
from ...engine.cards import values_of
from ...engine.game import Options
from ...engine.twenty_four.rules import TwentyFour
from ...engine.twenty_four.solving.solver import solve
from ...language import tr
from ...protocol.messages import State
from ...server.players import host_key
from ...server.settings import Settings
from ..console import Console
from ..halls import endpoint_of, opened
from .reports import Asked, found_in, show

PUPILS = ("Ada", "Ben", "Chen", "Dara", "Emil", "Fay", "Gus", "Hana", "Ivo", "Jun", "Kai", "Lea")
HANDS = 5
# A pupil's seconds for a hand, at most. A pipe has nobody to wait for.
THINKING = 7
TO_READ = 3  # seconds


async def show_lesson(console: Console, options: Options) -> None:
    options = {"rounds": HANDS, **options}
    TwentyFour.fill_options(options)
    with TemporaryDirectory(prefix="cardhall-demo-") as scratch:
        folder = Path(scratch)
        async with opened(Settings(chat=False), folder) as hall, console.shown() as frontend:
            endpoint = replace(endpoint_of(hall), keys=None)
            await _teach(frontend, endpoint, host_key.ensure(folder), options)
        show(found_in(Asked(), data=folder))
    print("", tr("Those pupils were bots. For your own class:  cardhall lesson"), sep="\n")


async def _teach(frontend: Frontend, endpoint: Endpoint, key: str, options: Options) -> None:
    as_host = replace(endpoint, host_key=key)
    async with Session(as_host, frontend.symbols, frontend.changed) as session:
        await session.enter(tr("Teacher"))
        fields = {"format": "lesson", "game": TwentyFour.name, "options": options}
        code = await open_meet(session, {**fields, "title": tr("A class of bots")})
        acting = _act_out(session.hall, endpoint, code, speed=0 if frontend.piped else 1)
        if frontend.piped:
            return await acting
        task = asyncio.create_task(acting)
        try:
            with suppress(Quit):
                await run_meet(frontend, session, code)
            await _steer(session.hall, code, "end")
        finally:
            task.cancel()
            await asyncio.wait([task])


async def _act_out(teacher: Connection, endpoint: Endpoint, code: str, speed: float) -> None:
    async with AsyncExitStack() as stack:
        pupils: list[Connection] = []
        for name in PUPILS:
            await asyncio.sleep(0.3 * speed)
            entering = replace(endpoint, can=("hint",)).enter(name, bot=True)
            pupils.append(await stack.enter_async_context(entering))
            await pupils[-1].join(code)
        await asyncio.sleep(TO_READ * speed)
        await _steer(teacher, code, "start")
        await asyncio.gather(*(_work(pupil, speed) for pupil in pupils))
        await asyncio.sleep(TO_READ * speed)
        await _steer(teacher, code, "end")


async def _steer(teacher: Connection, code: str, do: str) -> None:
    with suppress(HallError):  # the one who watches may have done it already
        await teacher.request("steer", meet=code, do=do)


async def _work(pupil: Connection, speed: float) -> None:
    chance = Random()
    skill = chance.uniform(0.4, 1)
    async for push in pupil:
        if push["type"] == "left" or (push["type"] == "state" and push.get("result")):
            return
        if push["type"] == "state":
            with suppress(HallError):
                await _move(pupil, push, skill, chance, speed)


async def _move(
    pupil: Connection, state: State, skill: float, chance: Random, speed: float
) -> None:
    if (prompt := state.get("prompt")) is None:
        return None
    if not (values := values_of(state["view"]["cards"])):
        return await pupil.act(prompt, {"type": "draw"})
    await asyncio.sleep(chance.uniform(0.3, 1.3 - skill) * THINKING * speed)
    if chance.random() > skill and sum(values) != 24:
        with suppress(HallError):
            await pupil.act(prompt, {"type": "answer", "text": "+".join(map(str, values))})
        await asyncio.sleep(2 * speed)
    if chance.random() < skill and (answer := solve(values)):
        return await pupil.act(prompt, {"type": "answer", "text": answer})
    return await pupil.act(prompt, {"type": "pass"})
