"""`cardhall demo`: a real hall, headless bots on real sockets, and a watcher who tells all."""

from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from ..client.app.session import Session
from ..client.bots.headless import HeadlessBot
from ..client.bots.seating import Orders
from ..client.bots.table_size import usual_seats
from ..client.net.endpoint import Endpoint
from ..engine.game import Game, Options
from ..engine.registry import GAMES
from ..language import all_of, tr
from ..server.settings import Settings
from .bots import play_all
from .halls import endpoint_of, opened

BOTS = {"Robo": "expert", "Bolt": "normal"}


async def show_games(game: type[Game] | None, options: Options) -> None:
    for each in [game] if game else GAMES.values():
        known = each.fill_options({})
        own = {name: value for name, value in options.items() if game or name in known}
        with TemporaryDirectory(prefix="cardhall-demo-") as folder:
            async with opened(Settings(), Path(folder)) as hall:
                await _show(replace(endpoint_of(hall), keys=None), each, own)


def _bots(seats: int) -> dict[str, str]:
    """Names and levels."""
    more = [(f"Bolt {number}", "normal") for number in range(2, seats)]
    return dict([*BOTS.items(), *more][:seats])


async def _show(endpoint: Endpoint, game: type[Game], options: Options) -> None:
    async with AsyncExitStack() as stack:
        bots: list[HeadlessBot] = []
        levels = _bots(usual_seats(game))
        for name, level in levels.items():
            hall = await stack.enter_async_context(endpoint.enter(name, bot=True))
            orders = Orders(game=game.name, options=options, seats=len(levels), games=1)
            bots.append(HeadlessBot(hall, level, orders, lambda _: None, click.echo))
            await bots[-1].sit_down()
        session = await stack.enter_async_context(Session(endpoint, False, lambda: None))
        await session.enter(tr("Watcher"))
        await session.hall.join(bots[0].hall.room or "", watch=True)
        model = session.model
        players = all_of(f"{name} ({level})" for name, level in levels.items())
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
