"""`cardhall demo`: a real hall, headless bots on real sockets, and a watcher who tells all."""

from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from ..client.app.session import Visit
from ..client.bots.headless import Bot
from ..client.bots.seating import Orders
from ..client.net.endpoint import Way
from ..engine import GAMES
from ..engine.game import Game, Options
from ..server.settings import Settings
from .bots import play_all
from .halls import opened, way_into

BOTS = {"Robo": "expert", "Bolt": "normal"}


async def show_games(game: type[Game] | None, options: Options) -> None:
    for each in [game] if game else GAMES.values():
        known = each.fill_options({})
        own = {name: value for name, value in options.items() if game or name in known}
        with TemporaryDirectory(prefix="cardhall-demo-") as folder:
            async with opened(Settings(), Path(folder)) as hall:
                await _show(replace(way_into(hall), keys=None), each, own)


async def _show(way: Way, game: type[Game], options: Options) -> None:
    async with AsyncExitStack() as stack:
        bots: list[Bot] = []
        for name, level in BOTS.items():
            hall = await stack.enter_async_context(way.enter(name, bot=True))
            orders = Orders(game=game.name, options=options, seats=len(BOTS), games=1)
            bots.append(Bot(hall, level, orders, lambda _: None, click.echo))
            await bots[-1].sit_down()
        visit = await stack.enter_async_context(Visit(way, False, lambda: None))
        await visit.enter("Watcher")
        await visit.hall.join(bots[0].hall.room or "", watch=True)
        model = visit.model
        players = " and ".join(f"{name} ({level})" for name, level in BOTS.items())
        click.echo(f"{game.title}: {model.words.aim}. {players} play.")
        visit.noted = lambda note: click.echo(f"  {note.text}") if note.kind == "move" else None
        await play_all(bots)
        await visit.hall.request("ping")  # now the watcher has heard the end too
        if model.state and (result := model.state["result"]):
            click.echo(
                "".join(f"  {line}\n" for line in model.words.standings(result, model.voice))
            )
