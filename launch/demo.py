"""`cardhall demo`: bots play games, or sit a lesson, through a real hall."""

import asyncio
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from ..client.app.flows.host.running import host_meet, open_meet
from ..client.app.frontend import Frontend
from ..client.app.session import Session
from ..client.bots.headless import HeadlessBot, Orders
from ..client.errors import HallError, Quit
from ..client.net.connection import Connection
from ..client.net.endpoint import Endpoint
from ..engine.cards import card_values
from ..engine.game import Game, Options
from ..engine.registry import GAMES, default_seats
from ..engine.twenty_four.rules import TwentyFour
from ..engine.twenty_four.solver import solve
from ..language import join_and, tr
from ..protocol.messages import State
from ..server.players import host_key
from ..server.settings import Settings
from .bots import play_all
from .console import Console
from .halls import endpoint_of, open_local_hall
from .options import Source
from .record.marks import show_report

# JOINED

BOTS = {"Robo": "expert", "Bolt": "normal"}


async def show_games(game: type[Game] | None, options: Options) -> None:
    for each in [game] if game else GAMES.values():
        known = each.fill_options({})
        own = {name: value for name, value in options.items() if game or name in known}
        with TemporaryDirectory(prefix="cardhall-demo-") as folder:
            async with open_local_hall(Settings(), Path(folder)) as hall:
                await _show(replace(endpoint_of(hall), keys=None), each, own)


def _bots(seats: int) -> dict[str, str]:
    """Names and levels."""
    more = [(f"Bolt {number}", "normal") for number in range(2, seats)]
    return dict([*BOTS.items(), *more][:seats])


async def _show(endpoint: Endpoint, game: type[Game], options: Options) -> None:
    async with AsyncExitStack() as stack:
        bots: list[HeadlessBot] = []
        levels = _bots(default_seats(game))
        for name, level in levels.items():
            hall = await stack.enter_async_context(endpoint.enter(name, bot=True))
            orders = Orders(game=game.name, options=options, seats=len(levels), games=1)
            bots.append(HeadlessBot(hall, level, orders, lambda _: None, click.echo))
            await bots[-1].sit_down()
        session = await stack.enter_async_context(Session(endpoint, False, lambda: None))
        await session.enter(tr("Watcher"))
        await session.hall.join(bots[0].hall.room or "", watch=True)
        model = session.model
        players = join_and(f"{name} ({level})" for name, level in levels.items())
        click.echo(
            tr("{game}: {aim}. {players} play.", game=game.title, aim=game.aim, players=players)
        )
        session.noted = lambda note: click.echo(f"  {note.text}") if note.kind == "move" else None
        await play_all(bots)
        await session.hall.request("ping")  # now the watcher has heard the end too
        if model.state and (result := model.state["result"]):
            click.echo(
                "".join(f"  {line}\n" for line in model.presenter.standings(result, model.voice))
            )


# JOINED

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
        async with (
            open_local_hall(Settings(chat=False), folder) as hall,
            console.shown() as frontend,
        ):
            endpoint = replace(endpoint_of(hall), keys=None)
            await _teach(frontend, endpoint, host_key.ensure(folder), options)
        show_report(Source(data=folder))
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
                await host_meet(frontend, session, code)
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
    if not (values := card_values(state["view"]["cards"])):
        return await pupil.act(prompt, {"type": "draw"})
    await asyncio.sleep(chance.uniform(0.3, 1.3 - skill) * THINKING * speed)
    if chance.random() > skill and sum(values) != 24:
        with suppress(HallError):
            await pupil.act(prompt, {"type": "answer", "text": "+".join(map(str, values))})
        await asyncio.sleep(2 * speed)
    if chance.random() < skill and (answer := solve(values)):
        return await pupil.act(prompt, {"type": "answer", "text": answer})
    return await pupil.act(prompt, {"type": "pass"})
